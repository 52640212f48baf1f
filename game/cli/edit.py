"""`watershed edit`: the level editor."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.terminal import Wall
from game.cli.window import open_window

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.screen import Screen


def edit(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A level, maze or map to start from, or a new .toml file to make."),
    ] = None,
    wall: Wall = None,
) -> None:
    """Make or change a level."""

    def editor(app: "App") -> "Screen":
        from game.ui.editor import open_editor

        return open_editor(app, file, wall)

    def check_file() -> None:
        from game.session.editor.workbench import Workbench

        Workbench.at(file, wall)

    open_window(editor, check_input=check_file)
