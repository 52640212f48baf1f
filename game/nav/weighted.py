"""Four-way distances where tiles differ in cost, and no cost is large."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints, kernel
from game.nav.board import NO_GOAL, Board, Point
from game.nav.given import MAX_DISTANCE

FAR = 100_000_000  # no route; small enough to add a few together
_MOST_BUCKETS = 256  # past this cost, looking into empty buckets takes longer than the search


@kernel(cost=0.8)
def _spread(costs: NDArray[Any], stride: int, sources: Ints, dearest: int, limit: int, goal: int) -> Ints:
    """Dijkstra with a ring of buckets. A step costs what its end tile does, so the first offer to a tile is its best.

    A bucket's unseen neighbours are gathered as in `flood`, with no branch, and then filed.
    tcod's dijkstra2d would do, but never frees its heap: a long game lost megabytes a floor to it.
    """
    u, ring = np.uint64, 1
    while ring < dearest:
        ring = 2 * ring + 1
    one, row = u(1), u(stride)
    lengths, unseen = np.full(len(costs), -1, np.int32), np.empty(len(costs), np.uint8)
    for each in range(len(costs)):
        unseen[each] = costs[each] > 0
    # Tiles in the order found, from place 1. Each bucket is a chain of places that ends with 0.
    found, following = np.empty(len(costs) + 2, np.uint32), np.empty(len(costs) + 2, np.uint32)
    first, tail = np.zeros(ring + 1, np.uint32), one
    for source in sources:
        if lengths[source]:
            found[tail], following[tail], first[0] = source, first[0], tail
            lengths[source] = unseen[source] = 0
            tail += one
    length = furthest = 0
    while length <= min(furthest, limit) and lengths[goal] < 0:
        place, filed = u(first[u(length & ring)]), tail
        first[u(length & ring)] = 0
        while place:
            tile, place = u(found[place]), u(following[place])
            lengths[tile] = length
            north, west, east, south = tile - row, tile - one, tile + one, tile + row
            fresh = unseen[north], unseen[west], unseen[east], unseen[south]
            unseen[north] = unseen[west] = unseen[east] = unseen[south] = 0
            found[tail] = north
            tail += u(fresh[0])
            found[tail] = west
            tail += u(fresh[1])
            found[tail] = east
            tail += u(fresh[2])
            found[tail] = south
            tail += u(fresh[3])
        for new in range(filed, tail):
            offer = length + costs[found[new]]
            following[new], first[u(offer & ring)] = first[u(offer & ring)], new
            furthest = max(furthest, offer)
        length += 1
    return lengths


def small_cost_field(board: Board, sources: Ints, limit: float = np.inf, goal: int = NO_GOAL) -> Ints | None:
    """By tile, as far as the limit or the goal. None if the board's costs are too large for this search."""
    if board.dearest >= _MOST_BUCKETS or board.dearest * len(board.cells) > MAX_DISTANCE:
        return None
    return _spread(board.narrow_costs, board.stride, sources, board.dearest, int(min(limit, MAX_DISTANCE)), goal)


def weighted_field(costs: NDArray[Any], sources: Iterable[Point]) -> Ints:
    """`costs` is [y, x]: a small whole number for stepping onto each tile, or 0 where there is no way through."""
    ringed = np.zeros((costs.shape[0] + 2, costs.shape[1] + 2), np.int32)
    ringed[1:-1, 1:-1] = costs
    stride = ringed.shape[1]
    tiles = np.array([(y + 1) * stride + x + 1 for x, y in sources], np.int32)
    lengths = _spread(ringed.ravel(), stride, tiles, int(ringed.max()), FAR, NO_GOAL)
    lengths[lengths < 0] = FAR
    return lengths.reshape(ringed.shape)[1:-1, 1:-1]
