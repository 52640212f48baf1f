"""Distance fields: the one breadth-first search that the game, the lab and the mouse share."""

from collections.abc import Iterable, Sequence

import numpy as np

from game.files import InputError
from game.kernels import Bytes, Ints, kernel
from game.nav.board import Board, check_board
from game.nav.weighted import flat_weighted_field

UNREACHABLE = -1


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


def flat_field(board: Board, tiles: Sequence[int]) -> Ints:
    """The field of some passable tiles, in the board's flat layout."""
    if board.costs is not None:
        return flat_weighted_field(board, np.array(tiles, np.int32))
    return flood(board.cells, board.stride, np.array(tiles, np.int32))


def distance_field(board: Board, sources: Iterable[Sequence[int]]) -> Ints:
    """int32[y, x] steps to the nearest (x, y) source: 0 on a source, -1 on walls and where there is no route."""
    check_board(board)
    if not hasattr(sources, "__iter__"):
        raise InputError(f"the sources are a list of (x, y) tiles, not {sources!r}")
    return board.unpad(flat_field(board, [board.open_tile(source) for source in sources]))


def steps_saved(board: Board, wall: int) -> int | None:
    """The most that opening this wall would cut from a walk; None if it would join parts that have no way between."""
    sides = [wall + step for step in board.steps if board.cells[wall + step]]
    walks = [
        int(walk) for place, side in enumerate(sides[:-1]) for walk in flat_field(board, [side])[sides[place + 1 :]]
    ]
    return None if UNREACHABLE in walks else max(walks, default=2) - 2
