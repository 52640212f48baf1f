"""Carvers that grow a tree from many places at once: Prim, the growing tree and Kruskal."""

import numpy as np

from game.kernels import Bytes, Ints, kernel
from game.mazes.carvers.rock import OPEN, QUEUED, ROCK, cell_at, clear, dig, random_cell, random_step, ways_to
from game.nav.trace import ACTIVE, ADVANCE, BEGIN, CONTINUE, DONE, JUMP, RETREAT, TRAIL, Tape, record
from game.rng import Stream, below


@kernel(cost=1.5)
def prim(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    frontier, count = np.empty(width * height, np.int32), 0
    cell = random_cell(stride, width, height, stream)
    clear(grid, cell, tape, DONE, BEGIN)
    while True:
        for neighbour in (cell - 2 * stride, cell + 2, cell + 2 * stride, cell - 2):
            if grid[neighbour] == ROCK:
                grid[neighbour], frontier[count] = QUEUED, neighbour
                count += 1
                record(tape, neighbour, ACTIVE, CONTINUE)
        if count == 0:
            return
        place = below(stream, count)
        count -= 1
        cell, frontier[place] = frontier[place], frontier[count]
        step = random_step(stride, ways_to(grid, stride, cell, OPEN), stream)
        dig(grid, cell + 2 * step, -step, tape, DONE, ADVANCE)


@kernel(cost=2)
def growing_tree(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    """Three times in four it grows from the end of its list, like the backtracker; otherwise from anywhere."""
    growing, count = np.empty(width * height, np.int32), 1
    growing[0] = random_cell(stride, width, height, stream)
    clear(grid, growing[0], tape, TRAIL, BEGIN)
    while count:
        place = count - 1 if below(stream, 4) else below(stream, count)
        cell = growing[place]
        ways = ways_to(grid, stride, cell, ROCK)
        if ways:
            verb = ADVANCE if place == count - 1 else JUMP
            growing[count] = dig(grid, cell, random_step(stride, ways, stream), tape, TRAIL, verb)
            count += 1
            continue
        count -= 1
        growing[place] = growing[count]
        record(tape, cell, DONE, RETREAT)
        for wall in (cell - stride, cell + 1, cell + stride, cell - 1):
            if len(tape) and grid[wall] == OPEN:
                record(tape, wall, DONE, CONTINUE)


@kernel
def root(parents: Ints, member: int) -> int:
    """The member that stands for a whole set, halving the way there for next time."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = parents[member]
    return member


@kernel(cost=2)
def kruskal(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    parents = np.empty(width * height, np.int32)
    walls, count = np.empty(2 * width * height, np.int32), 0  # twice a cell's number, plus 1 for its south wall
    for index in range(width * height):
        parents[index] = index
        for south in range(2):
            if index < width * (height - 1) if south else index % width < width - 1:
                place = below(stream, count + 1)  # shuffled as they are listed
                walls[count] = walls[place]
                walls[place] = 2 * index + south
                count += 1
    if count == 0:
        clear(grid, cell_at(stride, 0, 0), tape, DONE, BEGIN)
    for wall in walls[:count]:
        index, south = wall >> 1, wall & 1
        ours, theirs = root(parents, index), root(parents, index + (width if south else 1))
        cell = cell_at(stride, index % width, index // width)
        if ours == theirs:
            record(tape, cell, DONE, RETREAT)
        else:
            parents[max(ours, theirs)] = min(ours, theirs)
            dig(grid, cell, stride if south else 1, tape, DONE, ADVANCE)
            clear(grid, cell, tape, DONE, CONTINUE)
