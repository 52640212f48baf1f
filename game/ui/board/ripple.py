"""When the field changes, the new light spreads outward from its sources instead of snapping on."""

import numpy as np

from game.kernels import Ints

_STEP_SECONDS = 0.02
_STEPS = 16  # beyond this the light is too dim for the ripple to show


class Ripple:
    """`heights` and `basins` are what to paint now."""

    def __init__(self, heights: Ints, basins: Ints) -> None:
        self.heights, self.basins = heights, basins
        self.changes = 0  # to the basins
        self._target = heights, basins
        self._front = float(_STEPS)

    def aim(self, heights: Ints, basins: Ints) -> None:
        if heights is not self._target[0]:
            same = np.array_equal(heights, self._target[0]) and np.array_equal(basins, self._target[1])
            self._target, self._front = (heights, basins), self._front if same else 0

    def finish(self) -> None:
        if self._front < _STEPS:
            self.update(_STEPS * _STEP_SECONDS)

    def update(self, seconds: float) -> None:
        if self._front < _STEPS:
            self._front += seconds / _STEP_SECONDS
            heights, basins = self._target
            if self._front < _STEPS:
                reached = heights <= self._front + 1
                heights, basins = np.where(reached, heights, self.heights), np.where(reached, basins, self.basins)
            self.changes += not np.array_equal(basins, self.basins)
            self.heights, self.basins = heights, basins
