"""Opening and saving the lab's maze, and asking before drawn walls are lost."""

import contextlib
import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from game.content.files.boards import levels_folder
from game.content.files.conversion import encode_grid, format_by_ending
from game.content.files.maze_picture import PICTURES
from game.files import InputError, printable, store_file, write_file
from game.lab.lessons import Lesson, lesson_in
from game.lab.puzzle import Puzzle
from game.mazes.formats import Grid
from game.ui.common.browser import Browser, confirm_replacing
from game.ui.common.dialogs import Choice, Menu
from game.ui.common.wall_question import open_or_ask
from game.ui.kit.controls import Action
from game.ui.lab.model import LabModel, Maze, maze_from
from game.ui.shell.app import App

_ENDINGS = ".toml", ".png", ".svg"  # beside .txt; each has a place for the start and the goal
_REOPENED = "tiles", "level"


def _encoded(puzzle: Puzzle, format_name: str) -> bytes:
    if puzzle.start == puzzle.goal and format_name in _REOPENED:
        raise InputError("The start and the goal are on one tile. Drag one away, and then save.")
    if puzzle.board.costs is not None and format_name not in ("tiles", *PICTURES):
        raise InputError("Only .txt keeps mud and water. Save it under that ending.")
    return encode_grid(Grid(puzzle.board, puzzle.start, (puzzle.goal,)), format_name)


class LabFiles:
    """`adopt` is given each maze that is opened, and `teach` each lesson."""

    def __init__(
        self, app: App, model: LabModel, adopt: Callable[[Maze], None], teach: Callable[[Lesson], None]
    ) -> None:
        self.app, self.model, self._adopt, self._teach = app, model, adopt, teach
        self._question: Menu | None = None

    def browse(self) -> None:
        self.app.push(Browser(self.app, "Open", Path(), self.open))

    def open(self, path: Path) -> None:
        def open_with(wall: str | None) -> None:
            maze = maze_from(path, wall)
            self.app.close_dialogs()
            self._adopt(maze)

        if lesson := lesson_in(path):
            self.app.close_dialogs()
            self._teach(lesson)
        else:
            open_or_ask(self.app, open_with)

    def save(self, puzzle: Puzzle, then: Action | None = None) -> None:
        def write(path: Path) -> None:
            format_name = format_by_ending(path)
            write_file(path, _encoded(puzzle, format_name))
            if format_name in _REOPENED:  # a picture is for looking at, and does not keep the work
                self.model.settle(puzzle)
            self.app.close_dialogs()
            self.app.notify(f"Saved {printable(path.name)}")
            if then:
                self.once_safe(then)

        def choose(path: Path) -> None:
            loss = f"{printable(path.name)} exists already." if os.path.lexists(path) else None
            confirm_replacing(self.app, loss, partial(write, path))

        self.app.push(Browser(self.app, "Save the maze", Path(), choose, "maze.txt", _ENDINGS))

    def once_safe(self, proceed: Action) -> None:
        """Go ahead now if no drawing would be lost, and otherwise only if the user says so."""
        drawing = self.model.unsaved
        if drawing is None:
            proceed()
            return

        def discard() -> None:
            self.model.settle(drawing.puzzle)
            proceed()

        if self.app.screen is self._question:  # the window's close button, pressed again
            self.app.pop()
        answers = (
            Choice("Save", partial(self.save, drawing.puzzle, proceed), "Ctrl+S"),
            Choice("Discard them", discard, "D"),
            Choice("Cancel", key="Esc"),
        )
        self._question = Menu(self.app, "Save your maze?", answers, "What you painted is not saved.")
        self.app.push(self._question)

    def rescue(self) -> None:
        """For when the program ends with no chance to ask."""
        if drawing := self.model.unsaved:
            puzzle = drawing.puzzle
            paths = (levels_folder() / f"maze-recovered-{number}.txt" for number in count(1))
            with contextlib.suppress(InputError, OSError):  # there is nobody left to tell
                path = next(path for path in paths if not path.exists())
                store_file(path, encode_grid(Grid(puzzle.board, puzzle.start, (puzzle.goal,)), "tiles"))
