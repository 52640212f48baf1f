"""What scipy and tcod make of a board, and boards of every kind to ask them about."""

import math

import numpy as np
import tcod.path
from scipy.sparse import coo_array, csgraph

from game.mazes import generate
from game.nav import Board

STRAIGHT = (0, -1), (1, 0), (0, 1), (-1, 0)
SLANTED = (1, -1), (1, 1), (-1, 1), (-1, -1)


def costs_of(board):
    return board.passable.astype(np.int32) if board.costs is None else board.costs


def graph_of(board, diagonal):
    floor, (y, x), edges = np.pad(board.passable, 1), np.nonzero(board.passable), []
    for dx, dy in STRAIGHT + SLANTED * diagonal:
        can = floor[y + 1 + dy, x + 1 + dx] & floor[y + 1, x + 1 + dx] & floor[y + 1 + dy, x + 1]
        starts = (y * board.width + x)[can]
        ends = starts + dy * board.width + dx
        edges.append((costs_of(board).ravel()[ends] * math.hypot(dx, dy), starts, ends))
    weights, starts, ends = map(np.concatenate, zip(*edges, strict=True))
    return coo_array((weights, (starts.astype(np.int32), ends.astype(np.int32))), (board.passable.size,) * 2).tocsr()


def scipy_field(board, sources, diagonal=False):
    starts = [y * board.width + x for x, y in sources]
    lengths = csgraph.dijkstra(graph_of(board, diagonal), indices=starts, min_only=True)
    return np.where(np.isinf(lengths), -1, lengths).reshape(board.passable.shape)


def scipy_way_in(board, sources, diagonal):
    """The cost of walking in to a source, but with the walker's own tile counted in place of the source's."""
    starts, costs = [y * board.width + x for x, y in sources], costs_of(board).ravel()
    lengths = (csgraph.dijkstra(graph_of(board, diagonal).T, indices=starts) + costs - costs[starts, None]).min(axis=0)
    return np.where(np.isinf(lengths), -1, lengths).reshape(board.passable.shape)


def tcod_field(board, starts):
    """`starts` gives each source's own height."""
    lengths = tcod.path.maxarray(board.passable.shape, np.int32)
    for (x, y), height in starts.items():
        lengths[y, x] = height
    tcod.path.dijkstra2d(lengths, costs_of(board), 1, None, out=lengths)
    return np.where(lengths == np.iinfo(np.int32).max, -1, lengths)


def cost_of_walk(board, path, diagonal):
    """It must be walkable."""
    (x, y), steps = np.transpose(path), np.diff(path, axis=0)
    assert set(map(tuple, steps.tolist())) <= set(STRAIGHT + SLANTED * diagonal)
    assert board.passable[y, x].all() and board.passable[y[1:], x[:-1]].all() and board.passable[y[:-1], x[1:]].all()
    return (np.hypot(*steps.T) * costs_of(board)[y[1:], x[1:]]).sum()


def samples(count, side=22):
    """(board, eight points on it): scattered walls, mazes, broken lattices and long halls, with and without costs."""
    for seed in range(count):
        rng = np.random.default_rng(seed)
        height, width = rng.integers(2, side, 2).tolist()
        passable = rng.random((height, width)) > rng.choice([0, 0.1, 0.3])
        match seed % 4:
            case 1:
                maze = generate(width // 2 + 1, height // 2 + 1, seed, braid=rng.choice([0, 0.5]))
                passable = maze.passable[rng.integers(2) :, rng.integers(2) :]
            case 2:
                passable[rng.integers(2) :: 2, rng.integers(2) :: 2] = False
            case 3:
                passable = np.repeat(passable[:5, :9], 15, axis=1).transpose(rng.permutation(2))
        if passable.any():
            costs = rng.integers(1, 1 + rng.choice([1, 1, 1, 9, 255, 1_000_000]), passable.shape)
            yield Board(passable, costs), [(x, y) for y, x in rng.choice(np.argwhere(passable), 8).tolist()]
