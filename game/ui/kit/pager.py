"""A list that is too long for its place, shown a page at a time: by buttons, PageUp and PageDown, or the wheel."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.widgets import button, declare, shortcut

_TURNS = (-1, "Previous", "←", "PageUp"), (1, "Next", "→", "PageDown")
_LOWEST_WORDED = 28  # a lower row of buttons has arrows for words


class Pager:
    """Each frame, call `page` and then `draw`; or `rows`, which does both for a plain list."""

    def __init__(self, name: str, first: int = 0) -> None:
        self.name = name
        self.first = first  # some entry of the page on show, so that a resized window keeps its place
        self._count, self._per_page = 0, 1
        self._area: Rect | None = None

    def turn(self, way: int) -> None:
        if self._has_page(way):
            self.first = (self.first // self._per_page + way) * self._per_page

    def _has_page(self, way: int) -> bool:
        return 0 <= (self.first // self._per_page + way) * self._per_page < self._count

    def take_pointer(self, event: Pointer) -> None:
        if event.kind == "wheel" and (self._area is None or self._area.collidepoint(event.position)):
            self.turn(-1 if event.wheel > 0 else 1)

    def page(self, count: int, per_page: int, area: Rect | None = None) -> range:
        """The entries on show. The wheel works over `area`, or anywhere without one."""
        self._count, self._per_page, self._area = count, max(1, per_page), area
        self.first = max(0, min(self.first, count - 1))
        start = self.first - self.first % self._per_page
        return range(start, min(count, start + self._per_page))

    def draw(self, canvas: Canvas, room: Rect) -> None:
        """The page's number and the buttons, at the right of `room`, if there is more than one page."""
        if self._count <= self._per_page:
            return
        worded = room.h >= _LOWEST_WORDED
        width, gap = (180, 6) if worded else (26, 2)
        left = room.right - 2 * width - gap
        number, pages = self.first // self._per_page + 1, -(-self._count // self._per_page)
        place, style = (f"Page {number} of {pages}", theme.BODY) if worded else (f"{number}/{pages}", theme.SMALL)
        canvas.text(place, (left - gap - 6, room.centery), style, theme.MUTED, "midright")
        for x, (way, word, arrow, key) in zip((left, room.right - width), _TURNS, strict=True):
            rect, name = Rect(x, room.y, width, room.h), f"{self.name} {arrow}"
            turn = partial(self.turn, way) if self._has_page(way) else None
            button(canvas, rect, word if worded else arrow, turn, key=key if worded else None, name=name)
            if turn and not worded:  # there is no room for its key cap
                shortcut(canvas, key, turn)

    def rows(self, canvas: Canvas, area: Rect, count: int, height: int) -> list[tuple[int, Rect]]:
        """Where each row on show goes. The buttons go just above `area`."""
        shown = self.page(count, area.h // height, area)
        self.draw(canvas, Rect(area.x, area.top - 26, area.w, 22))
        return [(row, Rect(area.x, area.y + place * height, area.w, height - 2)) for place, row in enumerate(shown)]


def cell(
    canvas: Canvas, rect: Rect, name: str, action: Callable[[], object] | None, *, selected: bool = False, tip: str = ""
) -> None:
    """A blank button, for a row or a picture to be drawn on."""
    lit = declare(canvas, Control(name, rect, action, tip=tip))
    border = theme.WHITE if selected else theme.STONE5 if lit else None
    canvas.box(rect, theme.STONE4 if selected else theme.STONE3 if lit else theme.STONE2, border)
