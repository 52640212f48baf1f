"""Finding each label a place near its tile: on wall or scenery, and clear of every other."""

from collections.abc import Iterable, Sequence
from copy import copy
from math import ceil

import numpy as np
from pygame import Rect, Surface

from game.kernels import Bools
from game.rules.state import State
from game.rules.terrain import WALL
from game.ui.battle.board.brush import Brush

_CELL = 8  # the grid of places is about this many pixels fine, at 720p
_REACH = 6  # tiles; further off, a label would not be connected with its tile
_SCENERY_REACH, _NEAR, _TOUCHING = 2.2, 1.9, 1.3
_LESSER = 0.4  # tiles further that a label goes before it takes a smaller form


class Places:
    """The view as a grid of cells, a whole number to a tile."""

    def __init__(self, brush: Brush, state: State, reserved: Iterable[Rect]) -> None:
        camera, view = brush.camera, brush.camera.visible
        self._brush, self._corner = brush, camera.pixel(view.topleft)
        self._split = max(1, round(camera.size / max(_CELL, _CELL * camera.area.h / 624)))
        self._cell = camera.size / self._split
        self._view = view
        is_open = state.terrain.grid != WALL
        self._floor = self._cells(is_open & brush.board.unpad(brush.fog.known) if brush.fog else is_open)
        room = np.zeros_like(is_open)
        room[1:-1, 1:-1] = True
        self._room = self._cells(room) | self._floor
        self._taken = np.ones_like(self._floor)
        left, top = (ceil((edge - at) / self._cell) for edge, at in zip(camera.area.topleft, self._corner, strict=True))
        right, bottom = (
            int((edge - at) / self._cell) for edge, at in zip(camera.area.bottomright, self._corner, strict=True)
        )
        self._taken[top:bottom, left:right] = False
        for rect in reserved:
            self.take(rect)

    def _cells(self, tiles: Bools) -> Bools:
        window, view = np.zeros(self._view.size[::-1], np.bool_), self._view
        inside = view.clip(0, 0, tiles.shape[1], tiles.shape[0])
        part = tiles[inside.top : inside.bottom, inside.left : inside.right]
        window[inside.top - view.top :, inside.left - view.left :][: part.shape[0], : part.shape[1]] = part
        return window.repeat(self._split, 0).repeat(self._split, 1)

    def copy(self) -> "Places":
        twin = copy(self)
        twin._taken = self._taken.copy()
        return twin

    def take(self, rect: Rect) -> None:
        left, top, right, bottom = (np.array([*rect.topleft, *rect.bottomright]) - self._corner * 2) / self._cell
        self._taken[max(0, int(top)) : max(0, ceil(bottom)), max(0, int(left)) : max(0, ceil(right))] = True

    def beside(self, tile: int, forms: Sequence[Surface], *, touching: bool = False) -> tuple[int, Rect] | None:
        """Which of the forms, the fullest first, and where: on a wall so near that it plainly speaks of this tile."""
        return self._claim(tile, forms, self._floor, _TOUCHING if touching else _NEAR)

    def outside(self, tile: int, forms: Sequence[Surface]) -> tuple[int, Rect] | None:
        """On the scenery or, failing that, on any wall."""
        return self._claim(tile, forms, self._room, _SCENERY_REACH) or self._claim(tile, forms, self._floor, _REACH)

    def _claim(self, tile: int, forms: Sequence[Surface], barred: Bools, reach: float) -> tuple[int, Rect] | None:
        if not self._brush.camera.area.collidepoint(self._brush.middle(tile)):
            return None
        if found := self._nearest(tile, [form.size for form in forms], barred | self._taken, reach):
            self.take(found[1])
        return found

    def _nearest(
        self, tile: int, sizes: Sequence[tuple[int, int]], blocked: Bools, reach: float
    ) -> tuple[int, Rect] | None:
        split, cell = self._split, self._cell
        x, y = (np.array(self._brush.board.point(tile)) - self._view.topleft + 0.5) * split
        sums = np.zeros((blocked.shape[0] + 1, blocked.shape[1] + 1), np.int16)
        np.cumsum(blocked.cumsum(0, np.int16), 1, out=sums[1:, 1:])
        best, found = float(reach * split), None
        for form, size in enumerate(sizes):
            wide, tall = (ceil(side / cell - 1e-6) for side in size)
            if best <= form * _LESSER * split or tall >= len(sums) or wide >= sums.shape[1]:
                continue
            covered = sums[tall:, wide:] - sums[:-tall, wide:] - sums[tall:, :-wide] + sums[:-tall, :-wide]
            across = abs(np.arange(covered.shape[1], dtype=np.float32) + float(wide / 2 - x))
            down = abs(np.arange(covered.shape[0], dtype=np.float32) + float(tall / 2 - y))[:, None]
            # The gap from the tile's middle, and a little for being off centre.
            costs = (np.maximum(0, across - wide / 2) + across / 10) + (np.maximum(0, down - tall / 2) + down / 10)
            costs[covered != 0] = np.inf
            row, column = divmod(int(costs.argmin()), costs.shape[1])
            if (cost := costs.item(row, column) + form * _LESSER * split) < best:
                centre = self._corner[0] + (column + wide / 2) * cell, self._corner[1] + (row + tall / 2) * cell
                best, found = cost, (form, Rect((0, 0), size).move_to(center=centre))
        return found
