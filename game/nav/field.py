"""Distance fields: the one breadth-first search that the game, the lab and the mouse share."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.files import InputError
from game.kernels import Bytes, Ints, kernel
from game.nav.board import Board, check_board
from game.nav.cheapest import Floats, cheapest
from game.nav.given import MAX_DISTANCE, range_limit, real, truth
from game.nav.lattice import lattice_field
from game.nav.weighted import small_cost_field

Field = NDArray[Any]  # int32, or float64 where it is eight-way

UNREACHABLE = -1
_MOST_DARING = 100


class EightWayField(np.ndarray[Any, np.dtype[np.float64]]):
    """An array that tells `downhill` to step diagonally. So do its copies, and arithmetic on it."""

    board: Board | None = None  # which prices a diagonal, and tells a wall's corner from a tile that is out of range

    def __array_finalize__(self, source: Any) -> None:
        if self.base is None and self.shape == np.shape(source):  # a copy; a view may be cut or turned
            self.board = getattr(source, "board", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else super().__array_wrap__(array, context)


@kernel(cost=0.5)
def flood(cells: Bytes, stride: int, sources: Ints) -> Ints:
    """Steps from every tile to the nearest source, in the flat layout; -1 where there is no route.

    Each neighbour is written to the queue, and kept only if it was unseen: mazes and caves make that test
    unpredictable, so there is no branch on it. Indices are unsigned to spare numba's check for negative ones.
    """
    unseen = np.copy(cells)
    distances = np.full(len(cells), UNREACHABLE, np.int32)
    # A ring's tiles and the next ring's alternate between the two halves, so the queue stays in cache.
    half = np.uint64(len(cells) + 1)
    queue = np.empty(2 * len(cells) + 2, np.uint32)
    one, row = np.uint64(1), np.uint64(stride)
    start = end = np.uint64(0)
    for source in sources:
        queue[end] = source
        end += np.uint64(unseen[source])
        unseen[source] = 0
    distance = 0
    while start < end:
        tail = half - start
        for slot in range(start, end):
            tile = np.uint64(queue[slot])
            distances[tile] = distance
            north, west, east, south = tile - row, tile - one, tile + one, tile + row
            fresh = unseen[north], unseen[west], unseen[east], unseen[south]
            unseen[north] = unseen[west] = unseen[east] = unseen[south] = 0
            queue[tail] = north
            tail += np.uint64(fresh[0])
            queue[tail] = west
            tail += np.uint64(fresh[1])
            queue[tail] = east
            tail += np.uint64(fresh[2])
            queue[tail] = south
            tail += np.uint64(fresh[3])
        start, end = half - start, tail
        distance += 1
    return distances


def flat_field(board: Board, tiles: Sequence[int], diagonal: bool = False, limit: float = inf) -> Field:
    """The field of some passable tiles, in the board's flat layout, by whichever search is quickest there."""
    if board.rooms and len(tiles) == 1 and limit == inf and (found := lattice_field(board, tiles[0])) is not None:
        return found.astype(np.float64) if diagonal else found
    sources = np.array(tiles, np.int32)
    if not diagonal and board.costs is None and limit == inf:
        return flood(board.cells, board.stride, sources)
    if not diagonal and (found := small_cost_field(board, sources, limit)) is not None:
        return found
    return _narrowed(cheapest(board, sources, diagonal, limit=limit), diagonal)


def _narrowed(lengths: Floats, diagonal: bool) -> Field:
    if lengths.max() > MAX_DISTANCE:
        raise InputError(f"a distance of {lengths.max():,.0f} is past the limit of {MAX_DISTANCE:,}; lower the costs")
    return lengths if diagonal else lengths.astype(np.int32)


def as_grid(board: Board, flat: Field) -> Field:
    """A flat field as users get it."""
    if flat.itemsize == 4:  # int32
        return board.unpad(flat)
    grid = board.unpad(flat).view(EightWayField)
    grid.board = board
    return grid


def distance_field(
    board: Board, sources: Iterable[Sequence[int]], diagonal: bool = False, limit: float | None = None
) -> Field:
    """[y, x] costs of walking out from the nearest (x, y) source; -1 on walls, with no route, and past `limit`.

    It is int32, or float64 with `diagonal`, where a diagonal step costs √2 times as much and cuts no corner. The
    extra is priced by the tile nearer the source, so that the way down is the cheapest way there.
    """
    check_board(board)
    tiles = board.open_tiles(sources, "sources")
    return as_grid(board, flat_field(board, tiles, truth(diagonal, "diagonal"), range_limit(limit)))


def flee_field(board: Board, threats: Iterable[Sequence[int]], diagonal: bool = False, daring: float = 1.2) -> Field:
    """A field that runs down to the refuges: the tiles that no step leads further from the nearest threat.

    Each step by which one refuge is further from the threats than another is worth `daring` steps of walking. Above 1,
    a creature will leave a near dead end for a better refuge, even past the threat. Costs count only against the
    walk there: if they counted as distance from the threats, every bog would be a refuge.
    """
    check_board(board)
    if not 0 <= real(daring, "daring") <= _MOST_DARING:
        raise InputError(f"daring must be from 0 to {_MOST_DARING}, not {daring}")
    diagonal = truth(diagonal, "diagonal")
    bare = board if board.costs is None else Board(board.passable)
    danger = flat_field(bare, board.open_tiles(threats, "threats"), diagonal)
    inner = np.s_[board.stride : -board.stride]
    is_refuge = danger[inner] >= 0
    for step in board.steps:
        is_refuge &= danger[inner] >= danger[board.stride + step :][: len(is_refuge)]
    refuges = np.flatnonzero(is_refuge).astype(np.int32) + np.int32(board.stride)
    starts = float(daring) * (danger.max() - danger[refuges]) + (board.narrow_costs[refuges] - 1.0)
    return as_grid(
        board, _narrowed(cheapest(board, refuges, diagonal, starts if diagonal else starts.round()), diagonal)
    )


def steps_saved(board: Board, wall: int) -> int | None:
    """The most that opening this wall would cut from a walk; None if it would join parts that have no way between."""
    sides = [wall + step for step in board.steps if board.cells[wall + step]]
    walks = [
        int(walk) for place, side in enumerate(sides[:-1]) for walk in flat_field(board, [side])[sides[place + 1 :]]
    ]
    return None if UNREACHABLE in walks else max(walks, default=2) - 2
