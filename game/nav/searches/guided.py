"""Searches that take the most promising tile next: A*, Dijkstra and greedy best-first.

They differ only in how they rank a tile, so they share `_best_first` and its heap. With four neighbours and the
Manhattan heuristic a step changes f by 0 or 2, so A* needs no heap at all: that case, the usual one, is `_two_stacks`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.files import InputError, unknown
from game.kernels import Bytes, kernel
from game.nav.board import Board
from game.nav.searches.request import (
    ARRIVED,
    EAST,
    SOUTH,
    UNSEEN,
    Options,
    SearchRequest,
    SearchResult,
    route,
    way_back,
)
from game.nav.trace import ACTIVE, ADVANCE, CONTINUE, DONE, Tape, record

HEURISTICS = ("manhattan", "octile", "euclidean", "chebyshev", "zero")
_MANHATTAN, _OCTILE, _EUCLIDEAN, _CHEBYSHEV, _ZERO = range(5)

# Whole-number costs make equal routes tie exactly. Their ratio is sqrt(2) to nine digits.
STRAIGHT, DIAGONAL = 13860, 19601
_TIE_BITS = 20
_PROBE = 32  # by a detour of this many steps, a frontier in open ground has more tiles than that
_CLOSED = 2 * ARRIVED
_STACK_ENTRY_BYTES, _HEAP_ENTRY_BYTES, _COSTED_TILE_BYTES = 8, 16, 9

Heap = NDArray[np.int64]  # rows of (rank, tile)


def heuristic_number(options: Options) -> int:
    name = (options.heuristic or ("octile" if options.diagonal else "manhattan")).strip().lower()
    if name not in HEURISTICS:
        raise InputError(unknown("heuristic", name, HEURISTICS))
    return HEURISTICS.index(name)


@kernel
def estimate(heuristic: int, dx: int, dy: int) -> int:
    """The guess at the cost of a route that far across and down, where a straight step costs STRAIGHT."""
    long, short = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    if heuristic == _MANHATTAN:
        return STRAIGHT * (long + short)
    if heuristic == _OCTILE:
        return STRAIGHT * (long - short) + DIAGONAL * short
    if heuristic == _EUCLIDEAN:
        return int(STRAIGHT * math.sqrt(long * long + short * short))
    return STRAIGHT * long if heuristic == _CHEBYSHEV else 0


@kernel(cost=1)
def _two_stacks(came: Bytes, stride: int, start: int, goal: int, patient: bool, tape: Tape) -> tuple[int, int, int]:
    """Returns the route's length (or -1), the tiles expanded, and the most entries that waited at once.

    Steps toward the goal keep f and go on the `now` stack; steps away wait on `later`, which grows down from the
    other end of the same array. An entry is column << 32 | tile << 2 | direction. Every neighbour is written, and
    kept only if unseen, because a maze makes that test unpredictable. Indices are unsigned, as in `flood`.
    """
    u = np.uint64
    one, row, column = u(1), u(stride), u(1 << 32)
    goal_column, goal_row = u(goal % stride), u(goal - goal % stride)
    entries = np.empty(2 * len(came) + 8, np.uint64)  # each edge is crossed once at most
    top = u(len(entries) - 1)
    # A copy of the top of `now`, so that the next tile never waits for a write to reach memory.
    uppermost = entries[0] = u(start % stride) * column + u(4 * start)
    now, later, longest, expanded = one, top, one, 0
    length = guess = abs(start % stride - goal % stride) + abs(start // stride - goal // stride)
    while True:
        if now == 0:
            if later == top or (not patient and length - guess == _PROBE and top - later < u(_PROBE)):
                return -1, expanded, int(np.int64(longest))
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
        expanded += 1
        if len(tape):
            record(tape, int(np.int64(tile)), DONE, ADVANCE)
        if tile == u(goal):
            return length, expanded, int(np.int64(longest))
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
            if len(tape) and fresh:
                record(tape, int(np.int64(neighbour)), ACTIVE, CONTINUE)
        longest = max(longest, now + top - later)


@kernel
def _push(heap: Heap, size: int, rank: int, tile: int) -> None:
    while size and heap[(size - 1) >> 1, 0] >= rank:
        parent = (size - 1) >> 1
        heap[size, 0], heap[size, 1] = heap[parent, 0], heap[parent, 1]
        size = parent
    heap[size, 0], heap[size, 1] = rank, tile


@kernel
def _pop(heap: Heap, last: int) -> int:
    """The hole sinks to a leaf with no test to mispredict, and the last entry rises from there."""
    tile, hole, one = int(heap[0, 1]), np.uint64(0), np.uint64(1)
    while hole + hole + one < np.uint64(last):
        child = hole + hole + one
        child += np.uint64(heap[child + one, 0] < heap[child, 0])
        heap[hole, 0], heap[hole, 1] = heap[child, 0], heap[child, 1]
        hole = child
    _push(heap, int(np.int64(hole)), heap[last, 0], heap[last, 1])
    return tile


@kernel(cost=2)
def _best_first(
    came: Bytes, stride: int, start: int, goal: int, ways: int, heuristic: int, greedy: bool, tape: Tape
) -> tuple[int, int, int]:
    """Rank by g + h, or by h alone if greedy. Returns the tiles expanded and touched, and the heap's greatest size."""
    costs = np.empty(len(came), np.int64)  # valid where `came` says that the search has arrived
    heap = np.empty((ways * len(came) // 2 + 1, 2), np.int64)  # each edge is crossed once at most
    came[start], costs[start], heap[0, 0], heap[0, 1] = ARRIVED, 0, 0, start
    size, largest, expanded, touched = 1, 1, 0, 1
    while size:
        size -= 1
        tile = _pop(heap, size)
        if came[tile] & _CLOSED:
            continue
        came[tile] |= _CLOSED
        expanded += 1
        record(tape, tile, DONE, ADVANCE)
        if tile == goal:
            break
        dx, dy = tile % stride - goal % stride, tile // stride - goal // stride
        for way in range(ways):
            neighbour = tile + EAST[way] + SOUTH[way] * stride
            state = came[np.uint64(neighbour)]
            if state == 0 or state >= _CLOSED:
                continue
            if way > 3 and not (came[np.uint64(tile + EAST[way])] and came[np.uint64(neighbour - EAST[way])]):
                continue
            cost = costs[np.uint64(tile)] + (DIAGONAL if way > 3 else STRAIGHT)
            if state == UNSEEN or (cost < costs[np.uint64(neighbour)] and not greedy):
                touched += state == UNSEEN
                came[np.uint64(neighbour)], costs[np.uint64(neighbour)] = ARRIVED + way, cost
                guess = estimate(heuristic, dx + EAST[way], dy + SOUTH[way])
                nearness = min(guess // STRAIGHT, (1 << _TIE_BITS) - 1)  # of equals, the one nearer the goal goes first
                _push(heap, size, (guess if greedy else cost + guess) << _TIE_BITS | nearness, neighbour)
                size += 1
                record(tape, neighbour, ACTIVE, CONTINUE)
        largest = max(largest, size)
    return expanded, touched, largest


def _ranked(request: SearchRequest, heuristic: int, greedy: bool) -> SearchResult:
    board, came, ways = request.board, request.board.cells.copy(), 8 if request.options.diagonal else 4
    job = came, board.stride, request.start, request.goal, ways, heuristic, greedy, request.tape
    expanded, touched, largest = _best_first(*job)
    return SearchResult(
        route(request, came, expanded), expanded, _COSTED_TILE_BYTES * touched + _HEAP_ENTRY_BYTES * largest
    )


def manhattan_a_star(board: Board, start: int, goal: int, tape: Tape, *, patient: bool) -> SearchResult:
    """Unless `patient`, it gives up early where it finds itself in the narrow passages of a maze."""
    came = board.cells.copy()
    length, expanded, longest = _two_stacks(came, board.stride, start, goal, patient, tape)
    path = way_back(came, board.stride, start, goal, length) if length >= 0 else None
    return SearchResult(path, expanded, expanded + _STACK_ENTRY_BYTES * longest)


def a_star(request: SearchRequest) -> SearchResult:
    heuristic = heuristic_number(request.options)
    if heuristic == _MANHATTAN and not request.options.diagonal:
        return manhattan_a_star(request.board, request.start, request.goal, request.tape, patient=True)
    return _ranked(request, heuristic, greedy=False)


def dijkstra(request: SearchRequest) -> SearchResult:
    return _ranked(request, _ZERO, greedy=False)


def greedy_best_first(request: SearchRequest) -> SearchResult:
    return _ranked(request, heuristic_number(request.options), greedy=True)
