"""Carvers that finish one row before the next: the binary tree, sidewinder and Eller."""

import numpy as np

from game.kernels import Bytes, kernel
from game.mazes.carvers.rock import OPEN, cell_at, clear, dig
from game.mazes.carvers.trees import root
from game.nav.trace import ADVANCE, BEGIN, CONTINUE, DONE, JOIN, TRAIL, WANDER, Tape, record
from game.rng import Stream, below


@kernel(cost=0.4)
def binary_tree(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    clear(grid, cell_at(stride, 0, 0), tape, DONE, BEGIN)
    for y in range(height):
        for x in range(0 if y else 1, width):
            north = x == 0 or (y > 0 and below(stream, 2) == 1)
            step = stride if north else 1
            dig(grid, cell_at(stride, x, y) - 2 * step, step, tape, DONE, JOIN if north else ADVANCE)


@kernel(cost=0.5)
def sidewinder(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    for y in range(height):
        x = 0
        while x < width:
            first = cell = cell_at(stride, x, y)
            clear(grid, cell, tape, TRAIL, BEGIN)
            x += 1
            while x < width and (y == 0 or below(stream, 2)):
                cell = dig(grid, cell, 1, tape, TRAIL, ADVANCE)
                x += 1
            if y:
                dig(grid, first + 2 * below(stream, (cell - first) // 2 + 1), -stride, tape, DONE, JOIN)
            for tile in range(first, cell + 1 if len(tape) else first):
                record(tape, tile, DONE, CONTINUE)


@kernel(cost=1)
def eller(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    """Only one row's sets are kept. A set is named by one of its columns."""
    parents, sets = np.empty(width, np.int32), np.empty(width, np.int32)
    members, heir = np.zeros(width, np.int32), np.empty(width, np.int32)
    for x in range(width):
        parents[x] = x
    for y in range(height):
        first, last_row = cell_at(stride, 0, y), y == height - 1
        clear(grid, first, tape, TRAIL, BEGIN)
        for x in range(1, width):
            ours, theirs = root(parents, x - 1), root(parents, x)
            if ours != theirs and (last_row or below(stream, 2)):
                parents[theirs] = ours
                dig(grid, first + 2 * x - 2, 1, tape, TRAIL, JOIN)
            else:
                clear(grid, first + 2 * x, tape, TRAIL, WANDER)
        for x in range(width):
            sets[x], heir[x] = root(parents, x), -1
            members[sets[x]] += 1
        for x in range(width):
            name, parents[x] = sets[x], x
            members[name] -= 1
            last_chance = members[name] == 0 and heir[name] < 0
            if not last_row and (last_chance or below(stream, 3) == 0):
                heir[name] = parents[x] = x if heir[name] < 0 else heir[name]
                dig(grid, first + 2 * x, stride, tape, DONE, ADVANCE)
            record(tape, first + 2 * x, DONE, CONTINUE)
            if len(tape) and grid[first + 2 * x + 1] == OPEN:
                record(tape, first + 2 * x + 1, DONE, CONTINUE)
