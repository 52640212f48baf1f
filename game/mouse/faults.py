"""What goes wrong for a program on purpose, the same way every time, to test how it recovers."""

import zlib
from dataclasses import dataclass

from game.files import InputError
from game.mazes.contest import ContestMaze
from game.rng import Rng

_GRAIN = 2**32


@dataclass(frozen=True)
class Faults:
    sensor_errors: float = 0  # the share of wall queries that get the wrong answer
    seed: int = 0
    resets: tuple[int, ...] = ()  # cells driven at which Reset is pressed
    reset_in_goal: bool = False  # it is also pressed whenever a run reaches the goal

    def __post_init__(self) -> None:
        if not 0 <= self.sensor_errors <= 1:
            raise InputError(f"sensor errors are a share from 0 to 1, such as 0.01, not {self.sensor_errors:g}")

    @property
    def reset_words(self) -> str:
        """As `parse_resets` reads them."""
        return ",".join((*map(str, self.resets), *["goal"] * self.reset_in_goal))


NO_FAULTS = Faults()


def parse_resets(text: str) -> tuple[tuple[int, ...], bool]:
    """`resets` and `reset_in_goal`, from the likes of `20,75,goal`."""
    words = set(text.lower().replace(",", " ").split())
    for word in sorted(words - {"goal"}):
        if not word.isdecimal() or len(word) > 9:
            raise InputError(f"a reset comes after a number of cells or at the goal, as in 20,75,goal; not '{word}'")
    return tuple(sorted({int(word) for word in words - {"goal"}})), "goal" in words


class Noise:
    """Says which of a trial's readings go wrong. Each maze has its own draws, wherever it comes in a batch."""

    def __init__(self, faults: Faults, maze: ContestMaze) -> None:
        self.errors = 0
        self._below = round(faults.sensor_errors * _GRAIN)
        self._rng = Rng(faults.seed, "sensors", zlib.crc32(maze.walls.tobytes()))

    def strikes(self) -> bool:
        wrong = self._rng.below(_GRAIN) < self._below
        self.errors += wrong
        return wrong
