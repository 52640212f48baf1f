"""Searches that know nothing of where the goal lies: depth-first, and breadth-first from one end or both."""

import numpy as np

from game.kernels import Bytes, kernel
from game.nav.searches.request import ARRIVED, UNSEEN, SearchRequest, SearchResult, memory_for, route, way_back
from game.nav.trace import (
    ACTIVE,
    ADVANCE,
    BEGIN,
    CONTINUE,
    DONE,
    FAR_ACTIVE,
    FAR_DONE,
    JOIN,
    JUMP,
    RETREAT,
    TRAIL,
    Tape,
    record,
)

_FROM_GOAL = 2 * ARRIVED


@kernel(cost=0.3)
def _dive(came: Bytes, stride: int, start: int, goal: int, tape: Tape) -> tuple[int, int]:
    """Returns the tiles expanded and the greatest depth. The arrivals are the stack: backing up reverses one."""
    steps = (-stride, 1, stride, -1)
    tile, expanded, depth, deepest = start, 1, 1, 1
    came[start] = ARRIVED
    record(tape, start, TRAIL, BEGIN)
    while tile != goal:
        way = 0
        while way < 4 and came[tile + steps[way]] != UNSEEN:
            way += 1
        if way < 4:
            tile += steps[way]
            came[tile] = ARRIVED + way
            expanded, depth, deepest = expanded + 1, depth + 1, max(deepest, depth + 1)
            record(tape, tile, TRAIL, ADVANCE)
        elif tile == start:
            record(tape, tile, DONE, CONTINUE)
            break
        else:
            spent, tile, depth = tile, tile - steps[came[tile] & 3], depth - 1
            record(tape, tile, TRAIL, RETREAT)
            record(tape, spent, DONE, CONTINUE)
    return expanded, deepest


def depth_first(request: SearchRequest) -> SearchResult:
    came = request.board.cells.copy()
    expanded, deepest = _dive(came, request.board.stride, request.start, request.goal, request.tape)
    return SearchResult(route(request, came, expanded), expanded, memory_for(expanded, deepest))


@kernel(cost=0.8)
def _spread(came: Bytes, stride: int, start: int, goal: int, both: bool, tape: Tape) -> tuple[int, int, int, int, int]:
    """Grow rings round the start and, if `both`, round the goal, until they touch.

    One queue serves both sides, which keeps them level ring for ring, so the first touch is on a shortest route.
    Returns the two touching tiles (or 0, 0), the tiles expanded and touched, and the queue's greatest length.
    As in `flood`, indices are unsigned and nothing branches on whether a neighbour is unseen.
    """
    u = np.uint64
    one, row = u(1), u(stride)
    queue = np.empty(len(came), np.uint32)
    came[goal], came[start] = _FROM_GOAL, ARRIVED
    queue[0], queue[1] = start, goal
    head, tail = u(0), one + u(both)
    longest, far_waiting, here, there = tail, one, 0, 0
    while far_waiting and tail - head > far_waiting * u(both):
        tile = u(queue[head])
        head += one
        ours = came[tile] & np.uint8(ARRIVED | _FROM_GOAL)
        far, theirs = ours == _FROM_GOAL, ours ^ (ARRIVED | _FROM_GOAL)
        if len(tape):
            record(tape, int(np.int64(tile)), FAR_DONE if far else DONE, JUMP if far else ADVANCE)
        around = tile - row, tile + one, tile + row, tile - one
        states = came[around[0]], came[around[1]], came[around[2]], came[around[3]]
        if (states[0] | states[1] | states[2] | states[3]) & theirs:
            way = 0
            while not states[way] & theirs:
                way += 1
            here, there = int(np.int64(tile)), int(np.int64(around[way]))
            record(tape, there, DONE if far or not both else FAR_DONE, JOIN)
            here, there = (there, here) if far else (here, there)
            break
        before = tail
        for way in range(4):
            fresh = u(states[way] == UNSEEN)
            came[around[way]], queue[tail] = u(states[way]) + fresh * u(ours + way - UNSEEN), around[way]
            tail += fresh
        if len(tape):
            for slot in range(before, tail):
                record(tape, int(np.int64(queue[slot])), FAR_ACTIVE if far else ACTIVE, CONTINUE)
        far_waiting += u(far) * (tail - before - one)
        longest = max(longest, tail - head)
    return here, there, int(np.int64(head)), int(np.int64(tail)), int(np.int64(longest))


def spread(request: SearchRequest, came: Bytes, both: bool) -> SearchResult:
    """Breadth-first search over the tiles that are UNSEEN in `came`."""
    board, start, goal = request.board, request.start, request.goal
    if start == goal:
        return SearchResult(board.points(np.array([start])), 1, memory_for(1))
    near, far, expanded, touched, longest = _spread(came, board.stride, start, goal, both, request.tape)
    used = memory_for(touched, longest)
    if not near:
        return SearchResult(None, expanded, used)
    # Each (x, y) row is turned round as one number, which numpy does ten times as quickly.
    out, back = (way_back(came, board.stride, *ends, touched).view(np.int64) for ends in ((start, near), (goal, far)))
    return SearchResult(np.concatenate((out, back[::-1])).view(np.int32), expanded + 1, used)


def breadth_first(request: SearchRequest) -> SearchResult:
    return spread(request, request.board.cells.copy(), both=False)


def bidirectional(request: SearchRequest) -> SearchResult:
    return spread(request, request.board.cells.copy(), both=True)
