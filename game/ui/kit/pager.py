"""A list that is too long for its box, shown a page at a time."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.widgets import button, declare


class Pager:
    def __init__(self, name: str) -> None:
        self.name = name
        self.first = 0  # some row of the page on show
        self._area, self._per_page = Rect(0, 0, 0, 0), 1

    def turn(self, way: int) -> None:
        self.first += way * self._per_page

    def take_pointer(self, event: Pointer) -> None:
        if event.kind == "wheel" and self._area.collidepoint(event.position):
            self.turn(-1 if event.wheel > 0 else 1)

    def rows(self, canvas: Canvas, area: Rect, count: int, height: int) -> list[tuple[int, Rect]]:
        """Where each row on show goes. The page buttons, if needed, go just above the right of `area`."""
        self._area, self._per_page = area, max(1, area.h // height)
        self.first = min(max(self.first, 0), max(0, count - 1))
        page, pages = self.first // self._per_page, -(-count // self._per_page)
        if pages > 1:
            for way, label, left in (-1, "←", area.right - 54), (1, "→", area.right - 26):
                turn = partial(self.turn, way) if 0 <= page + way < pages else None
                button(canvas, Rect(left, area.top - 26, 26, 22), label, turn, name=f"{self.name} {label}")
            canvas.text(f"{page + 1}/{pages}", (area.right - 60, area.top - 15), theme.SMALL, theme.MUTED, "midright")
        shown = range(page * self._per_page, min(count, (page + 1) * self._per_page))
        return [(row, Rect(area.x, area.y + place * height, area.w, height - 2)) for place, row in enumerate(shown)]


def cell(
    canvas: Canvas, rect: Rect, name: str, action: Callable[[], object] | None, *, selected: bool = False, tip: str = ""
) -> None:
    """A blank button, for a row or a picture to be drawn on."""
    lit = declare(canvas, Control(name, rect, action, tip=tip))
    border = theme.WHITE if selected else theme.STONE5 if lit else None
    canvas.box(rect, theme.STONE4 if selected else theme.STONE3 if lit else theme.STONE2, border)
