"""The motion model that times a speed run."""

from dataclasses import dataclass, fields, replace
from math import pi, sqrt

import numpy as np
from numpy.typing import NDArray

from game.files import InputError
from game.mazes.contest import ContestMaze

Floats = NDArray[np.float64]

LIMITS = 0.001, 1000  # for every figure of the model
CLASSIC_CELL, HALF_SIZE_CELL = 0.18, 0.09
CLASSIC_SIDE = 16  # cells; no classic contest has more


@dataclass(frozen=True)
class Motion:
    """A run is made of straights, quarter circles and diagonals; metres and seconds throughout.

    It starts and ends at rest in the middle of a cell, and speeds up and brakes at one rate. A quarter circle, its
    two ends and a right angle between diagonals are taken at `turn_90`; a straight meets a diagonal at `turn_45`.
    """

    cell_size: float | None = None  # None leaves it to the maze
    acceleration: float = 8
    top_speed: float = 3.5
    turn_90: float = 0.7
    turn_45: float = 1
    diagonals: bool = True

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is not bool and value is not None and not LIMITS[0] <= value <= LIMITS[1]:
                name = field.name.replace("_", " ")
                raise InputError(f"{name} must be from {LIMITS[0]} to {LIMITS[1]}, not {value:g}")

    def in_maze(self, maze: ContestMaze, *, half_size: bool = False) -> "Motion":
        """With a cell size. A maze is half-size if it is said to be, or is too large to be classic."""
        is_half = half_size or max(maze.width, maze.height) > CLASSIC_SIDE
        return replace(self, cell_size=self.cell_size or (HALF_SIZE_CELL if is_half else CLASSIC_CELL))

    @property
    def cell_metres(self) -> float:
        return self.cell_size or CLASSIC_CELL

    @property
    def turn_speeds(self) -> tuple[float, float]:
        """The 90 and 45 degree speeds in force.

        Neither is above what half a cell of acceleration gives, so that any turn can follow any other.
        """
        cap = min(self.top_speed, sqrt(self.acceleration * self.cell_metres))
        sharp = min(self.turn_90, cap)
        return sharp, max(sharp, min(self.turn_45, cap))

    @property
    def turn_notes(self) -> list[str]:
        """A sentence for each turn that is not taken at the speed asked for."""
        notes = []
        for angle, asked, taken in zip((90, 45), (self.turn_90, self.turn_45), self.turn_speeds, strict=True):
            if taken > asked:
                limit = "no slower than 90° turns"
            elif taken == self.top_speed:
                limit = "the top speed"
            else:
                limit = f"the most that {self.acceleration:g} m/s² gives in half a {self.cell_metres:g} m cell"
            if taken != asked:
                notes.append(f"{angle}° turns are taken at {taken:.3g} m/s, not {asked:g}: {limit}.")
        return notes

    @property
    def corner_seconds(self) -> float:
        return pi / 4 * self.cell_metres / self.turn_speeds[0]

    def sprint_seconds(self, cells: Floats) -> Floats:
        """[entry, exit, i]: the time for a line `cells[i]` long. Speed 0 is rest, 1 is `turn_90`, 2 is `turn_45`."""
        speeds = np.array((0, *self.turn_speeds))
        entry, leaving, metres = speeds[:, None, None], speeds[None, :, None], cells * self.cell_metres
        mean_square = (entry**2 + leaving**2) / 2
        peak = np.clip(np.sqrt(self.acceleration * metres + mean_square), 1e-9, self.top_speed)
        cruise = metres - (peak**2 - mean_square) / self.acceleration
        return np.asarray((2 * peak - entry - leaving) / self.acceleration + cruise / peak)


DEFAULT_MOTION = Motion()
