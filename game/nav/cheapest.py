"""The search that takes every case: any costs, four ways or eight, sources with a head start, and a goal or none."""

import heapq
import math
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints, kernel
from game.nav.board import EAST, NO_GOAL, SOUTH, Board

Floats = NDArray[np.float64]
Tiles = NDArray[np.uint32]

SLANT = math.sqrt(2)  # the length of a diagonal step
_CORNER = np.array([np.inf, 0])  # added to a diagonal step that cuts one, and to one that does not
_MOST_BUCKETS = 128
_NEVER = 2**62
_NOISE = 1e-7  # equal routes add up in different orders


@kernel
def least_length(across: int, down: int, diagonal: bool) -> float:
    """Of a route that far, over open ground."""
    across, down = abs(across), abs(down)
    return across + down + ((SLANT - 2) * min(across, down) if diagonal else 0.0)


@kernel(inline=True)
def _offer_around(
    costs: NDArray[Any], stride: int, diagonal: bool, inward: bool, lengths: Floats, batch: Tiles, found: Tiles
) -> int:
    """Lower the neighbours of each tile in a batch. Those that fell go in `found`, with no branch; returns how many.

    A field is walked `inward`, so there a diagonal's extra length is priced by the tile nearer the source.
    """
    u, count = np.uint64, 0
    theirs, ours = (1.0, SLANT - 1) if inward else (SLANT, 0.0)
    for tile in batch:
        here = lengths[tile]
        for way in range(4):
            near = u(tile + EAST[way] + SOUTH[way] * stride)
            offer, held = here + costs[near], lengths[near]
            lengths[near], found[u(count)] = min(offer, held), near
            count += offer < held - _NOISE
        if diagonal:
            for way in range(4, 8):
                near = u(tile + EAST[way] + SOUTH[way] * stride)
                clear = min(costs[u(tile + EAST[way])], costs[u(tile + SOUTH[way] * stride)], 1)
                offer, held = here + (theirs * costs[near] + ours * costs[tile]) + _CORNER[u(clear)], lengths[near]
                lengths[near], found[u(count)] = min(offer, held), near
                count += offer < held - _NOISE
    return count


@kernel(cost=3)
def _search(
    costs: NDArray[Any], stride: int, diagonal: bool, sources: Ints, starts: Floats, limit: float, goal: int, ring: int
) -> Floats:
    """Dijkstra, or A* with a goal, on a ring of buckets one step wide. What does not fit there waits on a heap.

    A bucket's tiles come in any order. Dijkstra does not mind, as no step is shorter than 1, and A* takes a tile again
    if it finds a better way to it. While it works a wall holds -1, which no offer beats, and an unseen tile infinity.
    """
    u, lengths, waits = np.uint64, np.empty(len(costs), np.float64), np.zeros(len(costs), np.uint8)
    for each in range(len(costs)):
        lengths[each] = np.inf if costs[each] else -1.0
    room = 8 * int(math.sqrt(len(costs))) + 17
    buckets, sizes = np.empty((ring + 1, room), np.uint32), np.zeros(ring + 1, np.int64)
    batch, found = np.empty(room + 1, np.uint32), np.empty(8 * room + 1, np.uint32)
    far, goal_x, goal_y = [(_NEVER, 0)], goal % stride, goal // stride
    for place in range(len(sources)):
        lengths[sources[place]], waits[sources[place]] = starts[place], 1
        heapq.heappush(far, (int(starts[place]), int(np.int64(sources[place]))))
    soonest, level, last_level = far[0][0], 0, -1
    while level <= last_level or soonest != _NEVER:
        if level > last_level:
            level = soonest
        if level > limit or (goal and level >= lengths[goal] - _NOISE):
            break
        bucket, size = u(level & ring), 0
        while soonest <= level and sizes[bucket] < room:
            buckets[bucket, sizes[bucket]] = heapq.heappop(far)[1]
            sizes[bucket] += 1
            soonest = far[0][0]
        for place in range(sizes[bucket]):
            tile = batch[u(size)] = buckets[bucket, place]
            size += waits[tile]
            waits[tile] = 0
        sizes[bucket] = left_over = 0
        for place in range(
            _offer_around(costs, stride, diagonal, goal == NO_GOAL, lengths, batch[:size], found) if size else 0
        ):
            tile = found[place]
            rank, waits[tile] = max(level, _rank(lengths[tile], tile, stride, goal_x, goal_y, diagonal)), 1
            into = u(rank & ring)
            if rank > level + ring or sizes[into] == room:
                found[left_over] = tile
                left_over += 1
            else:
                buckets[into, u(sizes[into])] = tile
                sizes[into] += 1
                last_level = max(last_level, rank)
        for place in range(left_over):
            tile = found[place]
            rank = max(level, _rank(lengths[tile], tile, stride, goal_x, goal_y, diagonal))
            heapq.heappush(far, (rank, int(np.int64(tile))))
            soonest = min(soonest, rank)
        if not sizes[bucket] and soonest > level:
            level += 1
    for each in range(0 if goal else len(costs)):
        lengths[each] = lengths[each] if lengths[each] <= limit + _NOISE else -1.0
    return lengths


@kernel
def _rank(length: float, tile: int, stride: int, goal_x: int, goal_y: int, diagonal: bool) -> int:
    if not goal_y:
        return int(length)
    y = int(np.int64(np.uint32(tile) // np.uint32(stride)))
    return int(length + least_length(tile - y * stride - goal_x, y - goal_y, diagonal))


def cheapest(
    board: Board,
    sources: Ints,
    diagonal: bool,
    starts: Floats | None = None,
    limit: float = np.inf,
    goal: int = NO_GOAL,
) -> Floats:
    """Lengths by tile, or -1. With a goal, only those on its route are sure to be least; the unseen are infinite."""
    starts, limit = np.zeros(len(sources)) if starts is None else starts, float(min(limit, sys.float_info.max))
    ring = min(2 ** int(SLANT * board.dearest + 3).bit_length(), _MOST_BUCKETS) - 1
    return _search(board.narrow_costs, board.stride, diagonal, sources, starts, limit, goal, ring)
