"""A maze of cells with thin walls, as micromouse contests build them.

A *cell* is (x, y) from the bottom-left, with y growing north, and arrays of cells are [y, x] in that same frame.
A *point* is a tile of the maze's board, from the top-left like every other board.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.files import InputError
from game.kernels import Bools
from game.nav import Board, Point
from game.nav.board import check_board

Cell = tuple[int, int]

MAX_SIDE = 128  # cells, to generate or to drive; the largest contest maze has 32
COMPASS = ("north", "east", "south", "west")  # directions 0-3, clockwise from up
STEPS: tuple[Cell, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))


def neighbour(cell: Cell, direction: int) -> Cell:
    dx, dy = STEPS[direction]
    return cell[0] + dx, cell[1] + dy


def centre(width: int, height: int) -> tuple[Cell, ...]:
    """The usual goal: the one, two or four cells in the middle."""
    return tuple(sorted({(x, y) for x in ((width - 1) // 2, width // 2) for y in ((height - 1) // 2, height // 2)}))


@dataclass(frozen=True)
class ContestMaze:
    """W x H cells on a board of (2W+1) x (2H+1) tiles, whose posts and border are all wall."""

    board: Board
    start_cell: Cell
    goal_cells: tuple[Cell, ...]

    @classmethod
    def from_board(cls, board: Board, start: Point | None = None, goals: tuple[Point, ...] = ()) -> "ContestMaze":
        """The start defaults to the bottom-left cell and the goal to the centre."""
        check_board(board)
        tiles = board.passable
        if (
            min(board.width, board.height) < 3
            or not board.width % 2 == board.height % 2 == 1
            or not tiles[1::2, 1::2].all()
            or any(part.any() for part in (tiles[::2, ::2], tiles[[0, -1]], tiles[:, [0, -1]]))
        ):
            raise InputError(
                "this board is not a maze of cells: that needs a closed border, floor on every tile whose X and Y "
                "are both odd, and wall where both are even"
            )
        width, height = board.width // 2, board.height // 2

        def cell_at(point: Point) -> Cell:
            point = board.point(board.open_tile(point))
            if not point[0] % 2 == point[1] % 2 == 1:
                raise InputError(f"tile {point[0]},{point[1]} lies between two cells, so it cannot be a start or goal")
            return point[0] // 2, height - 1 - point[1] // 2

        goal_cells = tuple(sorted(set(map(cell_at, goals)))) or centre(width, height)
        return cls(board, (0, 0) if start is None else cell_at(start), goal_cells)

    @classmethod
    def from_walls(cls, walls: Bools) -> "ContestMaze":
        """From bool[y, x, direction], in which neighbours agree and the border is closed."""
        height, width = walls.shape[:2]
        tiles = np.zeros((2 * height + 1, 2 * width + 1), np.bool_)
        tiles[1::2, 1::2] = True
        tiles[2::2, 1::2] = ~walls[..., 0]
        tiles[1::2, 2::2] = ~walls[..., 1]
        return cls.from_board(Board(tiles[::-1]))

    @property
    def width(self) -> int:
        return self.board.width // 2

    @property
    def height(self) -> int:
        return self.board.height // 2

    @property
    def start(self) -> Point:
        return self.point(self.start_cell)

    @property
    def goals(self) -> tuple[Point, ...]:
        return tuple(map(self.point, self.goal_cells))

    def point(self, cell: Cell) -> Point:
        return 2 * cell[0] + 1, 2 * (self.height - 1 - cell[1]) + 1

    @cached_property
    def walls(self) -> Bools:
        """bool[y, x, direction]."""
        solid = ~self.board.passable[::-1]
        return np.stack((solid[2::2, 1::2], solid[1::2, 2::2], solid[:-1:2, 1::2], solid[1::2, :-1:2]), axis=-1)

    def unmarked(self) -> "ContestMaze":
        """The same walls with the usual start and goal, which is all that mms and some formats know."""
        return ContestMaze(self.board, (0, 0), centre(self.width, self.height))
