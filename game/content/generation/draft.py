"""A floor while it is being furnished: its characters, and the distances that placement is judged by."""

import numpy as np
from numpy.typing import NDArray

from game.content.assets import catalog
from game.content.level import holds, locate, points_where
from game.kernels import Bools, Bytes, Ints
from game.nav import Board, Point, distance_field
from game.nav.field import steps_saved
from game.nav.weighted import FAR, weighted_field
from game.rng import Rng
from game.rules.terrain import DIG_COST


class NoRoomError(Exception):
    """Nothing fits the constraints on this attempt."""


def lots(rng: Rng, count: int) -> NDArray[np.uint32]:
    """Many draws at once, from the raw bit stream: the one part of numpy's generators that never changes."""
    return (np.random.PCG64(rng.below(2**32)).random_raw(count) >> np.uint64(32)).astype(np.uint32)


class FloorDraft:
    def __init__(self, grid: Bytes, rng: Rng) -> None:
        self.grid, self.rng = grid, rng
        self.board = Board(~holds(grid, "#%"))
        around = np.pad(self.board.passable, 1).astype(np.int8)
        self.exits: NDArray[np.int8] = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]

    @property
    def empty(self) -> Bools:
        return holds(self.grid, ".")

    @property
    def dead_ends(self) -> Bools:
        return self.empty & np.equal(self.exits, 1)

    def steps(self, *sources: Point) -> Ints:
        """As creatures walk; FAR where they cannot."""
        field = distance_field(self.board, sources)
        return np.where(field < 0, FAR, field)

    def route(self, source: Point) -> Ints:
        """As explorers go: through cracked walls."""
        return weighted_field(~holds(self.grid, "#[") + holds(self.grid, "%") * (DIG_COST - 1), [source])

    def pick(self, allowed: Bools, *preferences: Bools) -> Point:
        """An empty, allowed tile, which meets each preference in turn where it can."""
        options = allowed & self.empty
        for preferred in preferences:
            if (options & preferred).any():
                options &= preferred
        if not options.any():
            raise NoRoomError
        return self.rng.choice(points_where(options))

    def all_of(self, *keys: str) -> list[Point]:
        return locate(self.grid, "".join(catalog().kinds[key].glyph for key in keys))

    def put(self, key: str, point: Point) -> Point:
        self.draw(catalog().kinds[key].glyph, point)
        return point

    def draw(self, character: str, point: Point) -> None:
        self.grid[point[1], point[0]] = ord(character)

    def nearest_empty(self, point: Point, count: int) -> list[Point]:
        steps = np.where(self.empty, self.steps(point), FAR)
        order = np.argsort(steps, axis=None, kind="stable")[:count].tolist()
        return [(index % steps.shape[1], index // steps.shape[1]) for index in order if steps.flat[index] < FAR]

    def shortcuts(self) -> list[tuple[int, Point]]:
        """(steps saved, wall) for each wall with floor on two opposite sides, in a random order."""
        passable = np.pad(self.board.passable, 1)
        across, down = passable[1:-1, :-2] & passable[1:-1, 2:], passable[:-2, 1:-1] & passable[2:, 1:-1]
        walls = self.rng.shuffled(points_where(holds(self.grid, "#") & (across ^ down) & (self.exits == 2)))
        return [(steps_saved(self.board, self.board.tile(wall)) or 0, wall) for wall in walls]
