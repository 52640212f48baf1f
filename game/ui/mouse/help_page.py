"""The F1 page of the micromouse screen."""

from game.ui.kit import transport

TEXT = (
    ("The mouse", "knows only the maze's size and where the goal is. In each cell it senses left, front and right."),
    ("The numbers", "are its flood: cells to the goal if every wall that it has not found is missing."),
    (
        "The proof.",
        "It explores until no unchecked wall could hide a better route, then drives home for the speed run.",
    ),
    ("Your own mouse.", "Click the mouse's name to add anything written for mms. Build compiles it and runs it again."),
    ("The log and the trace", "rewind with the maze. Click a line to go to its step."),
    ("A debugger", "can hold it for as long as you like. Its card gives the process to attach to."),
    ("Runs", "are timed gate to gate under the motion model. Click one to see the way that it took."),
    ("Files.", "Drop a maze, or a folder of them, on the window: contest text, .map, .num or .maz."),
)
KEYS = (
    *transport.HELP_KEYS,
    ("P B", "Choose a mouse; build it"),
    ("R X", "Run again; Reset, as in mms"),
    ("K", "Go to the next crash"),
    ("Ctrl+Up Ctrl+End", "Scroll the lines; follow the newest"),
    ("L", "The flood, cell by cell"),
    ("O N", "Choose a maze; generate one"),
    ("PageUp PageDown", "Previous or next maze"),
    ("+ -", "Zoom; so does the wheel"),
    ("Shift+Arrow", "Pan; so does a right drag"),
    ("Tab", "Move between the controls"),
)
