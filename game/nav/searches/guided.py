"""Searches that take the most promising tile next: A*, Dijkstra and greedy best-first.

They differ only in how they rank a tile, so they share `_best_first` and its heap. Of tiles with equal ranks the one
with the lower guess goes first, and then the one that has waited longest: the lab explains ties by that rule.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.files import InputError, unknown
from game.kernels import Bytes, Ints, kernel
from game.nav.board import EAST, SOUTH
from game.nav.searches.level_by_level import level_by_level
from game.nav.searches.request import ARRIVED, CLOSED, UNSEEN, Options, SearchRequest, SearchResult, memory_for, route
from game.nav.trace import ACTIVE, ADVANCE, CONTINUE, DONE, Tape, record

HEURISTICS = ("manhattan", "octile", "euclidean", "chebyshev", "zero")
_MANHATTAN, _OCTILE, _EUCLIDEAN, _CHEBYSHEV, _ZERO = range(5)

# Whole-number costs make equal routes tie exactly. Their ratio is sqrt(2) to nine digits.
STRAIGHT, DIAGONAL = 13860, 19601
_SERIAL_BITS = 30

Heap = NDArray[np.int64]  # rows of (rank, tie-break, tile)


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


@kernel
def rank(cost: int, guess: int, weight: float, greedy: bool) -> int:
    """f = g + weight * h, or h alone if greedy."""
    return guess if greedy else cost + int(weight * guess + 0.5)


@kernel
def _rise(heap: Heap, hole: int, first: int, second: int, tile: int) -> None:
    while hole:
        parent = (hole - 1) >> 1
        if heap[parent, 0] < first or (heap[parent, 0] == first and heap[parent, 1] < second):
            break
        heap[hole, 0], heap[hole, 1], heap[hole, 2] = heap[parent, 0], heap[parent, 1], heap[parent, 2]
        hole = parent
    heap[hole, 0], heap[hole, 1], heap[hole, 2] = first, second, tile


@kernel
def push(heap: Heap, size: int, ranked: int, guess: int, serial: int, tile: int) -> None:
    """`serial` counts the pushes so far."""
    _rise(heap, size, ranked, guess << _SERIAL_BITS | serial, tile)


@kernel
def pop(heap: Heap, last: int) -> int:
    """The hole sinks to a leaf with no test to mispredict, and the last entry rises from there."""
    tile, hole, one = int(heap[0, 2]), np.uint64(0), np.uint64(1)
    while hole + hole + one < np.uint64(last):
        child = hole + hole + one
        left, right = heap[child, 0], heap[child + one, 0]
        child += np.uint64((right < left) | ((right == left) & (heap[child + one, 1] < heap[child, 1])))
        heap[hole, 0], heap[hole, 1], heap[hole, 2] = heap[child, 0], heap[child, 1], heap[child, 2]
        hole = child
    _rise(heap, int(np.int64(hole)), heap[last, 0], heap[last, 1], heap[last, 2])
    return tile


@kernel(inline=True)
def expand_next(heap: Heap, last: int, came: Bytes, tape: Tape) -> int:
    """Pop a tile and close it. 0 if a cheaper entry has closed it already."""
    tile = pop(heap, last)
    if came[tile] & CLOSED:
        return 0
    came[tile] |= CLOSED
    record(tape, tile, DONE, ADVANCE)
    return tile


@kernel(cost=2)
def _best_first(
    came: Bytes,
    tolls: Ints,
    stride: int,
    start: int,
    goal: int,
    ways: int,
    heuristic: int,
    weight: float,
    greedy: bool,
    tape: Tape,
) -> tuple[int, int, int]:
    """`tolls` is what a step onto each tile costs. Returns the tiles expanded and touched, and the heap's most rows."""
    costs = np.empty(len(came), np.int64)  # valid where `came` says that the search has arrived
    heap = np.empty((ways * len(came) // 2 + 1, 3), np.int64)  # each edge is crossed once at most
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
            break
        dx, dy = tile % stride - goal % stride, tile // stride - goal // stride
        for way in range(ways):
            neighbour = tile + EAST[way] + SOUTH[way] * stride
            state = came[np.uint64(neighbour)]
            if state == 0 or state >= CLOSED:
                continue
            if way > 3 and not (came[np.uint64(tile + EAST[way])] and came[np.uint64(neighbour - EAST[way])]):
                continue
            cost = costs[np.uint64(tile)] + (DIAGONAL if way > 3 else STRAIGHT) * tolls[np.uint64(neighbour)]
            if state == UNSEEN or (cost < costs[np.uint64(neighbour)] and not greedy):
                touched += state == UNSEEN
                came[np.uint64(neighbour)], costs[np.uint64(neighbour)] = ARRIVED + way, cost
                guess = estimate(heuristic, dx + EAST[way], dy + SOUTH[way])
                push(heap, size, rank(cost, guess, weight, greedy), guess, pushes, neighbour)
                size, pushes = size + 1, pushes + 1
                record(tape, neighbour, ACTIVE, CONTINUE)
        largest = max(largest, size)
    return expanded, touched, largest


def _ranked(request: SearchRequest, heuristic: int, greedy: bool) -> SearchResult:
    board, options, came = request.board, request.options, request.board.cells.copy()
    stride, start, goal = board.stride, request.start, request.goal
    if heuristic == _MANHATTAN and options.weight == 1 and board.costs is None and not (greedy or options.diagonal):
        expanded, touched, largest = level_by_level(came, stride, start, goal, request.tape)
    else:
        ranking = 8 if options.diagonal else 4, heuristic, options.weight, greedy
        expanded, touched, largest = _best_first(came, board.flat_costs, stride, start, goal, *ranking, request.tape)
    return SearchResult(route(request, came, expanded), expanded, memory_for(touched, largest))


def a_star(request: SearchRequest) -> SearchResult:
    return _ranked(request, heuristic_number(request.options), greedy=False)


def dijkstra(request: SearchRequest) -> SearchResult:
    return _ranked(request, _ZERO, greedy=False)


def greedy_best_first(request: SearchRequest) -> SearchResult:
    return _ranked(request, heuristic_number(request.options), greedy=True)
