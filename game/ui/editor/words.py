"""What the editor says."""

from game.files import counted
from game.session.editor.painter import Painter, Tool
from game.session.editor.planner_check import PlannerCheck
from game.session.editor.workbench import Workbench

# (label, key, tip)
TOOLS: dict[Tool, tuple[str, str, str]] = {
    "brush": ("Brush", "B", "Paint tile by tile."),
    "box": ("Box", "X", "Drag to paint a rectangle."),
    "fill": ("Fill", "F", "Paint a whole patch of like tiles."),
    "move": ("Move", "M", "Drag an explorer, a creature or an object somewhere else."),
    "erase": ("Erase", "E", "Turn anything back into floor. A right click does it with any tool."),
}
NO_PROBLEMS = "It can be played. Try it yourself, or ask the planner whether it can be won."

HELP = (
    (
        "Paint.",
        "Choose something on the right, and click or drag on the map. The light is the field that creatures "
        "will follow, and it changes as you paint. Field shows its numbers, and Forecast the first round's moves.",
    ),
    (
        "Explorers.",
        "A party is one to three. Placing a class that is on the map already moves it; placing one on "
        "another explorer changes their class.",
    ),
    ("Level and Waves.", "Choose the objective, and put what it needs on the map. Waves come out of nests."),
    (
        "Problems.",
        "They are listed as you work; click one to go to it. A level can be saved with problems, but not played.",
    ),
    ("The planner.", "A bot plays your level once. A win shows that it can be won; a loss proves nothing."),
    (
        "Files.",
        "Levels saved in your levels folder appear under Levels on the title screen. Drop any level, maze or "
        "map on this window to open it.",
    ),
)
KEYS = (
    ("Arrows Enter", "Move the cursor, and use the tool"),
    ("Space", "Put the tool down to drag it, or lift it"),
    ("Delete", "Erase one tile"),
    ("[ ]", "Paint with the previous or next thing"),
    ("I", "Paint with what is under the cursor"),
    ("1 2 3", "The Paint, Level and Waves tabs"),
    ("Tab", "Go to the buttons; Esc returns to the map"),
    ("+ -", "Zoom, as the wheel does"),
    ("Shift Arrows", "Pan, as a right drag does"),
    ("Ctrl+Z Ctrl+Y", "Undo and redo"),
    ("Ctrl+N Ctrl+O", "New and open"),
    ("Ctrl+S Ctrl+E", "Save and export"),
)


def sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:]}{'.' * (not cause.endswith('?'))}"


def findings(problems: int, doubts: int) -> str:
    if problems:
        return counted(problems, "problem")
    return counted(doubts, "warning") if doubts else "No problems"


def file_state(bench: Workbench) -> str:
    if bench.unsaved:
        return "Unsaved changes"
    return bench.on_disk.path.name if bench.on_disk else "Not saved yet"


def prompt(painter: Painter) -> str:
    if painter.anchor:
        return "Let go, or press Space, to finish. Esc cancels."
    if painter.tool in ("move", "erase"):
        return TOOLS[painter.tool][2]
    how = {"brush": "click or drag to paint", "box": "drag from corner to corner", "fill": "click a patch to fill it"}
    return f"{painter.swatch.name}: {how[painter.tool]}. Right-click erases."


def planner_report(check: PlannerCheck) -> tuple[str, str]:
    """A heading and its explanation."""
    if check.running:
        return "The planner is playing", f"Round {check.rounds_played + 1}. Changing the level stops it."
    if check.verdict is None:
        return "The planner stopped", "Its process ended without an answer."
    outcome, rounds, _ = check.verdict
    if outcome == "won":
        return "It can be won", f"The planner won in round {rounds}."
    ending = {"survived": "made a costly escape in", "lost": "lost in", None: "had not finished after"}[outcome]
    return (
        "The planner found no win",
        f"It {ending} round {rounds}. That is no proof: it tried once, and a person may do better.",
    )
