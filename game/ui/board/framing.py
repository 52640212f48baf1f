"""How much a camera shows: the room with its scenery or, in the dark, the part of it that has been seen."""

import numpy as np
from pygame import FRect

from game.kernels import Bools, Bytes
from game.ui.board.patch import room_of
from game.ui.board.places.place import ABOVE, BELOW, BESIDE
from game.ui.kit.camera import ART, Camera

_LEAST = 11, 7.4  # tiles: a first glimpse is shown half as large again as usual, and no more
_FRINGE = 1.5  # tiles of the unseen, to click on
_EASE = 6  # the higher, the sooner the view has grown


def staged(tiles: Bytes | Bools) -> FRect:
    """A camera's bounds for a board with its scenery round it."""
    room = room_of(tiles)
    return FRect(room.x - BESIDE / ART, room.y - ABOVE / ART, room.w + 2 * BESIDE / ART, room.h + (ABOVE + BELOW) / ART)


class Framing:
    """Keeps a camera's bounds. `known` is None unless it is dark."""

    def __init__(self, camera: Camera, tiles: Bytes | Bools, known: Bools | None = None) -> None:
        self._camera, self._whole = camera, staged(tiles)
        camera.bounds = self._wanted = self._whole if known is None else self._around(known)

    @property
    def is_moving(self) -> bool:
        return self._camera.bounds != self._wanted

    def follow(self, known: Bools, seconds: float) -> None:
        self._wanted, now = self._around(known), np.array(self._camera.bounds)
        left = np.array(self._wanted) - now
        near = abs(left).max() < 0.05
        self._camera.bounds = self._wanted if near else FRect((now + left * min(1, seconds * _EASE)).tolist())

    def _around(self, known: Bools) -> FRect:
        columns, rows = np.flatnonzero(known.any(0)), np.flatnonzero(known.any(1))
        if not len(rows):
            return self._whole
        (left, right), (top, bottom) = columns[[0, -1]].tolist(), rows[[0, -1]].tolist()
        seen = FRect(left, top, right + 1 - left, bottom + 1 - top).inflate(2 * _FRINGE, 2 * _FRINGE).clip(self._whole)
        seen.inflate_ip(max(0, _LEAST[0] - seen.w), max(0, _LEAST[1] - seen.h))
        return seen.clamp(self._whole).clip(self._whole)
