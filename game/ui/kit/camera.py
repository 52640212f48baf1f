"""Which part of a grid is in view, with pan and zoom."""

from collections.abc import Sequence
from math import ceil, floor

import pygame
from pygame import FRect, Rect

from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer, Position
from game.ui.kit.keys import ARROWS

ART = 28  # pixels along a tile of the pixel art
_LARGEST = 96  # canvas units a tile
_ZOOM_STEP = 1.25
_SLACK = 1e-5  # pixels a tile, so that rounding never costs bounds that fit exactly a whole pixel


def _snapped(size: float) -> float:
    """Whole pixels a tile where that is possible, and whole pixels a pixel of art where that costs little."""
    whole_zoom = size // ART * ART
    return whole_zoom if whole_zoom >= 0.86 * size else floor(size) if size >= 4 else size


class Camera:
    """Shows the whole grid until the user zooms. Positions count tiles: (0.5, 0.5) is the first one's middle."""

    def __init__(self, width: int, height: int, tile_units: float | None = None) -> None:
        self.width, self.height = width, height
        self.bounds = FRect(0, 0, width, height)  # what there is to see, in tiles: the grid, and any scenery round it
        self.tile_units = tile_units  # None to fit
        self.centre = pygame.Vector2(width / 2, height / 2)
        self.area = Rect(0, 0, 1, 1)  # in pixels, like `size` and `origin`
        self.size: float = 1  # of a tile
        self.origin = (0, 0)  # the grid's top-left corner
        self._scale = 1.0
        self._dragged_from: Position | None = None

    def place(self, canvas: Canvas, rect: Rect) -> None:
        """Say where the view is on the canvas; call it before drawing, every frame."""
        self.area, self._scale = canvas.pixels(rect), canvas.scale
        self._settle()

    @property
    def _fitted(self) -> float:
        return min(self.area.w / self.bounds.w, self.area.h / self.bounds.h, _LARGEST * self._scale) + _SLACK

    @property
    def shows_all(self) -> bool:
        return self.size <= self._fitted

    @property
    def visible(self) -> Rect:
        """The tiles that touch the view, which may reach beyond the grid."""
        left, top = (
            floor((edge - start) / self.size) for edge, start in zip(self.area.topleft, self.origin, strict=True)
        )
        right, bottom = (
            ceil((edge - start) / self.size) for edge, start in zip(self.area.bottomright, self.origin, strict=True)
        )
        return Rect(left, top, right - left, bottom - top)

    def pixel(self, position: Sequence[float]) -> tuple[int, int]:
        return self.origin[0] + round(position[0] * self.size), self.origin[1] + round(position[1] * self.size)

    def middle(self, point: Sequence[float]) -> tuple[int, int]:
        """The pixel in the middle of a tile."""
        return self.pixel((point[0] + 0.5, point[1] + 0.5))

    def square(self, point: Sequence[float]) -> Rect:
        """A tile's pixels."""
        return Rect(self.pixel(point), (ceil(self.size), ceil(self.size)))

    def position_at(self, units: Position) -> pygame.Vector2:
        return (pygame.Vector2(units) * self._scale - self.origin) / self.size

    def covers(self, units: Position) -> bool:
        return self.area.collidepoint(pygame.Vector2(units) * self._scale)

    def tile_at(self, units: Position) -> tuple[int, int] | None:
        x, y = map(floor, self.position_at(units))
        return (x, y) if self.covers(units) and 0 <= x < self.width and 0 <= y < self.height else None

    def look_at(self, position: Sequence[float] | pygame.Vector2) -> None:
        self.centre = pygame.Vector2(position[0], position[1])
        self._settle()

    def reveal(self, point: Sequence[float], margin: int = 3) -> None:
        """Pan just enough to show a tile with some room around it."""
        for axis in 0, 1:
            slack = max(0, self.area.size[axis] / self.size / 2 - margin - 0.5)
            self.centre[axis] = min(max(self.centre[axis], point[axis] + 0.5 - slack), point[axis] + 0.5 + slack)
        self._settle()

    def zoom(self, steps: float, around: Position | None = None) -> None:
        """The place under `around` stays where it is."""
        around = around or (self.area.centerx / self._scale, self.area.centery / self._scale)
        held = self.position_at(around)
        wanted = (self.tile_units * self._scale if self.tile_units else self._fitted) * _ZOOM_STEP**steps
        self.tile_units = min(wanted / self._scale, _LARGEST) if wanted > self._fitted * 1.01 else None
        self._settle()
        self.look_at(self.centre + held - self.position_at(around))

    def take_pointer(self, event: Pointer) -> bool:
        """The wheel zooms, and a drag with the right or middle button pans. True if the view changed."""
        if event.kind == "wheel" and self.covers(event.position):
            self.zoom(max(-4, min(4, event.wheel)), event.position)
            return True
        if event.kind in ("press", "release") and event.button != pygame.BUTTON_LEFT:
            self._dragged_from = event.position if event.kind == "press" and self.covers(event.position) else None
        elif event.kind == "move" and self._dragged_from:
            self.look_at(self.centre + self.position_at(self._dragged_from) - self.position_at(event.position))
            self._dragged_from = event.position
            return not self.shows_all
        return False

    def take_key(self, key: str) -> bool:
        """+ and - zoom, and Shift with an arrow pans."""
        if key in ("+", "-"):
            self.zoom(1 if key == "+" else -1)
        elif key.startswith("Shift+") and (way := ARROWS.get(key.removeprefix("Shift+"))):
            self.look_at(self.centre + pygame.Vector2(way) * self.area.h / self.size / 6)
        else:
            return False
        return True

    def _settle(self) -> None:
        wanted = max(self._fitted, self.tile_units * self._scale) if self.tile_units else self._fitted
        self.size = max(_snapped(wanted), 1e-4)
        for axis, (first, tiles) in enumerate(zip(self.bounds.topleft, self.bounds.size, strict=True)):
            half = min(self.area.size[axis] / self.size, tiles) / 2
            self.centre[axis] = min(max(self.centre[axis], first + half), first + tiles - half)
        corner = self.area.center - self.centre * self.size
        self.origin = round(corner.x), round(corner.y)
