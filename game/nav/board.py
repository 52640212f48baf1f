"""The board: which tiles can be walked on, and the flat layout that kernels read."""

import hashlib
import operator
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.files import InputError
from game.kernels import Bools, Bytes, Ints
from game.nav.given import cost_grid, point_on, truth_grid

Point = tuple[int, int]
Scalar = TypeVar("Scalar", bound=np.generic)

DIRECTIONS: tuple[Point, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))  # north, east, south, west
# The same, then the diagonals, for kernels. Flipping bit 1 of a direction reverses it.
EAST = np.array([0, 1, 0, -1, 1, 1, -1, -1])
SOUTH = np.array([-1, 0, 1, 0, -1, 1, 1, -1])
FIRST_WAY = np.array([(ways & -ways).bit_length() - 1 for ways in range(256)])  # of a set, with a bit for each
NO_GOAL = 0  # a tile in the ring, which no search reaches
MAX_SIDE = 500_001
MAX_TILES = 2**27


def check_size(width: int, height: int) -> None:
    """Refuse a board of this many tiles before anything is allocated for it."""
    if width < 1 or height < 1:
        raise InputError(f"a board needs at least 1x1 tiles, not {width}x{height}")
    if max(width, height) > MAX_SIDE or width * height > MAX_TILES:
        raise InputError(f"{width}x{height} tiles is past the limit of {MAX_TILES:,} tiles and {MAX_SIDE:,} a side")


def _stride(width: int) -> int:
    # Rows near a multiple of 64 apart land in the same few cache sets, which halves a search's speed.
    stride = width + 2
    while stride > 64 and not 12 <= stride % 64 <= 52:
        stride += 1
    return stride


def frozen(array: NDArray[Scalar]) -> NDArray[Scalar]:
    array.flags.writeable = False
    return array


class Board:
    """An immutable grid. Points are (x, y) from the top-left; arrays are [y, x].

    Kernels see it as `cells`: one flat array, 1 where passable, with a ring of wall so that no step needs a bounds
    check. An index into that array is a *tile*; its neighbours are `tile + step` for each of `steps`.

    `costs` is what stepping onto each tile costs, with 0 on walls. It is None where every step costs 1.
    """

    def __init__(self, passable: ArrayLike, costs: ArrayLike | None = None) -> None:
        grid = truth_grid(passable)
        self.height: int = grid.shape[0]
        self.width: int = grid.shape[1]
        self.shape = self.height, self.width
        check_size(self.width, self.height)
        self.stride = _stride(self.width)
        self.steps = (-self.stride, 1, self.stride, -1)  # in the order of DIRECTIONS
        self._within_ring = np.s_[1:-1, 1 : self.width + 1]
        self.cells: Bytes = np.zeros((self.height + 2) * self.stride, np.uint8)
        self.unpad(self.cells.view(np.bool_))[...] = grid
        self.cells.flags.writeable = False
        self.passable: Bools = self.unpad(self.cells.view(np.bool_))
        self.costs: Ints | None = None
        self.dearest = 1
        if costs is not None and (checked := cost_grid(costs, self.passable)).max() > 1:
            self.flat_costs = frozen(self.pad(checked))
            self.costs, self.dearest = self.unpad(self.flat_costs), int(checked.max())

    @cached_property
    def flat_costs(self) -> Ints:
        """The costs by tile, on any board."""
        return frozen(self.cells.astype(np.int32))

    @cached_property
    def narrow_costs(self) -> NDArray[Any]:
        """The same, in a byte each where they fit, since a large search waits on memory."""
        if self.costs is None:
            return self.cells
        return frozen(self.flat_costs.astype(np.uint8)) if self.dearest < 256 else self.flat_costs

    @cached_property
    def rooms(self) -> Point | None:
        """On a lattice, whether its rooms' columns and rows are odd, counting the ring; on any other board, None.

        A lattice has a wall wherever four rooms meet, as most mazes do.
        """
        rows, middle = self.cells.reshape(-1, self.stride), self.height // 4 * 2
        for row in 0, 1:
            if b"\1\1" not in rows[middle + row].tobytes():  # which rules out most boards at a glance
                ever_open = np.bitwise_or.reduce(rows[row::2]).tobytes()
                for column in 0, 1:
                    if 1 not in ever_open[column::2]:
                        return 1 - column, 1 - row
        return None

    @cached_property
    def key(self) -> bytes:
        """A digest of the content: equal boards share it, whichever way they were made."""
        digest = hashlib.sha256(f"{self.width}x{self.height}".encode())
        digest.update(np.packbits(self.cells).data)
        if self.costs is not None:
            digest.update(self.flat_costs.data)
        return digest.digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<Board {self.width}x{self.height}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.passable, self.costs)  # a copy sent to a worker process must be read-only too

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def tile(self, point: Point) -> int:
        return (operator.index(point[1]) + 1) * self.stride + operator.index(point[0]) + 1

    def point(self, tile: int) -> Point:
        row, column = divmod(operator.index(tile), self.stride)
        return column - 1, row - 1

    def points(self, tiles: NDArray[Any]) -> NDArray[np.int32]:
        """Many tiles as (x, y) rows."""
        rows, columns = np.divmod(tiles.astype(np.int32, copy=False), np.int32(self.stride))
        points: NDArray[np.int32] = np.stack((columns - 1, rows - 1), axis=-1)
        return points

    def open_tile(self, point: Sequence[int]) -> int:
        """The tile at a point that a user gave, which must be on the board and passable."""
        x, y = point_on(point, self.shape)
        tile = (y + 1) * self.stride + x + 1
        if not self.cells.item(tile):
            raise InputError(f"tile {x},{y} is a wall")
        return tile

    def open_tiles(self, points: Iterable[Sequence[int]], what: str) -> list[int]:
        try:
            each = iter(points)
        except TypeError:
            raise InputError(f"the {what} are a list of (x, y) tiles, not {points!r}") from None
        return list(map(self.open_tile, each))

    def pad(self, grid: NDArray[Scalar]) -> NDArray[Scalar]:
        """A [y, x] array in the flat layout, with zeros around it."""
        flat = np.zeros((self.height + 2) * self.stride, grid.dtype)
        self.unpad(flat)[...] = grid
        return flat

    def unpad(self, flat: NDArray[Scalar]) -> NDArray[Scalar]:
        """A [y, x] view of an array in the flat layout."""
        return flat.reshape(-1, self.stride)[self._within_ring]


def check_board(board: object) -> None:
    """An array is not taken for one, because half the world's mazes store wall as 1 and the other half floor."""
    if not isinstance(board, Board):
        raise InputError(f"expected a Board, not {type(board).__name__}; make one with Board(grid), true for floor")
