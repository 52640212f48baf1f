"""Distances where tiles differ in cost."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints, kernel
from game.nav.board import Board, Point

FAR = 100_000_000  # no route; small enough to add a few together


@kernel(cost=0.8)
def _spread(costs: Ints, stride: int, sources: Ints, dearest: int) -> Ints:
    """Dijkstra with a ring of buckets. A step costs what its end tile does, so the first offer to a tile is its best.

    tcod's dijkstra2d would do, but never frees its heap: a long game lost megabytes a floor to it.
    """
    lengths = np.full(len(costs), FAR, np.int32)
    first = np.full(dearest + 1, -1, np.int32)  # in each bucket
    following = np.full(len(costs), -1, np.int32)
    waiting = length = 0
    for tile in sources:
        if lengths[tile] == FAR:
            lengths[tile], following[tile], first[0] = 0, first[0], tile
            waiting += 1
    while waiting:
        tile = first[length % len(first)]
        if tile < 0:
            length += 1
            continue
        first[length % len(first)] = following[tile]
        waiting -= 1
        for near in tile - stride, tile - 1, tile + 1, tile + stride:
            if costs[near] > 0 and lengths[near] == FAR:
                lengths[near] = length + costs[near]
                bucket = lengths[near] % len(first)
                following[near], first[bucket] = first[bucket], near
                waiting += 1
    return lengths


def weighted_field(costs: NDArray[Any], sources: Iterable[Point]) -> Ints:
    """`costs` is [y, x]: a small whole number for stepping onto each tile, or 0 where there is no way through."""
    ringed = np.zeros((costs.shape[0] + 2, costs.shape[1] + 2), np.int32)
    ringed[1:-1, 1:-1] = costs
    stride = ringed.shape[1]
    tiles = np.array([(y + 1) * stride + x + 1 for x, y in sources], np.int32)
    return _spread(ringed.ravel(), stride, tiles, int(ringed.max())).reshape(ringed.shape)[1:-1, 1:-1]


def flat_weighted_field(board: Board, tiles: Ints) -> Ints:
    lengths = _spread(board.flat_costs, board.stride, tiles, board.dearest)
    lengths[lengths == FAR] = -1
    return lengths
