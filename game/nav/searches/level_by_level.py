"""A* with Manhattan's guess on plain floor, in just the order of `guided`'s heap, but without one.

A step toward the goal keeps f and lowers h below all that waits, so it goes on a stack. Any other step raises f by 2,
and waits in a list that is sorted when the stack runs out.
"""

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, kernel
from game.nav.searches.request import ARRIVED, CLOSED, UNSEEN
from game.nav.trace import ACTIVE, ADVANCE, CONTINUE, DONE, Tape, record


@kernel(inline=True)
def _sort_falling(keys: NDArray[np.int64], count: int) -> None:
    """Shell's sort. Most lists hold a few keys, and numpy's would allocate for each."""
    u, gap = np.uint64, 1
    while 9 * gap < count:
        gap = 3 * gap + 1
    while gap:
        for place in range(gap, count):
            key, hole = keys[u(place)], place
            while hole >= gap and keys[u(hole - gap)] < key:
                keys[u(hole)] = keys[u(hole - gap)]
                hole -= gap
            keys[u(hole)] = key
        gap //= 3


@kernel(cost=1.5)
def level_by_level(came: Bytes, stride: int, start: int, goal: int, tape: Tape) -> tuple[int, int, int]:
    """Returns the tiles expanded and touched, and the most that waited."""
    u, goal_x, goal_y, taping = np.uint64, goal % stride, goal // stride, len(tape) > 0
    now, later = np.empty(2 * len(came) + 1, np.int64), np.empty(len(came), np.int64)
    keys = np.empty(len(came), np.int64)  # of `later`: h, and then the place there
    came[start], now[0] = ARRIVED, start
    size, waiting, largest, expanded, touched = 1, 0, 1, 0, 1
    while size or waiting:
        if not size:
            _sort_falling(keys, waiting)
            for place in range(waiting):
                now[u(place)] = later[u(keys[u(place)] & 0xFFFFFFFF)]
            size, waiting = waiting, 0
        size -= 1
        tile = int(now[u(size)])
        if came[u(tile)] & CLOSED:
            continue
        came[u(tile)] |= CLOSED
        expanded += 1
        if taping:
            record(tape, tile, DONE, ADVANCE)
        if tile == goal:
            break
        y = int(np.int64(np.uint32(tile) // np.uint32(stride)))
        dx, dy, below = tile - y * stride - goal_x, y - goal_y, size
        for way, near, nearer in (
            (0, tile - stride, dy > 0),
            (1, tile + 1, dx < 0),
            (2, tile + stride, dy < 0),
            (3, tile - 1, dx > 0),
        ):
            state = came[u(near)]
            # One that waits and is nearer the goal can only be in `later`, so this way to it is cheaper.
            if (state == UNSEEN) | (nearer & (state & (ARRIVED | CLOSED) == ARRIVED)):
                touched += int(state == UNSEEN)
                came[u(near)] = ARRIVED + way
                now[u(size)] = later[u(waiting)] = near
                keys[u(waiting)] = (abs(dx) + abs(dy)) << 32 | waiting
                size, waiting = size + int(nearer), waiting + 1 - int(nearer)
                if taping:
                    record(tape, near, ACTIVE, CONTINUE)
        if size == below + 2:  # the older goes first
            now[u(below)], now[u(below + 1)] = now[u(below + 1)], now[u(below)]
        largest = max(largest, size + waiting)
    return expanded, touched, largest
