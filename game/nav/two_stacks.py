"""Four-way A* where every step costs the same. A step changes a tile's rank by 0 or 2, so it needs no heap."""

import numpy as np

from game.kernels import Bytes, Ints, kernel
from game.nav.searches.request import ARRIVED, UNSEEN, way_back

_PROBE = 32  # by a detour of this many steps, a frontier in open ground has more tiles than that


@kernel(cost=1)
def straight_route(cells: Bytes, stride: int, start: int, goal: int) -> tuple[Ints, bool]:
    """A shortest route, with no rows if it found none; and whether it gave up, as it does in narrow passages.

    Steps toward the goal keep their rank and go on the `now` stack; steps away wait on `later`, which grows down from
    the other end of the same array. An entry is column << 32 | tile << 2 | direction. Every neighbour is written, and
    kept only if unseen, because a maze makes that test unpredictable. Indices are unsigned, as in `flood`.
    """
    u, came = np.uint64, np.copy(cells)
    one, row, column = u(1), u(stride), u(1 << 32)
    goal_column, goal_row = u(goal % stride), u(goal - goal % stride)
    entries = np.empty(2 * len(came) + 8, np.uint64)  # each edge is crossed once at most
    top = u(len(entries) - 1)
    # A copy of the top of `now`, so that the next tile never waits for a write to reach memory.
    uppermost = entries[0] = u(start % stride) * column + u(4 * start)
    now, later = one, top
    length = guess = abs(start % stride - goal % stride) + abs(start // stride - goal // stride)
    while True:
        if now == 0:
            if later == top or (length - guess == _PROBE and top - later < u(_PROBE)):
                return np.empty((0, 2), np.int32), bool(later != top)
            while later + now < top:
                entries[now] = entries[top - now]
                now += one
            later, length = top, length + 2
            uppermost = entries[now - one]
        now -= one
        entry, uppermost = uppermost, entries[max(now, one) - one]
        tile, x, here = (entry & u(0xFFFFFFFF)) >> u(2), entry >> u(32), entry & ~u(3)
        if came[tile] != UNSEEN:
            continue
        came[tile] = u(ARRIVED) + (entry & u(3))
        if tile == u(goal):
            return way_back(came, stride, start, goal, length), False
        for neighbour, onward, nearer in (
            (tile - row, here - u(4) * row, tile >= goal_row + row),
            (tile + row, here + u(4) * row + u(2), tile < goal_row),
            (tile - one, here - column - one, x > goal_column),
            (tile + one, here + column + u(5), x < goal_column),
        ):
            fresh = came[neighbour] == UNSEEN
            entries[now] = entries[later] = onward
            now += u(fresh & nearer)
            uppermost ^= (uppermost ^ onward) & (u(0) - u(fresh & nearer))  # `onward` if it was kept there
            later -= u(fresh > nearer)
