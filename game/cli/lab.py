"""`watershed lab`: open the maze lab."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import search_options as shared
from game.cli.terminal import Wall
from game.cli.window import open_window

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.screen import Screen


def lab(
    file: Annotated[Path | None, typer.Argument(help="Any maze, map, scenario or level.")] = None,
    wall: Wall = None,
    students: shared.Students = None,
    time_limit: shared.TimeLimit = None,
) -> None:
    """Watch mazes being carved and solved, and compare the solvers."""
    solver = shared.students(students, time_limit)[0] if students else None

    def build(app: "App") -> "Screen":
        from game.ui.lab import open_lab

        return open_lab(app, file, wall, solver)

    def check_file() -> None:
        from game.lab.opening import open_maze, puzzles_in

        if file:
            puzzles_in(open_maze(file, wall))

    open_window(build, check_input=check_file)
