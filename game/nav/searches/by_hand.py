"""The ways a person solves a maze: with a hand on the wall, or by shading its dead ends with a pencil."""

import numpy as np

from game.kernels import Bytes, kernel
from game.nav.searches.blind import spread
from game.nav.searches.request import ARRIVED, UNSEEN, SearchRequest, SearchResult, memory_for, route
from game.nav.trace import ADVANCE, BEGIN, DONE, FILLED, RETREAT, WANDER, Tape, record


@kernel(cost=0.5)
def _follow(came: Bytes, stride: int, start: int, goal: int, tape: Tape) -> tuple[int, int]:
    """Returns the steps walked and the tiles seen. It stops on finding itself where it first touched the wall."""
    steps = (-stride, 1, stride, -1)
    tile, heading, walked, seen = start, 1, 0, 1
    first_touch = -1
    came[start] = ARRIVED
    record(tape, start, DONE, BEGIN)
    while tile != goal:
        if first_touch < 0 and came[tile - stride]:
            heading, verb = 0, WANDER
        else:
            heading, turns = 0 if first_touch < 0 else (heading + 3) & 3, 0
            while turns < 4 and not came[tile + steps[heading]]:
                heading, turns = (heading + 1) & 3, turns + 1
            if turns == 4 or 4 * tile + heading == first_touch:
                break
            first_touch, verb = 4 * tile + heading if first_touch < 0 else first_touch, ADVANCE
        tile += steps[heading]
        walked += 1
        if came[tile] == UNSEEN:
            came[tile] = ARRIVED + heading
            seen += 1
        else:
            verb = RETREAT
        record(tape, tile, DONE, verb)
    return walked, seen


def wall_following(request: SearchRequest) -> SearchResult:
    """The route is the walk without its detours; every step of the walk counts as expanded."""
    came = request.board.cells.copy()
    walked, seen = _follow(came, request.board.stride, request.start, request.goal, request.tape)
    return SearchResult(route(request, came, seen), walked + 1, memory_for(seen))


@kernel(cost=0.4)
def _fill(cells: Bytes, stride: int, start: int, goal: int, tape: Tape) -> int:
    filled = 0
    for first in range(stride, len(cells) - stride):
        tile = first
        while cells[tile] and tile != start and tile != goal:
            north, east, south, west = cells[tile - stride], cells[tile + 1], cells[tile + stride], cells[tile - 1]
            if north + east + south + west > 1:
                break
            cells[tile] = 0
            filled += 1
            record(tape, tile, FILLED, RETREAT)
            tile += (np.int64(south) - north) * stride + east - west
    return filled


def dead_end_filling(request: SearchRequest) -> SearchResult:
    """What is left of a perfect maze is the route. Loops and rooms survive, so a breadth-first search picks it out."""
    cells = request.board.cells.copy()
    filled = _fill(cells, request.board.stride, request.start, request.goal, request.tape)
    rest = spread(request, cells, both=False)
    return SearchResult(rest.path, filled + rest.expanded, memory_for(filled) + rest.peak_bytes)
