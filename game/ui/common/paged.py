"""A screen that lists more than fits, a page at a time."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from game.ui.common.footer import back_and_help
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.widgets import bars, button, columns
from game.ui.shell.screen import Screen

Entry = TypeVar("Entry")


class PagedScreen(Screen, Generic[Entry]):
    entries: Sequence[Entry]
    per_page: int
    page = 0

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.entries) // self.per_page))

    @property
    def shown(self) -> Sequence[Entry]:
        return self.entries[self.page * self.per_page :][: self.per_page]

    def turn(self, way: int) -> None:
        self.page = min(max(self.page + way, 0), self.pages - 1)

    def on_pointer(self, event: Pointer) -> None:
        if event.kind == "wheel":
            self.turn(-1 if event.wheel > 0 else 1)

    def draw_bars(self, canvas: Canvas, title: str, subtitle: str = "") -> Rect:
        """Returns the room in the bottom bar after Back and Help."""
        _, bottom = bars(canvas, title, subtitle)
        bottom = back_and_help(self, canvas, bottom)
        if self.pages > 1:
            cells = columns(Rect(bottom.right - 366, bottom.y, 366, bottom.h), 2)
            place = f"Page {self.page + 1} of {self.pages}"
            canvas.text(place, (cells[0].x - 14, bottom.centery), colour=theme.MUTED, anchor="midright")
            for cell, way, label, key in zip(cells, (-1, 1), ("Previous", "Next"), ("PageUp", "PageDown"), strict=True):
                turn = partial(self.turn, way) if 0 <= self.page + way < self.pages else None
                button(canvas, cell, label, turn, key=key)
        return bottom
