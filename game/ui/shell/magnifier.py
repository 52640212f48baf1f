"""An interface larger than the window: screens are drawn on a page, and the window shows the part that is in use."""

import pygame
from pygame import FRect, Rect, Vector2

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Position

_PUSHING, _ARRIVED = 0.25, 0.06  # shares of the window from an edge: the pointer moves the view between these
_MARGIN = 56  # canvas units kept in view round what the keys are on
_STRIDE = 1 / 4  # of the view, for a key
_BAR = 4  # points


class Magnifier:
    """It also turns the window's points, which a dense display has several pixels to, into canvas units."""

    def __init__(self, window: pygame.Window) -> None:
        self.window = window
        self.view = FRect(0, 0, 1, 1)  # as shares of the page
        self._page: pygame.Surface | None = None
        self._pointer: Vector2 | None = None  # as shares of the window

    @property
    def is_on(self) -> bool:
        return self.view.w < 1

    def enlarge(self, times: float) -> None:
        """What is under the pointer stays there."""
        held, side = self._pointer or Vector2(), 1 / max(1, times)
        self._place(FRect(self.view.topleft + held * (self.view.w - side), (side, side)))

    def centre(self) -> None:
        self._place(self.view.move_to(center=(0.5, 0.5)))

    def pan(self, way: tuple[int, int]) -> None:
        self._place(self.view.move(Vector2(way) * self.view.w * _STRIDE))

    def reveal(self, rect: Rect) -> None:
        """Move as little as will show it. Of something too large, the start is shown."""
        view, room = self.view.copy(), Canvas(self.page()).rect
        wanted = rect.inflate(2 * _MARGIN, 2 * _MARGIN)
        view.x = min(max(view.x, wanted.right / room.w - view.w), wanted.left / room.w)
        view.y = min(max(view.y, wanted.bottom / room.h - view.h), wanted.top / room.h)
        self._place(view)

    def follow(self, point: Position) -> None:
        """Nearing an edge of the window, the pointer brings the page's edge to meet it. Otherwise the view is still."""
        now, corner = Vector2(point).elementwise() / Vector2(self.window.size), Vector2(self.view.topleft)
        before, self._pointer = self._pointer or now, now
        for axis in 0, 1:
            for end, was, left in (0, before[axis], now[axis]), (1 - self.view.w, 1 - before[axis], 1 - now[axis]):
                if left <= _ARRIVED:
                    corner[axis] = end
                elif left < (start := min(was, _PUSHING)):
                    corner[axis] = end + (corner[axis] - end) * (left - _ARRIVED) / (start - _ARRIVED)
        self._place(self.view.move_to(topleft=corner))

    def _place(self, view: FRect) -> None:
        self.view = view.clamp(0, 0, 1, 1)

    def units(self, point: Position) -> Position:
        page = self.page()
        area, (width, height) = self._area_of(page), self.window.size
        return Canvas(page).units((area.x + point[0] * area.w / width, area.y + point[1] * area.h / height))

    def _area_of(self, page: pygame.Surface) -> Rect:
        corner = round(self.view.x * page.width), round(self.view.y * page.height)
        return Rect(corner, self.window.get_surface().size).clamp(page.get_rect())

    def page(self) -> pygame.Surface:
        """What to draw on, clipped to the part that will be seen."""
        page = shown = self.window.get_surface()
        if self.is_on:
            size = round(shown.width / self.view.w), round(shown.height / self.view.h)
            page = self._page if self._page and self._page.size == size else pygame.Surface(size, 0, shown)
        self._page = page if self.is_on else None
        page.set_clip(self._area_of(page))
        return page

    def show(self) -> None:
        """Put the part that is seen in the window, with bars that say which part it is."""
        if not self._page:
            return
        shown = self.window.get_surface()
        shown.blit(self._page, (0, 0), self._area_of(self._page))
        (width, height), view, bar = shown.size, self.view, round(_BAR * shown.width / self.window.size[0])
        shown.fill(theme.AMBER, (view.x * width, height - bar, view.w * width, bar))
        shown.fill(theme.AMBER, (width - bar, view.y * height, bar, view.h * height))
