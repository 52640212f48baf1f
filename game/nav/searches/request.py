"""What every search is given, what it gives back, and the map of arrivals from which its route is read.

A search works on its own copy of the board's cells, called `came`. It replaces UNSEEN with ARRIVED plus the direction
of the step that reached the tile, so one byte a tile is both the visited set and the way back.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.files import InputError
from game.kernels import Bytes, Ints, kernel
from game.nav.board import EAST, SOUTH, Board
from game.nav.given import real, whole
from game.nav.trace import NO_TAPE, Tape

UNSEEN, ARRIVED, CLOSED = 1, 8, 16  # CLOSED is added once a tile has been expanded
MAX_WEIGHT = 5


@dataclass(frozen=True)
class Evolution:
    """The genetic solver's settings."""

    population: int = 50
    generations: int = 5000
    effort: int = 500  # millions of steps walked, after which it gives up whatever the generation
    patience: int = 12  # generations that it goes on for without finding a shorter route
    tournament: int = 8  # walkers that compete to be each parent
    crossover: float = 0.8  # the share of children with two parents
    mutation: float = 0.9  # the share of children that are mutated
    novelty: float = 0.9  # in fitness, the weight of a rare end point against one near the goal

    def __post_init__(self) -> None:
        for name, (low, high) in EVOLUTION_LIMITS.items():
            value = (real if high == 1 else whole)(getattr(self, name), name)
            object.__setattr__(self, name, value)
            if not low <= value <= high:
                raise InputError(f"{name} must be from {low:,} to {high:,}, not {value}")


EVOLUTION_LIMITS = {
    "population": (2, 2000),
    "generations": (1, 100_000),
    "effort": (1, 100_000),
    "patience": (0, 1000),
    "tournament": (1, 50),
    "crossover": (0, 1),
    "mutation": (0, 1),
    "novelty": (0, 1),
}


@dataclass(frozen=True)
class Options:
    diagonal: bool = False  # eight neighbours, at cost 1 and sqrt(2), with no corner cutting
    heuristic: str | None = None  # None is Manhattan, or octile with diagonals
    seed: int = 0
    evolution: Evolution = field(default_factory=Evolution)
    weight: float = 1.0  # A* multiplies its guess by this; above 1 it is quicker, and may miss the cheapest route

    def __post_init__(self) -> None:
        object.__setattr__(self, "weight", real(self.weight, "weight"))
        if not 0 <= self.weight <= MAX_WEIGHT:
            raise InputError(f"weight must be from 0 to {MAX_WEIGHT}, not {self.weight:g}")


class SearchRequest(NamedTuple):
    board: Board
    start: int
    goal: int
    options: Options
    tape: Tape = NO_TAPE
    on_generation: Callable[[], object] | None = None  # for progress; it may raise to cancel


def memory_for(remembered: int, waiting: int = 0) -> int:
    """Bytes, at one price for every solver, so that the figure tells of the method and not of how it packs its data."""
    return 8 * (remembered + waiting)


class SearchResult(NamedTuple):
    path: Ints | None
    expanded: int
    peak_bytes: int  # the records of the tiles that it touched, and its queue or stack at its fullest
    fitness: tuple[tuple[float, float], ...] = ()  # the best and the mean of each generation


@kernel
def way_back(came: Bytes, stride: int, start: int, end: int, most_steps: int) -> Ints:
    """(x, y) rows from `start` to `end`."""
    points = np.empty((most_steps + 1, 2), np.int32)
    tile, x, y, row = end, end % stride - 1, end // stride - 1, most_steps
    points[row, 0], points[row, 1] = x, y
    steps = np.empty(8, np.int64)  # each step waits for the one before, so none should wait for a multiplication
    for way in range(8):
        steps[way] = EAST[way] + SOUTH[way] * stride
    while tile != start:
        way = came[np.uint64(tile)] & np.uint8(7)
        x, y, row = x - EAST[way], y - SOUTH[way], row - 1
        tile -= steps[way]
        points[np.uint64(row), 0], points[np.uint64(row), 1] = x, y
    return np.copy(points[row:]) if row else points


def route(request: SearchRequest, came: Bytes, most_steps: int) -> Ints | None:
    """The way to the goal, if the search arrived there."""
    if came[request.goal] < ARRIVED:
        return None
    return way_back(came, request.board.stride, request.start, request.goal, most_steps)
