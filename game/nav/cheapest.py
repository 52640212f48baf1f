"""The search that takes every case: any costs, four ways or eight, sources with a head start, and a goal or none."""

import heapq
import math
import sys

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints, kernel
from game.nav.board import EAST, SOUTH, Board

Floats = NDArray[np.float64]

SLANT = math.sqrt(2)  # the length of a diagonal step
NO_GOAL = 0
_RING = 255
_NOISE = 1e-7  # equal routes add up in different orders


@kernel
def doubled(table: Ints) -> Ints:
    larger = np.zeros((2 * len(table), table.shape[1]), np.int32)
    for row in range(len(table)):
        for column in range(table.shape[1]):
            larger[row, column] = table[row, column]
    return larger


@kernel
def least_length(across: int, down: int, diagonal: bool) -> float:
    """Of a route that far, over open ground."""
    across, down = abs(across), abs(down)
    return across + down + ((SLANT - 2) * min(across, down) if diagonal else 0.0)


@kernel(cost=3)
def _search(costs: Ints, stride: int, diagonal: bool, sources: Ints, starts: Floats, limit: float, goal: int) -> Floats:
    """Dijkstra, or A* with a goal, on a ring of buckets one step wide. What is beyond the ring waits on a heap.

    A bucket's tiles come in any order. Dijkstra does not mind, as no step is shorter than 1, and A* takes a tile again
    if it finds a better way to it. While it works a wall holds -1, which no offer beats, and an unseen tile infinity.
    """
    u, lengths, waits = np.uint64, np.empty(len(costs), np.float64), np.zeros(len(costs), np.uint8)
    for tile in range(len(costs)):
        lengths[tile] = np.inf if costs[tile] else -1.0
    entries = np.empty((len(costs) + 16, 2), np.int32)  # (tile, the next in its bucket), from row 1
    first, used, level, last_level = np.zeros(_RING + 1, np.int32), 1, 0, -1
    far, better = [(1 << 62, 0)], np.empty(9, np.int64)
    for place in range(len(sources)):
        lengths[sources[place]], waits[sources[place]] = starts[place], 1
        heapq.heappush(far, (int(starts[place]), int(np.int64(sources[place]))))
    while last_level >= level or len(far) > 1:
        if last_level < level:
            level = far[0][0]
        if level > limit or (goal and level >= lengths[goal] - _NOISE):
            break
        while first[level & _RING] or far[0][0] <= level:
            entry = first[level & _RING]
            if entry:
                tile, first[level & _RING] = int(np.int64(entries[u(entry), 0])), entries[u(entry), 1]
            else:
                tile = heapq.heappop(far)[1]
            if not waits[u(tile)]:
                continue
            waits[u(tile)], here, count = 0, lengths[u(tile)], 0
            for way in range(4):
                near = u(tile + EAST[way] + SOUTH[way] * stride)
                better[u(count)] = way
                count += here + costs[near] + _NOISE < lengths[near]
            for way in range(4, 8 if diagonal else 4):
                near = u(tile + EAST[way] + SOUTH[way] * stride)
                clear = (costs[u(tile + EAST[way])] > 0) & (costs[u(tile + SOUTH[way] * stride)] > 0)
                better[u(count)] = way
                count += clear & (here + SLANT * costs[near] + _NOISE < lengths[near])
            if used + count > len(entries):
                entries = doubled(entries)
            across, down = (tile % stride - goal % stride, tile // stride - goal // stride) if goal else (0, 0)
            for place in range(count):
                way = better[place]
                onward = tile + EAST[u(way)] + SOUTH[u(way)] * stride
                offer = here + costs[u(onward)] * (SLANT if way > 3 else 1.0)
                lengths[u(onward)], waits[u(onward)] = offer, 1
                guess = least_length(across + EAST[u(way)], down + SOUTH[u(way)], diagonal) if goal else 0.0
                rank = max(level, int(offer + guess))
                if rank > level + _RING:
                    heapq.heappush(far, (rank, onward))
                else:
                    entries[u(used), 0], entries[u(used), 1] = onward, first[rank & _RING]
                    first[rank & _RING], used, last_level = used, used + 1, max(last_level, rank)
            if goal and level >= lengths[goal] - _NOISE:
                break
        level += 1
    for tile in range(0 if goal else len(costs)):
        lengths[tile] = lengths[tile] if lengths[tile] <= limit + _NOISE else -1.0
    return lengths


def cheapest(
    board: Board,
    sources: Ints,
    diagonal: bool,
    starts: Floats | None = None,
    limit: float = np.inf,
    goal: int = NO_GOAL,
) -> Floats:
    """Lengths by tile, or -1. With a goal, only those on its route are sure to be least; the unseen are infinite."""
    starts = np.zeros(len(sources)) if starts is None else starts
    return _search(
        board.flat_costs, board.stride, diagonal, sources, starts, float(min(limit, sys.float_info.max)), goal
    )
