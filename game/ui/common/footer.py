"""The two buttons that a full screen has at the left of its bottom bar."""

from pygame import Rect

from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, columns
from game.ui.shell.screen import Screen


def back_and_help(screen: Screen, canvas: Canvas, bottom: Rect) -> Rect:
    """Returns the room after them."""
    back, help_page = columns(Rect(bottom.topleft, (246, bottom.h)), 2)
    button(canvas, back, "Back", screen.app.pop, key="Esc")
    button(canvas, help_page, "Help", screen.show_help, key="F1")
    return Rect(help_page.right + 6, bottom.y, bottom.right - help_page.right - 6, bottom.h)
