"""Jump point search as it is taught: A* over the jump points of `game.nav.jumps`. It takes no account of costs.

With four neighbours, north and south play the diagonals' part: each tile of an upright scan looks east and west.
"""

import numpy as np

from game.kernels import Bytes, Ints, kernel
from game.nav.board import EAST, SOUTH
from game.nav.jumps import FROM_START, can_slant, jump, run, ways_on
from game.nav.searches.guided import DIAGONAL, STRAIGHT, estimate, expand_next, heuristic_number, push
from game.nav.searches.request import ARRIVED, CLOSED, UNSEEN, Options, SearchRequest, SearchResult, memory_for, route
from game.nav.trace import ACTIVE, CONTINUE, DONE, SCANNED, WANDER, Tape, record

_STRAIGHT_WAYS, _LEVEL_WAYS = 0b1111, 0b1010


@kernel
def _ways(cells: Bytes, stride: int, tile: int, way: int, diagonal: bool) -> int:
    if diagonal:
        return ways_on(cells, stride, tile, way)
    return 1 << way | _LEVEL_WAYS if way in (0, 2) else ways_on(cells, stride, tile, way) & _STRAIGHT_WAYS


@kernel
def _leap(cells: Bytes, stride: int, tile: int, way: int, goal: int, diagonal: bool) -> int:
    """Steps to the next jump point, or 0."""
    if diagonal or way & 1:
        return jump(cells, stride, tile, way, goal)
    steps, far = 0, len(cells)
    while cells[tile + SOUTH[way] * stride]:
        tile, steps = tile + SOUTH[way] * stride, steps + 1
        if tile == goal or run(cells, tile, 1, stride, goal, far) or run(cells, tile, -1, stride, goal, far):
            return steps
    return 0


@kernel
def _show_run(cells: Bytes, came: Bytes, stride: int, tile: int, way: int, goal: int, tape: Tape) -> bool:
    """Record the tiles of a straight scan. True if it met a jump point."""
    step, steps = EAST[way] + SOUTH[way] * stride, jump(cells, stride, tile, way, goal)
    end = tile + steps * step if steps else -1
    while tile != end and cells[tile + step]:
        tile += step
        if came[tile] == UNSEEN:
            record(tape, tile, SCANNED, CONTINUE)
    return steps > 0


@kernel
def _show_leap(
    cells: Bytes, came: Bytes, stride: int, tile: int, way: int, goal: int, diagonal: bool, tape: Tape
) -> None:
    """Record the tiles that `_leap` looks at."""
    if way < 4 and (diagonal or way & 1):
        _show_run(cells, came, stride, tile, way, goal, tape)
        return
    across, down, found = EAST[way], SOUTH[way] * stride, False
    first, second = (2 - across, 1 + SOUTH[way]) if diagonal else (1, 3)
    while not found and can_slant(cells, tile, across, down):
        tile += across + down
        if came[tile] == UNSEEN:
            record(tape, tile, SCANNED, CONTINUE)
        found = tile == goal or _show_run(cells, came, stride, tile, first, goal, tape)
        found = found or _show_run(cells, came, stride, tile, second, goal, tape)


@kernel(cost=3)
def _jump_points(
    came: Bytes, cells: Bytes, stride: int, start: int, goal: int, diagonal: bool, heuristic: int, tape: Tape
) -> tuple[int, int, int, int]:
    """Returns the tiles expanded and queued, the heap's most rows, and the route's steps, which it writes in `came`."""
    costs, leaps = np.empty(len(came), np.int64), np.empty(len(came), np.int32)  # valid where it has arrived
    heap = np.empty((4 * len(came) + 1, 3), np.int64)
    came[start], costs[start] = ARRIVED, 0
    push(heap, 0, 0, 0, 0, start)
    size, largest, expanded, touched, pushes = 1, 1, 0, 1, 1
    while size:
        size -= 1
        tile = expand_next(heap, size, came, tape)
        if not tile:
            continue
        expanded += 1
        if tile == goal:
            return expanded, touched, largest, _fill_in(came, leaps, stride, start, goal)
        ways = _ways(cells, stride, tile, FROM_START if tile == start else came[tile] & 7, diagonal)
        record(tape, tile, DONE, WANDER)
        for way in range(8 if len(tape) else 0):
            if ways >> way & 1:
                _show_leap(cells, came, stride, tile, way, goal, diagonal, tape)
        for way in range(8):
            steps = _leap(cells, stride, tile, way, goal, diagonal) if ways >> way & 1 else 0
            found = tile + steps * (EAST[way] + SOUTH[way] * stride)
            cost, state = costs[tile] + steps * (DIAGONAL if way > 3 else STRAIGHT), came[found]
            if state == UNSEEN or (state < CLOSED and cost < costs[found]):
                touched += state == UNSEEN
                came[found], costs[found], leaps[found] = ARRIVED + way, cost, steps
                guess = estimate(heuristic, found % stride - goal % stride, found // stride - goal // stride)
                push(heap, size, cost + guess, guess, pushes, found)
                size, pushes = size + 1, pushes + 1
                record(tape, found, ACTIVE, CONTINUE)
        largest = max(largest, size)
    return expanded, touched, largest, 0


@kernel
def _fill_in(came: Bytes, leaps: Ints, stride: int, start: int, tile: int) -> int:
    """Give the tiles that were jumped over their arrivals too. Returns the steps."""
    total = 0
    while tile != start:
        way, steps = came[tile] & 7, leaps[tile]
        total += steps
        for _ in range(steps):
            came[tile] = ARRIVED + way
            tile -= EAST[way] + SOUTH[way] * stride
    return total


def jump_point_search(request: SearchRequest) -> SearchResult:
    board, options, came = request.board, request.options, request.board.cells.copy()
    job = (
        board.stride,
        request.start,
        request.goal,
        options.diagonal,
        heuristic_number(Options(options.diagonal)),
        request.tape,
    )
    expanded, touched, largest, steps = _jump_points(came, board.cells, *job)
    return SearchResult(route(request, came, steps), expanded, memory_for(touched, largest))
