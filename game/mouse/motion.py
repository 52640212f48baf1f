"""The motion model: how quickly a mouse takes each straight, diagonal and turn."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from math import pi, sqrt

from game.files import InputError
from game.mazes.contest import ContestMaze

LIMITS = 0.001, 1000  # for every figure of the model
CLASSIC_CELL, HALF_SIZE_CELL = 0.18, 0.09
CLASSIC_SIDE = 16  # cells; no classic contest has more

# Builders name a turn by what it leaves and joins, Straight or Diagonal, and by its angle. Each is here with the
# quarter circles that it is made of, one to a cell. One with none happens at the middle of a cell's edge.
TURNS = {"SS90": 1, "SS180": 2, "SD45": 0, "SD135": 1, "DS45": 0, "DS135": 1, "DD90": 0}


@dataclass(frozen=True)
class Motion:
    """Metres and seconds throughout. A mouse speeds up and brakes at one rate, and holds its speed through a turn."""

    cell_size: float | None = None  # None leaves it to the maze
    acceleration: float = 8
    top_speed: float = 3.5
    turn_90: float = 0.7  # for every turn but SD45 and DS45
    turn_45: float = 1
    diagonals: bool = True
    search_speed: float = 0.5  # through a cell in which it reads a wall for the first time
    turns: tuple[tuple[str, float], ...] = ()  # named turns with speeds of their own

    def __post_init__(self) -> None:
        figures = {field.name.replace("_", " "): getattr(self, field.name) for field in fields(self)}
        del figures["diagonals"], figures["turns"]
        for name, _ in self.turns:
            if name not in TURNS:
                raise InputError(f"unknown turn '{name}'; choose from {', '.join(TURNS)}")
        for name, value in (*figures.items(), *self.turns):
            if value is not None and not LIMITS[0] <= value <= LIMITS[1]:
                raise InputError(f"{name} must be from {LIMITS[0]} to {LIMITS[1]}, not {value:g}")

    def with_turn(self, name: str, speed: float) -> "Motion":
        return replace(self, turns=tuple(sorted((dict(self.turns) | {name: speed}).items())))

    def in_maze(self, maze: ContestMaze, *, half_size: bool = False) -> "Motion":
        """With a cell size. A maze is half-size if it is said to be, or is too large to be classic."""
        is_half = half_size or max(maze.width, maze.height) > CLASSIC_SIDE
        return replace(self, cell_size=self.cell_size or (HALF_SIZE_CELL if is_half else CLASSIC_CELL))

    @property
    def cell_metres(self) -> float:
        return self.cell_size or CLASSIC_CELL

    @property
    def _turn_cap(self) -> float:
        """What half a cell of acceleration gives, so that the shortest straight joins any two turns."""
        return min(self.top_speed, sqrt(self.acceleration * self.cell_metres))

    @property
    def turn_speeds(self) -> tuple[float, float]:
        """`turn_90` and `turn_45` as they are in force."""
        sharp = min(self.turn_90, self._turn_cap)
        return sharp, max(sharp, min(self.turn_45, self._turn_cap))

    @cached_property
    def speeds(self) -> dict[str, float]:
        """The speed in force for each of `TURNS`."""
        usual = {name: self.turn_speeds[name.endswith("45")] for name in TURNS}
        return usual | {name: min(speed, self._turn_cap) for name, speed in self.turns}

    @property
    def turn_notes(self) -> list[str]:
        """A sentence for each turn that is not taken at the speed asked for."""
        notes = []
        for name, asked, taken in (
            *zip(("90°", "45°"), (self.turn_90, self.turn_45), self.turn_speeds, strict=True),
            *((name, speed, self.speeds[name]) for name, speed in self.turns),
        ):
            if taken > asked:
                limit = "no slower than 90° turns"
            elif taken == self.top_speed:
                limit = "the top speed"
            else:
                limit = f"the most that {self.acceleration:g} m/s² gives in half a {self.cell_metres:g} m cell"
            if taken != asked:
                notes.append(f"{name} turns are taken at {taken:.3g} m/s, not {asked:g}: {limit}.")
        return notes

    @property
    def arc_metres(self) -> float:
        """A quarter circle from one edge of a cell to the next."""
        return pi / 4 * self.cell_metres

    @property
    def pivot_seconds(self) -> float:
        """A right angle on the spot takes as long as an SS90, so that stopping to turn never gains."""
        return self.arc_metres / self.speeds["SS90"]

    @cached_property
    def slowest_cell_seconds(self) -> float:
        """No cell takes longer than this, even with a stop and an about-turn in it."""
        slowest = min(self.search_speed, *self.speeds.values())
        return self.cell_metres / slowest + slowest / self.acceleration + 2 * self.pivot_seconds

    def line_seconds(self, metres: float, entry: float, leaving: float, top: float) -> float:
        """Flat out, between two speeds that the line is long enough to join."""
        mean_square = (entry * entry + leaving * leaving) / 2
        peak = min(top, sqrt(self.acceleration * metres + mean_square))
        cruise = metres - (peak * peak - mean_square) / self.acceleration
        return (2 * peak - entry - leaving) / self.acceleration + cruise / peak


DEFAULT_MOTION = Motion()
