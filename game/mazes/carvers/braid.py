"""Braiding: opening dead ends, which turns a perfect maze into one with loops."""

from game.kernels import Bytes, kernel
from game.mazes.carvers.rock import OPEN, cell_at, dig, random_step, ways_to
from game.nav.trace import BRAID, DONE, Tape
from game.rng import Stream, below


@kernel
def _doors(grid: Bytes, stride: int, cell: int) -> int:
    """The open sides of a cell, as bits: north, east, south, west."""
    north, east = grid[cell - stride] == OPEN, grid[cell + 1] == OPEN
    south, west = grid[cell + stride] == OPEN, grid[cell - 1] == OPEN
    return int(north + 2 * east + 4 * south + 8 * west)


@kernel(cost=0.3)
def add_loops(grid: Bytes, stride: int, width: int, height: int, stream: Stream, tape: Tape, share: float) -> None:
    """Give each dead end, with chance `share`, a second door."""
    for y in range(height):
        for x in range(width):
            cell = cell_at(stride, x, y)
            doors = _doors(grid, stride, cell)
            if doors & (doors - 1) == 0 and below(stream, 2**30) < share * 2**30:
                ways = ways_to(grid, stride, cell, OPEN) & ~doors
                if ways:
                    dig(grid, cell, random_step(stride, ways, stream), tape, DONE, BRAID)
