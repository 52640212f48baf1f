"""A column of labelled settings."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control
from game.ui.kit.widgets import button, declare, number_field, slider

_LABEL_WIDTH = 88


class Form:
    """Lays rows out from the top of a column down."""

    def __init__(self, canvas: Canvas, rect: Rect) -> None:
        self.canvas, self.rect, self._top = canvas, rect, rect.top

    def row(self, height: int = 26, gap: int = 3) -> Rect:
        self._top += height + gap
        return Rect(self.rect.left, self._top - height - gap, self.rect.w, height)

    def heading(self, text: str) -> None:
        row = self.row(16 if self._top == self.rect.top else 22)
        self.canvas.text(text, (row.left, row.bottom - 8), theme.LABEL, theme.MUTED)

    def pick(self, titles: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> None:
        for key, title in titles.items():
            pick = partial(choose, key)
            button(self.canvas, self.row(24, 2), title, pick, selected=key == chosen, style=theme.SMALL_STRONG)

    def labelled(self, label: str, tip: str = "") -> Rect:
        row = self.row(24)
        declare(self.canvas, Control(f"About {label}", Rect(row.topleft, (_LABEL_WIDTH, row.h)), tip=tip))
        self.canvas.text(label, row.midleft, theme.SMALL, width=_LABEL_WIDTH - 2)
        return Rect(row.left + _LABEL_WIDTH, row.top, row.w - _LABEL_WIDTH, row.h)

    def number(
        self,
        label: str,
        value: int,
        change: Callable[[int], object],
        limits: tuple[int, int],
        step: int = 1,
        tip: str = "",
    ) -> None:
        number_field(self.canvas, self.labelled(label, tip), label, value, change, limits, step)

    def share(self, label: str, value: float, change: Callable[[float], object], tip: str = "") -> None:
        """A slider in steps of 5%, which calls `change` only when the step changes."""
        room = self.labelled(label, tip)

        def slide(share: float) -> None:
            if (stepped := round(share * 20) / 20) != value:
                change(stepped)

        slider(self.canvas, Rect(room.topleft, (room.w - 40, room.h)), label, value, slide, tip=tip)
        self.canvas.text(f"{value:.0%}", room.midright, theme.SMALL_STRONG, anchor="midright")
