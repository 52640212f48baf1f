"""Undo and redo for a level. A step keeps only the tiles that it changed, so a large map has as many as a small."""

from collections import deque
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.content.level import Level

MAX_BYTES = 8 * 2**20  # of each stack
_STEP_BYTES, _WAVE_BYTES, _NAME_BYTES = 500, 200, 8  # what Python needs for these, at most


class _Step(NamedTuple):
    level: Level  # its map holds only the characters at `places`
    places: bytes | None  # int32 indices into the map that replaced it; None for the whole map

    @property
    def size(self) -> int:
        waves = sum(_WAVE_BYTES + _NAME_BYTES * len(wave.creatures) for wave in self.level.waves)
        return _STEP_BYTES + len(self.level.map) + len(self.places or b"") + waves


def _codes(level: Level) -> np.ndarray:
    return np.frombuffer(level.map.encode(), np.uint8)


class LevelStack:
    """Past MAX_BYTES the oldest go, but never the newest."""

    def __init__(self) -> None:
        self._steps: deque[_Step] = deque()
        self.size = 0

    def __bool__(self) -> bool:
        return bool(self._steps)

    def push(self, level: Level, successor: Level) -> None:
        step = _Step(level, None)
        if len(level.map) == len(successor.map):
            codes = _codes(level)
            places = np.flatnonzero(codes != _codes(successor)).astype(np.int32)
            if places.nbytes < codes.size:
                step = _Step(replace(level, map=codes[places].tobytes().decode()), places.tobytes())
        self._steps.append(step)
        self.size += step.size
        while self.size > MAX_BYTES and len(self._steps) > 1:
            self.size -= self._steps.popleft().size

    def pop(self, successor: Level) -> Level:
        """`successor` is the one that was given with it."""
        level, places = step = self._steps.pop()
        self.size -= step.size
        if places is None:
            return level
        codes = _codes(successor).copy()
        codes[np.frombuffer(places, np.int32)] = _codes(level)
        return replace(level, map=codes.tobytes().decode())
