"""Carvers that walk: the backtracker, hunt-and-kill, and the three unbiased random walks."""

import numpy as np

from game.kernels import Bytes, kernel
from game.mazes.carvers.rock import OPEN, OUTSIDE, ROCK, cell_at, clear, dig, random_cell, random_step, ways_to
from game.nav.trace import ADVANCE, BEGIN, CONTINUE, DONE, JOIN, JUMP, RETREAT, TRAIL, UNTOUCHED, WANDER, Tape, record
from game.rng import Stream


@kernel(cost=1)
def backtracker(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    stack = np.empty(width * height, np.int32)
    cell, depth = random_cell(stride, width, height, stream), 0
    clear(grid, cell, tape, TRAIL, BEGIN)
    while True:
        ways = ways_to(grid, stride, cell, ROCK)
        if ways:
            stack[np.uint64(depth)] = cell
            depth += 1
            cell = dig(grid, cell, random_step(stride, ways, stream), tape, TRAIL, ADVANCE)
        elif depth:
            depth -= 1
            spent, cell = cell, stack[np.uint64(depth)]
            if len(tape):
                record(tape, cell, TRAIL, RETREAT)
                record(tape, spent, DONE, CONTINUE)
                record(tape, (cell + spent) // 2, DONE, CONTINUE)
        else:
            record(tape, cell, DONE, CONTINUE)
            return


@kernel(cost=1)
def hunt_and_kill(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    """Starting in the corner means that the first uncut cell always touches the maze, so no hunt scans twice."""
    for y in range(height):
        for x in range(width):
            cell = cell_at(stride, x, y)
            if grid[cell] == OPEN:
                continue
            clear(grid, cell, tape, DONE, JUMP if x or y else BEGIN)
            if x or y:
                dig(grid, cell, random_step(stride, ways_to(grid, stride, cell, OPEN), stream), tape, DONE, CONTINUE)
            ways = ways_to(grid, stride, cell, ROCK)
            while ways:
                cell = dig(grid, cell, random_step(stride, ways, stream), tape, DONE, ADVANCE)
                ways = ways_to(grid, stride, cell, ROCK)


@kernel
def _wander(grid: Bytes, stride: int, cell: int, stream: Stream) -> int:
    return random_step(stride, 15 - ways_to(grid, stride, cell, OUTSIDE), stream)


@kernel(cost=30)
def aldous_broder(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    cell, uncut = random_cell(stride, width, height, stream), width * height - 1
    clear(grid, cell, tape, DONE, BEGIN)
    while uncut:
        step = _wander(grid, stride, cell, stream)
        if grid[cell + 2 * step] == ROCK:
            dig(grid, cell, step, tape, DONE, ADVANCE)
            uncut -= 1
        else:
            record(tape, cell + 2 * step, DONE, WANDER)
        cell += 2 * step


@kernel(cost=5)
def wilson(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    walk = np.empty(width * height + 1, np.int32)
    walking = np.zeros(len(grid), np.bool_)
    clear(grid, random_cell(stride, width, height, stream), tape, DONE, BEGIN)
    for index in range(width * height):
        cell, length = cell_at(stride, index % width, index // width), 0
        if grid[cell] == OPEN:
            continue
        walk[0], walking[cell] = cell, True
        record(tape, cell, TRAIL, JUMP)
        while grid[cell] != OPEN:
            step = _wander(grid, stride, cell, stream)
            cell += 2 * step
            if walking[cell]:
                record(tape, cell, TRAIL, RETREAT)
                while walk[length] != cell:
                    walking[walk[length]] = False
                    record(tape, walk[length], UNTOUCHED, CONTINUE)
                    record(tape, (walk[length] + walk[length - 1]) // 2, UNTOUCHED, CONTINUE)
                    length -= 1
            else:
                length += 1
                walk[length], walking[cell] = cell, grid[cell] != OPEN
                record(tape, cell, TRAIL, WANDER)
                record(tape, cell - step, TRAIL, CONTINUE)
        record(tape, cell, DONE, JOIN)
        for place in range(length, 0, -1):
            walking[dig(grid, walk[place], (walk[place - 1] - walk[place]) // 2, tape, DONE, CONTINUE)] = False


@kernel(cost=40)
def origin_shift(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    """Every cell leads to one neighbour, and so to the origin. The maze is perfect after every step of its walk."""
    leads_by = np.zeros(len(grid), np.int32)  # the wall that each cell leads through
    unvisited = np.zeros(len(grid), np.bool_)
    origin, left = cell_at(stride, 0, 0), width * height - 1
    clear(grid, origin, tape, DONE, BEGIN)
    for index in range(1, width * height):
        cell, step = cell_at(stride, index % width, index // width), 1 if index % width else stride
        dig(grid, cell - 2 * step, step, tape, TRAIL, CONTINUE)
        leads_by[cell], unvisited[cell] = cell - step, True
    while left:
        step = _wander(grid, stride, origin, stream)
        wall, cell = origin + step, origin + 2 * step
        record(tape, cell, DONE, WANDER if leads_by[cell] == wall else ADVANCE)
        grid[leads_by[cell]] = ROCK
        record(tape, leads_by[cell], UNTOUCHED, CONTINUE)
        clear(grid, wall, tape, DONE, CONTINUE)
        left -= int(unvisited[cell])
        leads_by[origin], unvisited[cell], origin = wall, False, cell
