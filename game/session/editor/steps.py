"""A step of undo for a level. It keeps only the tiles that change, so a large map has as many as a small."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.content.level import Level

MAX_BYTES = 8 * 2**20  # of them all
_STEP_BYTES, _WAVE_BYTES, _NAME_BYTES = 500, 200, 8  # what Python needs for these, at most


class Step(NamedTuple):
    level: Level  # its map holds only the characters at `places`
    places: bytes | None  # int32 indices into the map that it is applied to; None for the whole map

    @classmethod
    def between(cls, start: Level, end: Level) -> "Step":
        if len(start.map) == len(end.map):
            codes = _codes(end)
            places = np.flatnonzero(codes != _codes(start)).astype(np.int32)
            if places.nbytes < codes.size:
                return cls(replace(end, map=codes[places].tobytes().decode()), places.tobytes())
        return cls(end, None)

    def applied_to(self, start: Level) -> Level:
        if self.places is None:
            return self.level
        codes = _codes(start).copy()
        codes[np.frombuffer(self.places, np.int32)] = _codes(self.level)
        return replace(self.level, map=codes.tobytes().decode())

    def size(self) -> int:
        waves = sum(_WAVE_BYTES + _NAME_BYTES * len(wave.creatures) for wave in self.level.waves)
        return _STEP_BYTES + len(self.level.map) + len(self.places or b"") + waves


def _codes(level: Level) -> np.ndarray:
    return np.frombuffer(level.map.encode(), np.uint8)
