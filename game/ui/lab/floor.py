"""The lab's ground: a replay's marks as light on stone, repainted only when something has changed."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pygame
from pygame import Rect

from game.lab.trace_cursor import Events
from game.nav import trace
from game.rules.terrain import CRACKED, FLOOR, WALL
from game.ui.board.ground import Ground, paint_ground
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.lab import markers, terrain
from game.ui.lab.show import Show

_AMBER, _AQUA, _VIOLET, _GREY = 0, 1, 2, -1  # -1 is bare stone
# For each mark: its light, and its height in that light, where lower is brighter. None brightens as the run goes on.
_LIGHTS = {
    trace.UNTOUCHED: (_GREY, 12),
    trace.DONE: (_AMBER, None),
    trace.ACTIVE: (_AQUA, 2),
    trace.TRAIL: (_VIOLET, 3),
    trace.FAR_DONE: (_VIOLET, None),
    trace.FAR_ACTIVE: (_AQUA, 2),
    trace.WALK_END: (_AQUA, 1),
    trace.SCANNED: (_VIOLET, 10),
}
_OLDEST, _NEWEST = 7, 3
_GLOW = 4  # tiles that the current tile's lantern brightens
_BASINS = np.array([_LIGHTS.get(mark, (-1, 0))[0] for mark in range(16)], np.int32)
_HEIGHTS = np.array([_LIGHTS.get(mark, (-1, 0))[1] or 0 for mark in range(16)], np.int32)
_CHUNK = 2**17  # tiles refreshed at a time, which bounds the memory for it
_STONE_FROM = 10  # pixels a tile; below that, tiles are flat colours blended together, so that a maze does not shimmer


def colour_of(mark: int) -> theme.Colour:
    """For the legend, and for tiles too small to have a texture."""
    if mark == trace.UNTOUCHED or mark not in _LIGHTS:
        return theme.STONE6 if mark == trace.FILLED else theme.STONE4
    slot, height = _LIGHTS[mark]
    return theme.SLOTS[slot].dark if height is None or mark == trace.SCANNED else theme.SLOTS[slot].main


def _flat_colour(mark: int, height: int) -> tuple[int, ...]:
    ageing = mark in (trace.DONE, trace.FAR_DONE)
    colour = theme.INK if mark == _FLAT_WALL else colour_of(mark)
    return *theme.mix(colour, theme.INK, ageing * max(0, min(height, _OLDEST) - _NEWEST) / 10), 255


_FLAT_WALL = 16
_FLAT = np.array(
    [[_flat_colour(mark, height) for height in range(16)] for mark in range(_FLAT_WALL + 1)], np.uint8
).view(np.uint32)[..., 0]


class Floor:
    """Arrays are flat, in the replay's layout, so that a step updates only the tiles that it marked."""

    def __init__(self, show: Show) -> None:
        self.show, replay = show, show.replay
        self._base, self._tiles = np.zeros((2, replay.marks.size), np.uint8)
        self._heights, self._basins = np.zeros((2, replay.marks.size), np.int8)
        self._flat = np.zeros(replay.marks.size, np.uint32)
        self._revealed: bool | None = None
        self._painted: tuple[object, pygame.Surface] | None = None

    def seek(self, step: int) -> None:
        show, replay = self.show, self.show.replay
        changed, revealed = replay.seek(min(step, replay.steps)), step >= show.reveal
        new_walls = self._revealed is None or (show.carving and revealed != self._revealed)
        if changed.size or revealed != self._revealed:
            self._revealed, self._painted = revealed, None
        if new_walls:
            replay.grid(self._base)[...] = show.floor_after if revealed else show.floor_before
        if new_walls or changed.size > _CHUNK:
            for first in range(0, replay.marks.size, _CHUNK):
                self._refresh(slice(first, first + _CHUNK))
        elif changed.size:
            self._refresh(changed)

    def _refresh(self, tiles: slice | Events) -> None:
        show, replay = self.show, self.show.replay
        marks, floor = replay.marks[tiles], self._base[tiles] > 0
        if show.carving and self._revealed:  # whether or not the tape held the whole carving
            marks = floor * np.uint8(trace.DONE)
        floor |= marks != trace.UNTOUCHED
        ripeness = replay.latest[tiles] * (_OLDEST - _NEWEST + 1) // max(1, len(replay.trace.events))
        heights = _HEIGHTS.take(marks) if show.reveal else _NEWEST  # with nothing to stand out, the floor is lit
        uncut = show.carving & (marks == trace.UNTOUCHED)  # stays dark, so that the carved part stands out
        self._tiles[tiles] = np.where(marks == trace.FILLED, CRACKED, np.where(floor, FLOOR, WALL))
        self._heights[tiles] = np.where(heights, heights, _OLDEST - ripeness)
        self._basins[tiles] = np.where(uncut, -1, _BASINS.take(marks))
        flat = _FLAT[np.where(floor, marks, _FLAT_WALL), self._heights[tiles]]
        if show.costed:
            terrain.tint(flat.view(np.uint8).reshape(-1, 4), show.costed.flat_costs[tiles], marks != trace.UNTOUCHED)
        self._flat[tiles] = flat

    def paint(self, surface: pygame.Surface, camera: Camera) -> None:
        area = camera.area.clip(surface.get_clip())
        view = camera.origin, camera.size, tuple(area)
        if self._painted and self._painted[0] == view:
            surface.blit(self._painted[1], area)
            return
        grid = self.show.replay.grid
        if camera.size >= _STONE_FROM:
            with self._lantern():
                paint_ground(surface, camera, Ground(grid(self._tiles), grid(self._heights), grid(self._basins)))
            if self.show.costed and (costs := self.show.costed.costs) is not None:
                seen = markers.in_view(camera)
                terrain.paint(surface, camera, costs[seen], grid(self.show.replay.marks)[seen] != trace.UNTOUCHED)
        else:
            self._paint_flat(surface, camera)
        self._painted = view, surface.subsurface(area).copy()

    @contextmanager
    def _lantern(self) -> Iterator[None]:
        """Brighten the tiles round the current one, in place, because a copy of a large board would cost a frame."""
        replay = self.show.replay
        if replay.current is None or self._revealed:
            yield
            return
        (x, y), _ = replay.current
        left, top = max(0, x - _GLOW), max(0, y - _GLOW)
        heights = replay.grid(self._heights)[top : y + _GLOW + 1, left : x + _GLOW + 1]
        before, (rows, columns) = heights.copy(), np.indices(heights.shape)
        heights[...] = np.minimum(heights, abs(columns + left - x) + abs(rows + top - y))
        yield
        heights[...] = before

    def _paint_flat(self, surface: pygame.Surface, camera: Camera) -> None:
        stride = self.show.replay.trace.stride
        whole = pygame.image.frombuffer(self._flat.data, (stride, camera.height + 2), "RGBX")
        tiles = camera.visible.clip(Rect(0, 0, camera.width, camera.height))
        part, size = whole.subsurface(tiles.move(1, 1)), [max(1, round(side * camera.size)) for side in tiles.size]
        scale = pygame.transform.scale if camera.size == int(camera.size) else pygame.transform.smoothscale
        surface.fill(theme.INK, camera.area)
        surface.blit(scale(part, size), camera.pixel(tiles.topleft))
