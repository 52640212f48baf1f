"""The motion model that times a speed run."""

from dataclasses import dataclass, fields
from math import pi, sqrt

import numpy as np
from numpy.typing import NDArray

from game.files import InputError

Floats = NDArray[np.float64]

LIMITS = 0.001, 1000  # for every figure of the model


@dataclass(frozen=True)
class Motion:
    """A run is made of straights, quarter circles and diagonals; metres and seconds throughout.

    It starts and ends at rest in the middle of a cell, and speeds up and brakes at one rate. A quarter circle, its
    two ends and a right angle between diagonals are taken at `turn_90`; a straight meets a diagonal at `turn_45`.
    """

    cell_size: float = 0.18
    acceleration: float = 8
    top_speed: float = 3.5
    turn_90: float = 0.7
    turn_45: float = 1
    diagonals: bool = True

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is float and not LIMITS[0] <= value <= LIMITS[1]:
                name = field.name.replace("_", " ")
                raise InputError(f"{name} must be from {LIMITS[0]} to {LIMITS[1]}, not {value:g}")

    @property
    def turn_speeds(self) -> tuple[float, float]:
        """The 90 and 45 degree speeds in force.

        Neither is above what half a cell of acceleration gives, so that any turn can follow any other.
        """
        cap = min(self.top_speed, sqrt(self.acceleration * self.cell_size))
        sharp = min(self.turn_90, cap)
        return sharp, max(sharp, min(self.turn_45, cap))

    @property
    def corner_seconds(self) -> float:
        return pi / 4 * self.cell_size / self.turn_speeds[0]

    def sprint_seconds(self, cells: Floats) -> Floats:
        """[entry, exit, i]: the time for a line `cells[i]` long. Speed 0 is rest, 1 is `turn_90`, 2 is `turn_45`."""
        speeds = np.array((0, *self.turn_speeds))
        entry, leaving, metres = speeds[:, None, None], speeds[None, :, None], cells * self.cell_size
        mean_square = (entry**2 + leaving**2) / 2
        peak = np.clip(np.sqrt(self.acceleration * metres + mean_square), 1e-9, self.top_speed)
        cruise = metres - (peak**2 - mean_square) / self.acceleration
        return np.asarray((2 * peak - entry - leaving) / self.acceleration + cruise / peak)


DEFAULT_MOTION = Motion()
