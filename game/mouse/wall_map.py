"""What a mouse knows of the walls, and the floods over that knowledge."""

from collections.abc import Iterable

import numpy as np

from game.kernels import Bytes, Ints
from game.mazes.contest import Cell, ContestMaze, neighbour
from game.nav.field import flood

WALL = (8, 4, 2, 1)  # up, right, down, left
CHECKED = (128, 64, 32, 16)
ALL_CHECKED = sum(CHECKED)  # no byte with an unchecked side is as high

Reading = tuple[Cell, int, bool]  # cell, direction, whether there is a wall


class WallMap:
    """One byte a cell in `cells[y, x]`: four wall bits, and four bits above them for the sides that were checked.

    The game's flood runs on tiles, so the same knowledge is kept as two flat boards of (2W+1) x (2H+1) tiles:
    `hopeful` takes an unchecked side as open, and `certain` takes it as a wall.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = 2 * width + 1
        self.steps = (self.stride, 1, -self.stride, -1)  # from a cell's tile to its sides, by direction
        self.readings: list[Reading] = []  # in order, so that any earlier state of the map can be rebuilt
        self._bytes = bytearray(width * height)  # far quicker than numpy for one cell at a time
        self.cells: Bytes = np.frombuffer(self._bytes, np.uint8).reshape(height, width)
        for direction, border in enumerate((self.cells[-1], self.cells[:, -1], self.cells[0], self.cells[:, 0])):
            border |= WALL[direction] | CHECKED[direction]
        tiles = np.zeros((2 * height + 1, self.stride), np.uint8)
        tiles[1::2, 1::2] = 1
        self.certain: Bytes = tiles.flatten()
        tiles[1::2, 1:-1] = tiles[1:-1, 1::2] = 1
        self.hopeful: Bytes = tiles.flatten()
        self._floods: dict[bool, dict[tuple[Cell, ...], Ints]] = {False: {}, True: {}}

    @classmethod
    def whole(cls, maze: ContestMaze) -> "WallMap":
        """With every side known."""
        known = cls(maze.width, maze.height)
        known.cells[:] = maze.walls @ WALL + ALL_CHECKED
        known.hopeful[:] = known.certain[:] = maze.board.passable[::-1].ravel()
        return known

    def as_it_was(self, readings: int, reuse: "WallMap | None" = None) -> "WallMap":
        """After so many readings. An earlier answer, if it is not past that, is brought up to date in place."""
        known = reuse if reuse and len(reuse.readings) <= readings else WallMap(self.width, self.height)
        for reading in self.readings[len(known.readings) : readings]:
            known.record(*reading)
        return known

    def tile(self, cell: Cell) -> int:
        return (2 * cell[1] + 1) * self.stride + 2 * cell[0] + 1

    def tiles(self, cells: Iterable[Cell]) -> Ints:
        return np.array([self.tile(cell) for cell in cells], np.int32)

    def is_checked(self, cell: Cell, direction: int) -> bool:
        return bool(self._bytes[cell[1] * self.width + cell[0]] & CHECKED[direction])

    def has_wall(self, cell: Cell, direction: int) -> bool:
        return bool(self._bytes[cell[1] * self.width + cell[0]] & WALL[direction])

    def record(self, cell: Cell, direction: int, wall: bool) -> None:
        """Note a side of a cell, and the same side in its neighbour. The first reading stands."""
        if self.is_checked(cell, direction):
            return
        for (x, y), side in (cell, direction), (neighbour(cell, direction), (direction + 2) % 4):
            self._bytes[y * self.width + x] |= CHECKED[side] | WALL[side] * wall
        edge = self.tile(cell) + self.steps[direction]
        self.hopeful[edge] = self.certain[edge] = not wall
        self._floods[not wall].clear()  # a wall changes only the hopeful board, and an opening only the certain one
        self.readings.append((cell, direction, wall))

    def tile_flood(self, targets: tuple[Cell, ...], *, certain: bool = False) -> Ints:
        """Half cells from each tile to the nearest target, or -1. Kept until a reading changes it."""
        kept = self._floods[certain]
        if targets not in kept:
            if len(kept) > 4:
                kept.clear()
            kept[targets] = flood(self.certain if certain else self.hopeful, self.stride, self.tiles(targets))
        return kept[targets]

    def flood(self, targets: tuple[Cell, ...], *, certain: bool = False) -> Ints:
        """int32[y, x] cells to the nearest target, or -1. Unchecked sides count as open unless `certain`."""
        return self.tile_flood(targets, certain=certain).reshape(-1, self.stride)[1::2, 1::2] // 2

    def distance(self, cell: Cell, targets: tuple[Cell, ...], *, certain: bool = False) -> int | None:
        half_cells = self.tile_flood(targets, certain=certain).item(self.tile(cell))
        return half_cells // 2 if half_cells >= 0 else None

    def proven_length(self, start: Cell, goals: tuple[Cell, ...]) -> int | None:
        """The shortest route's length, once no unchecked side could make a shorter one."""
        length = self.distance(start, goals, certain=True)
        return length if length is not None and length == self.distance(start, goals) else None

    def downhill(self, cell: Cell, targets: tuple[Cell, ...], *, certain: bool = False) -> list[int]:
        """The directions, clockwise from up, that lead to a lower neighbour."""
        distances, tile = self.tile_flood(targets, certain=certain), self.tile(cell)
        here = distances.item(tile)
        return [direction for direction, step in enumerate(self.steps) if 0 <= distances.item(tile + step) < here]
