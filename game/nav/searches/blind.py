"""Searches that know nothing of where the goal lies: depth-first, and breadth-first from one end or both."""

import numpy as np

from game.kernels import Bytes, kernel
from game.nav.searches.quest import ARRIVED, UNSEEN, Outcome, Quest, route, way_back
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
_QUEUE_ENTRY_BYTES = 4


@kernel
def _dive(came: Bytes, stride: int, start: int, goal: int, tape: Tape) -> int:
    """The arrivals are the stack: backing up is following one of them in reverse."""
    steps = (-stride, 1, stride, -1)
    tile, expanded = start, 1
    came[start] = ARRIVED
    record(tape, start, TRAIL, BEGIN)
    while tile != goal:
        way = 0
        while way < 4 and came[tile + steps[way]] != UNSEEN:
            way += 1
        if way < 4:
            tile += steps[way]
            came[tile] = ARRIVED + way
            expanded += 1
            record(tape, tile, TRAIL, ADVANCE)
        elif tile == start:
            record(tape, tile, DONE, CONTINUE)
            break
        else:
            spent, tile = tile, tile - steps[came[tile] & 3]
            record(tape, tile, TRAIL, RETREAT)
            record(tape, spent, DONE, CONTINUE)
    return expanded


def depth_first(quest: Quest) -> Outcome:
    came = quest.board.cells.copy()
    expanded = _dive(came, quest.board.stride, quest.start, quest.goal, quest.tape)
    return Outcome(route(quest, came, expanded), expanded, expanded)


@kernel
def _spread(came: Bytes, stride: int, start: int, goal: int, both: bool, tape: Tape) -> tuple[int, int, int, int, int]:
    """Grow rings round the start and, if `both`, round the goal, until they touch.

    One queue serves both sides, which keeps them level ring for ring, so the first touch is on a shortest route.
    Returns the two touching tiles (or 0, 0), the tiles expanded and touched, and the queue's greatest length.
    """
    steps = (-stride, 1, stride, -1)
    queue = np.empty(came.size, np.int32)
    came[goal], came[start] = _FROM_GOAL, ARRIVED
    queue[0], queue[1] = start, goal
    head, tail = 0, 2 if both else 1
    longest, far_waiting = tail, 1
    while head < tail and far_waiting and (tail - head > far_waiting or not both):
        tile = queue[head]
        head += 1
        far = came[tile] >= _FROM_GOAL
        ours, theirs = (_FROM_GOAL, ARRIVED) if far else (ARRIVED, _FROM_GOAL)
        far_waiting -= far
        record(tape, tile, FAR_DONE if far else DONE, JUMP if far else ADVANCE)
        for way in range(4):
            neighbour = tile + steps[way]
            state = came[np.uint64(neighbour)]
            if state == UNSEEN:
                came[np.uint64(neighbour)], queue[np.uint64(tail)] = ours + way, neighbour
                tail += 1
                far_waiting += far
                record(tape, neighbour, FAR_ACTIVE if far else ACTIVE, CONTINUE)
            elif state & theirs:
                record(tape, neighbour, DONE if far or not both else FAR_DONE, JOIN)
                return (neighbour, tile, head, tail, longest) if far else (tile, neighbour, head, tail, longest)
        longest = max(longest, tail - head)
    return 0, 0, head, tail, longest


def spread(quest: Quest, came: Bytes, both: bool) -> Outcome:
    """Breadth-first search over the tiles that are UNSEEN in `came`."""
    board, start, goal = quest.board, quest.start, quest.goal
    if start == goal:
        return Outcome(board.points(np.array([start])), 1, 1)
    near, far, expanded, touched, longest = _spread(came, board.stride, start, goal, both, quest.tape)
    used = touched + _QUEUE_ENTRY_BYTES * longest
    if not near:
        return Outcome(None, expanded, used)
    halves = way_back(came, board.stride, start, near, touched), way_back(came, board.stride, goal, far, touched)[::-1]
    return Outcome(np.concatenate(halves), expanded + 1, used)


def breadth_first(quest: Quest) -> Outcome:
    return spread(quest, quest.board.cells.copy(), both=False)


def bidirectional(quest: Quest) -> Outcome:
    return spread(quest, quest.board.cells.copy(), both=True)
