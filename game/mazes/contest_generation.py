"""Contest-style mazes: a walled goal in the centre, several routes to it, and long straights and staircases.

They keep the contest's building rules: the start cell has three walls, and every post outside the goal has a wall.
"""

from collections.abc import Iterator

import numpy as np

from game.files import InputError
from game.mazes.contest import MAX_SIDE, Cell, ContestMaze, centre, neighbour
from game.nav.given import whole
from game.rng import Rng, fresh_seed

MIN_SIDE = 5
_CELLS_FOR_EACH_LOOP = 16
_LONGEST_RUN = 6

Side = tuple[Cell, int]  # a cell and a direction


def generate_contest(width: int = 16, height: int = 16, seed: int | None = None) -> ContestMaze:
    width, height = whole(width, "the width"), whole(height, "the height")
    if not (min(width, height) >= MIN_SIDE and max(width, height) <= MAX_SIDE):
        raise InputError(f"a contest maze is {MIN_SIDE} to {MAX_SIDE} cells a side, not {width}x{height}")
    rng = Rng(fresh_seed() if seed is None else seed, "contest")
    while True:  # few layouts fail
        site = _Site(width, height, rng)
        site.carve()
        site.open_goal()
        if site.add_loops():
            return ContestMaze.from_walls(site.walls)


class _Site:
    def __init__(self, width: int, height: int, rng: Rng) -> None:
        self.width, self.height, self.rng = width, height, rng
        self.walls = np.ones((height, width, 4), np.bool_)
        self.goals = centre(width, height)
        self.outside = {(x, y) for x in range(width) for y in range(height)} - {(0, 0), *self.goals}
        self.parent: dict[Cell, Cell] = {}  # toward the start, in the maze as first carved
        self.depth = {(0, 1): 0}
        self.entrance: Cell = (0, 1)  # the cell just outside the goal

    def remove(self, cell: Cell, direction: int) -> None:
        for (x, y), side in (cell, direction), (neighbour(cell, direction), (direction + 2) % 4):
            self.walls[y, x, side] = False

    def carve(self) -> None:
        """A spanning tree of everything but the goal, dug in straights and staircases."""
        self.remove((0, 0), 0)
        stack: list[Cell] = [(0, 1)]
        while stack:
            ways = [way for way in range(4) if self._is_fresh(neighbour(stack[-1], way))]
            if not ways:
                stack.pop()
                continue
            first = self.rng.choice(ways)
            second = (first + self.rng.choice((0, 0, 1, 3))) % 4
            for step in range(self.rng.between(1, _LONGEST_RUN)):
                cell, way = stack[-1], second if step % 2 else first
                ahead = neighbour(cell, way)
                if not self._is_fresh(ahead):
                    break
                self.remove(cell, way)
                self.parent[ahead], self.depth[ahead] = cell, self.depth[cell] + 1
                stack.append(ahead)

    def _is_fresh(self, cell: Cell) -> bool:
        return cell in self.outside and cell not in self.depth

    def open_goal(self) -> None:
        """One room, with one door: the one farthest from the start."""
        sides = [(cell, way) for cell in self.goals for way in range(4)]
        for side in sides:
            if neighbour(*side) in self.goals:
                self.remove(*side)
        door = max(sides, key=lambda side: self.depth.get(neighbour(*side), -1))
        self.remove(*door)
        self.entrance = neighbour(*door)

    def add_loops(self) -> bool:
        """Knock through walls, so that routes part and meet again. True if one of them is another way to the goal."""
        route = set(self._way_home(self.entrance))
        joins: dict[Cell, int] = {}  # how far along that route each cell's branch leaves it
        for cell, depth in self.depth.items():  # parents come first
            joins[cell] = depth if cell in route else joins[self.parent[cell]]
        inner = [(cell, way) for cell in sorted(self.outside) for way in (0, 1) if neighbour(cell, way) in self.outside]
        wanted, bypasses = max(2, self.width * self.height // _CELLS_FOR_EACH_LOOP), 0
        for cell, way in self.rng.shuffled(inner):
            other = neighbour(cell, way)
            gap = abs(self.depth[cell] - self.depth[other])
            # A shortcut across most of the maze would leave one obvious route and a short one.
            if wanted and 3 <= gap <= max(8, len(route) // 3) and self._leaves_posts_walled(cell, way):
                self.remove(cell, way)
                wanted, bypasses = wanted - 1, bypasses + (joins[cell] != joins[other])
        return bypasses >= 2

    def _way_home(self, cell: Cell) -> Iterator[Cell]:
        yield cell
        while cell in self.parent:
            cell = self.parent[cell]
            yield cell

    def _leaves_posts_walled(self, cell: Cell, way: int) -> bool:
        """Whether the posts at both ends of this wall have another."""
        return all(self._post_is_held(cell, way, (way + turn) % 4) for turn in (1, 3))

    def _post_is_held(self, cell: Cell, way: int, across: int) -> bool:
        others: tuple[Side, ...] = (cell, across), (neighbour(cell, way), across), (neighbour(cell, across), way)
        return any(self.walls[y, x, side] for (x, y), side in others)  # at the border, the first is already true
