"""The tutorial's one line, and the ways that it points at things."""

import re
from math import sin

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import stressed

HEIGHT = 76
_BUTTON_WIDTH = 124
_LINE = theme.Style(20)


def _as_bound(canvas: Canvas, line: str) -> str:
    return re.sub(r"\b(Tab|Enter)\b", lambda key: canvas.controls.key_label(key[0]), line)


def draw_banner(canvas: Canvas, rect: Rect, line: str) -> Rect:
    """Returns the place for a button beside the line."""
    canvas.box(rect, theme.STONE1, theme.STONE4)
    words = Rect(rect.x + 20, rect.y, rect.w - _BUTTON_WIDTH - 52, rect.h)
    spans = stressed(_as_bound(canvas, line))
    words.top = rect.centery - canvas.paragraph_height(spans, words.w, _LINE) // 2
    canvas.paragraph(spans, words, _LINE, theme.WHITE)
    return Rect(0, 0, _BUTTON_WIDTH, 40).move_to(midright=(rect.right - 16, rect.centery))


def point_at(canvas: Canvas, control: Rect) -> None:
    """A frame and a nodding arrow: from above for the bottom bar, and from the left for the column."""
    nod = 4 * sin(canvas.now * 6)
    canvas.box(control.inflate(8, 8), None, theme.WHITE, 3)
    for colour, size in (theme.INK, 17), (theme.WHITE, 13):
        if control.bottom > canvas.rect.h - theme.BAR:
            x, y = control.centerx, control.top - 24 + nod
            corners = [(x - size, y - size * 0.75), (x + size, y - size * 0.75), (x, y + size)]
        else:
            x, y = round(control.left - 24 + nod), control.centery
            corners = [(x - size * 3 // 4, y - size), (x - size * 3 // 4, y + size), (x + size, y)]
        canvas.polygon(corners, colour)
