"""The rock that carvers cut into, and the few moves that they share.

The grid is flat, with a ring of OUTSIDE round the maze's border, so looking at the next cell needs no bounds check.
Cells are two tiles apart: from a cell, `step` leads to a wall and `2 * step` to the neighbour behind it.
"""

import numpy as np

from game.kernels import Bytes, kernel
from game.nav.trace import CONTINUE, Tape, record
from game.rng import Stream, below

OUTSIDE, OPEN, ROCK, QUEUED = 0, 1, 2, 3

# For each set of directions, twelve fair picks: twelve divides by 1, 2, 3 and 4, so a draw never waits for a count.
_PICKS = np.array(
    [np.resize([way for way in range(4) if ways >> way & 1] or [0], 12) for ways in range(16)], np.uint8
).ravel()


def solid_rock(width: int, height: int) -> Bytes:
    """Uncut [y, x] rock for this many cells, with its ring."""
    grid = np.full((2 * height + 3, 2 * width + 3), ROCK, np.uint8)
    grid[0] = grid[-1] = grid[:, 0] = grid[:, -1] = OUTSIDE
    return grid


@kernel
def cell_at(stride: int, x: int, y: int) -> int:
    return (2 * y + 2) * stride + 2 * x + 2


@kernel
def random_cell(stride: int, width: int, height: int, stream: Stream) -> int:
    return cell_at(stride, below(stream, width), below(stream, height))


@kernel
def ways_to(grid: Bytes, stride: int, cell: int, state: int) -> int:
    """The directions in which the next cell is in that state, as bits: north, east, south, west."""
    north, east = grid[np.uint64(cell - 2 * stride)] == state, grid[np.uint64(cell + 2)] == state
    south, west = grid[np.uint64(cell + 2 * stride)] == state, grid[np.uint64(cell - 2)] == state
    return int(north + 2 * east + 4 * south + 8 * west)


@kernel
def random_step(stride: int, ways: int, stream: Stream) -> int:
    """A step in one of `ways`, each as likely as the others."""
    way = _PICKS[np.uint64(12 * ways + below(stream, 12))]
    length = 1 if way & 1 else -stride
    return -length if way & 2 else length


@kernel
def dig(grid: Bytes, cell: int, step: int, tape: Tape, mark: int, verb: int) -> int:
    """Open the wall beside a cell and the cell behind it, which is returned."""
    grid[np.uint64(cell + step)] = grid[np.uint64(cell + 2 * step)] = OPEN
    if len(tape):
        record(tape, cell + 2 * step, mark, verb)
        record(tape, cell + step, mark, CONTINUE)
    return cell + 2 * step


@kernel
def clear(grid: Bytes, cell: int, tape: Tape, mark: int, verb: int) -> None:
    """Open one tile."""
    grid[cell] = OPEN
    record(tape, cell, mark, verb)
