"""A shortest route, by whichever search is quickest on that ground."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, Ints, kernel
from game.nav.board import EAST, FIRST_WAY, SOUTH, Board, check_board
from game.nav.cheapest import SLANT, cheapest
from game.nav.given import truth
from game.nav.jumps import can_slant, jump_route
from game.nav.lattice import lattice_field, lattice_route
from game.nav.searches.blind import bidirectional
from game.nav.searches.request import Options, SearchRequest
from game.nav.two_stacks import straight_route
from game.nav.weighted import small_cost_field

_STRAIGHT = Options()


def shortest_path(board: Board, start: Sequence[int], goal: Sequence[int], diagonal: bool = False) -> Ints | None:
    """The cheapest route as (x, y) rows from start to goal, or None where there is none."""
    check_board(board)
    first, last, diagonal = board.open_tile(start), board.open_tile(goal), truth(diagonal, "diagonal")
    if first == last:
        return np.array([board.point(first)], np.int32)
    if board.costs is not None:
        return _cheapest_route(board, first, last, diagonal)
    if board.rooms:  # where every diagonal would cut a corner
        path = lattice_route(board.cells, board.stride, *board.rooms, first, last)
    elif diagonal:
        path = jump_route(board, first, last)
    else:
        path, gave_up = straight_route(board.cells, board.stride, first, last)
        if gave_up:  # its guess saves few tiles there, and breadth-first search costs about half as much for each
            return bidirectional(SearchRequest(board, first, last, _STRAIGHT)).path
    return path if len(path) else None


def _cheapest_route(board: Board, start: int, goal: int, diagonal: bool) -> Ints | None:
    lengths: NDArray[Any] | None = lattice_field(board, start)
    sources, diagonal = np.array([start], np.int32), diagonal and not board.rooms
    if lengths is None and not diagonal:
        lengths = small_cost_field(board, sources, goal=goal)
    if lengths is None:
        lengths = cheapest(board, sources, diagonal, goal=goal)
    if not 0 <= lengths.item(goal) < np.inf:
        return None
    return _read_route(lengths, board.cells, board.narrow_costs, board.stride, goal, diagonal)


@kernel
def _read_route(
    lengths: NDArray[Any], cells: Bytes, costs: NDArray[Any], stride: int, goal: int, diagonal: bool
) -> Ints:
    """From the tile whose length is 0 to the goal."""
    u, row = np.uint64, min(int(lengths[goal]), len(cells))
    points = np.empty((row + 1, 2), np.int32)
    tile, x, y = goal, goal % stride - 1, goal // stride - 1
    points[row, 0], points[row, 1] = x, y
    while lengths[u(tile)]:
        here, cost, ways = lengths[u(tile)], costs[u(tile)], 0
        for way in range(4):
            before = lengths[u(tile + EAST[way] + SOUTH[way] * stride)]
            ways |= ((before >= 0) & (before + cost <= here)) << way
        for way in range(4, 8 if diagonal else 4):
            clear = can_slant(cells, tile, EAST[way], SOUTH[way] * stride)
            ways |= (clear & (lengths[u(tile + EAST[way] + SOUTH[way] * stride)] + SLANT * cost <= here)) << way
        best = u(FIRST_WAY[u(ways)])
        tile, x, y, row = tile + EAST[best] + SOUTH[best] * stride, x + EAST[best], y + SOUTH[best], row - 1
        points[u(row), 0], points[u(row), 1] = x, y
    return np.copy(points[row:])
