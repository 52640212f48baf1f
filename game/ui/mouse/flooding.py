"""One flood of a mouse's map, done again slowly: a step takes one cell from the queue."""

from typing import NamedTuple

import numpy as np

from game.kernels import Ints
from game.mazes.contest import Cell, neighbour
from game.mouse.wall_map import WallMap


class Moment(NamedTuple):
    taken: Cell | None  # by the latest step
    queued: list[Cell]
    fresh: list[Cell]  # those of the queue that this step numbered


class Flooding:
    def __init__(self, known: WallMap, targets: tuple[Cell, ...]) -> None:
        self.distances = known.flood(targets)
        self.order = list(targets)  # as numbered, which is also as taken
        self._numbered = [len(targets)]  # after each step
        self._places = np.full(self.distances.shape, self.distances.size)
        seen = set(targets)
        for place, cell in enumerate(self.order):
            self._places[cell[1], cell[0]] = place
            beside = [neighbour(cell, way) for way in range(4) if not known.has_wall(cell, way)]
            self.order += (other for other in beside if other not in seen)
            seen.update(beside)
            self._numbered.append(len(self.order))

    def at(self, step: int) -> Moment:
        end = self._numbered[step]
        fresh = self.order[self._numbered[step - 1] if step else 0 : end]
        return Moment(self.order[step - 1] if step else None, self.order[step:end], fresh)

    def numbers(self, step: int) -> Ints:
        """int32[y, x], with -1 where it has not got to."""
        return np.where(self._places < self._numbered[step], self.distances, -1)
