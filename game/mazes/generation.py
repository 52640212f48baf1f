"""Perfect mazes from a size and a seed. A maze of W x H cells is (2W+1) x (2H+1) tiles."""

import numpy as np

from game.files import InputError
from game.kernels import Bools, kernel
from game.nav.board import Board, check_size
from game.rng import Rng, Stream, below, fresh_seed


@kernel
def _backtrack(width: int, height: int, stream: Stream) -> Bools:
    passable = np.zeros((2 * height + 1, 2 * width + 1), np.bool_)
    stack = np.empty((width * height, 2), np.int32)
    options = np.empty((4, 2), np.int32)
    stack[0, 0], stack[0, 1] = 2 * below(stream, width) + 1, 2 * below(stream, height) + 1
    passable[stack[0, 1], stack[0, 0]] = True
    top = 0
    while top >= 0:
        x, y = stack[top, 0], stack[top, 1]
        count = 0
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if 0 < x + 2 * dx < 2 * width and 0 < y + 2 * dy < 2 * height and not passable[y + 2 * dy, x + 2 * dx]:
                options[count, 0], options[count, 1] = dx, dy
                count += 1
        if count == 0:
            top -= 1
            continue
        chosen = below(stream, count)
        dx, dy = options[chosen, 0], options[chosen, 1]
        passable[y + dy, x + dx] = passable[y + 2 * dy, x + 2 * dx] = True
        top += 1
        stack[top, 0], stack[top, 1] = x + 2 * dx, y + 2 * dy
    return passable


def generate(width: int, height: int, seed: int | None = None) -> Board:
    """A perfect maze of `width` x `height` cells: connected, with no loop."""
    if width < 1 or height < 1:
        raise InputError(f"a maze needs at least 1x1 cells, not {width}x{height}")
    check_size(2 * width + 1, 2 * height + 1)
    return Board(_backtrack(width, height, Rng(fresh_seed() if seed is None else seed, "maze").stream))
