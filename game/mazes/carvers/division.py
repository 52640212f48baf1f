"""Recursive division, the one generator that builds walls instead of cutting through them."""

import numpy as np

from game.kernels import Bytes, kernel
from game.mazes.carvers.rock import ROCK, cell_at, clear
from game.nav.trace import ADVANCE, BEGIN, CONTINUE, DONE, UNTOUCHED, Tape, record
from game.rng import Stream, below


@kernel(cost=0.7)
def division(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape) -> None:
    corner = cell_at(stride, 0, 0)
    for y in range(2 * height - 1):
        for x in range(2 * width - 1):
            clear(grid, corner + y * stride + x, tape, DONE, CONTINUE if x or y else BEGIN)
    rooms, count = np.empty((width + height, 3), np.int64), 1  # top-left cell, width, height
    rooms[0, 0], rooms[0, 1], rooms[0, 2] = corner, width, height
    while count:
        count -= 1
        corner, wide, high = rooms[count, 0], rooms[count, 1], rooms[count, 2]
        if wide == 1 or high == 1:
            continue
        upright = wide > high or (wide == high and below(stream, 2) == 1)
        across, along = (1, stride) if upright else (stride, 1)
        kept, length = 1 + below(stream, (wide if upright else high) - 1), high if upright else wide
        wall, door = corner + (2 * kept - 1) * across, 2 * below(stream, length)
        record(tape, wall + door * along, DONE, ADVANCE)
        for place in range(2 * length - 1):
            if place != door:
                grid[wall + place * along] = ROCK
                record(tape, wall + place * along, UNTOUCHED, CONTINUE)
        rooms[count, 0], rooms[count + 1, 0] = wall + across, corner
        rooms[count, 1], rooms[count + 1, 1] = (wide - kept, kept) if upright else (wide, wide)
        rooms[count, 2], rooms[count + 1, 2] = (high, high) if upright else (high - kept, kept)
        count += 2
