"""The layout that the mouse's screens share: rows of buttons in the bars, and a column beside the maze."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import button


class Entry(NamedTuple):
    label: str
    key: str | None
    action: Action | None
    tip: str = ""
    selected: bool = False
    name: str | None = None


def button_row(
    canvas: Canvas, room: Rect, entries: Sequence[Entry], *, from_left: bool = False, style: theme.Style = theme.STRONG
) -> Rect:
    """Buttons as wide as their words, at the right of `room`; returns what they cover."""

    def width(entry: Entry) -> int:
        cap = max(18, canvas.measure(canvas.controls.key_label(entry.key), theme.KEYCAP) + 10) + 6 if entry.key else 0
        return round(canvas.measure(entry.label, style) + cap) + 24

    widths = list(map(width, entries))
    row = Rect(room.topleft, (sum(widths) + 6 * len(widths) - 6, room.h))
    row.left = left = room.left if from_left else room.right - row.w
    for (label, key, action, tip, selected, name), wide in zip(entries, widths, strict=True):
        area = Rect(left, room.top, wide, room.h)
        button(canvas, area, label, action, key=key, tip=tip, selected=selected, name=name, style=style)
        left += wide + 6
    return row


def body_of(canvas: Canvas) -> Rect:
    """Between the bars."""
    return canvas.rect.inflate(-2 * theme.GAP, -2 * (theme.BAR + theme.GAP))


def split(canvas: Canvas, column_width: int) -> tuple[Rect, Rect]:
    """The stage for the maze, and the column to its right."""
    body = body_of(canvas)
    column = Rect(body.right - column_width, body.top, column_width, body.h)
    return Rect(body.topleft, (body.w - column.w - theme.GAP, body.h)), column
