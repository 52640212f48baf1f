"""`watershed lab`: open the maze lab."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.window import open_window

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.screen import Screen


def lab(file: Annotated[Path | None, typer.Argument(help="Any maze, map, scenario or level.")] = None) -> None:
    """Watch mazes being carved and solved, and compare the solvers."""

    def build(app: "App") -> "Screen":
        from game.ui.lab import open_lab

        return open_lab(app, file)

    def check_file() -> None:
        from game.lab.puzzle import open_puzzle

        if file:
            open_puzzle(file)

    open_window(build, check_file)
