"""Asking which symbol is the wall, when a maze file leaves that open."""

from collections.abc import Callable
from functools import partial

from game.files import UnclearWallError
from game.ui.common.dialogs import Choice, Menu
from game.ui.shell.app import App


def open_or_ask(app: App, open_with: Callable[[str | None], object]) -> None:
    """Calls `open_with(None)` and, if the wall is unclear, again with the user's answer."""
    try:
        open_with(None)
    except UnclearWallError as error:
        answers = [
            Choice(f"Walls are  {wall if wall.strip() else 'spaces'}", partial(open_with, wall), str(number))
            for number, wall in enumerate(error.choices, 1)
        ]
        text = f"In this file, {error.doubt}. Whatever is not wall will be floor."
        app.push(Menu(app, "Which is the wall?", [*answers, Choice("Cancel", key="Esc")], text))
