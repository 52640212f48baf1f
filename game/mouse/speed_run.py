"""Planning the speed run for time, over the sides that the mouse knows to be open."""

import heapq
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

import numpy as np

from game.kernels import Bytes, Ints, kernel
from game.mazes.contest import Cell
from game.mouse.motion import Floats, Motion
from game.mouse.wall_map import WallMap

HalfStep = tuple[int, int]  # a position in half steps, as the robot counts

# What the last piece lets the next one be. A piece begins on the edge into a cell.
_ANY, _DIAGONAL_NEXT, _STRAIGHT_NEXT = range(3)
_REST, _SHARP, _GENTLE = range(3)  # the speeds of `Motion.sprint_seconds`
_LINE, _CORNER, _DIAGONAL = range(3)


@dataclass(frozen=True)
class Route:
    seconds: float
    cells: tuple[Cell, ...]
    waypoints: tuple[HalfStep, ...]  # the ends and every change of heading; a quarter circle turns in its cell's centre

    @property
    def length(self) -> int:
        return len(self.cells) - 1


@kernel(cost=3)
def _quickest(
    tiles: Bytes,
    stride: int,
    start: int,
    to_goal: Ints,
    downhill_only: bool,
    line_seconds: Floats,
    diagonal_seconds: Floats,
    corner_seconds: float,
) -> tuple[float, Ints]:
    """Dijkstra over (cell being entered, direction, what may come next).

    Gives the time, and the pieces from last to first as (the tile that it leads into, direction there, kind).
    """
    steps = (stride, 1, -stride, -1)
    finish = len(tiles) // 2 * 12  # cells are on even tiles, so halving a tile keeps them apart
    best = np.full(finish + 1, np.inf)
    came = np.empty((finish + 1, 4), np.int32)  # the state before, then the piece that led here
    queue = [(np.inf, finish)]

    def can_leave(tile: int, direction: int) -> bool:
        edge = tile + steps[direction]
        return bool(tiles[edge] and to_goal[tile] > 0 and (not downhill_only or to_goal[edge] < to_goal[tile]))

    def offer(seconds: float, before: int, tile: int, direction: int, kind: int, may: int) -> None:
        state = finish if may < 0 else (tile // 2 * 4 + direction) * 3 + may
        if seconds < best[state]:
            best[state] = seconds
            came[state, 0], came[state, 1], came[state, 2], came[state, 3] = before, tile, direction, kind
            heapq.heappush(queue, (seconds, state))

    def go_straight(seconds: float, before: int, tile: int, direction: int, speed: int, half_cells: int) -> None:
        while can_leave(tile, direction):
            tile, half_cells = tile + 2 * steps[direction], half_cells + 2
            offer(seconds + line_seconds[speed, _SHARP, half_cells], before, tile, direction, _LINE, _ANY)
            offer(seconds + line_seconds[speed, _GENTLE, half_cells], before, tile, direction, _LINE, _DIAGONAL_NEXT)
        if to_goal[tile] == 0:
            offer(seconds + line_seconds[speed, _REST, half_cells + 1], before, tile, direction, _LINE, -1)

    for direction in range(4):
        go_straight(0.0, -1, start, direction, _REST, -1)
    while True:
        seconds, state = heapq.heappop(queue)
        if state == finish:
            break
        if seconds > best[state]:
            continue
        tile, entry, may = state // 12 * 2, state // 3 % 4, state % 3
        speed = _SHARP if may == _ANY else _GENTLE
        if may != _DIAGONAL_NEXT:
            go_straight(seconds, state, tile, entry, speed, 0)
        for side in (entry + 1) % 4, (entry + 3) % 4:
            if may == _ANY and can_leave(tile, side):
                offer(seconds + corner_seconds, state, tile + 2 * steps[side], side, _CORNER, _ANY)
            at, way, crossed = tile, side, 0
            while may != _STRAIGHT_NEXT and can_leave(at, way):
                at, crossed = at + 2 * steps[way], crossed + 1
                offer(seconds + diagonal_seconds[speed, _SHARP, crossed], state, at, way, _DIAGONAL, _ANY)
                offer(seconds + diagonal_seconds[speed, _GENTLE, crossed], state, at, way, _DIAGONAL, _STRAIGHT_NEXT)
                way = entry + side - way

    count, state = 0, finish
    pieces = np.empty((len(tiles), 3), np.int32)
    while state >= 0:
        for column in range(3):
            pieces[count, column] = came[state, column + 1]
        count, state = count + 1, came[state, 0]
    return best[finish], pieces[:count]


@lru_cache(maxsize=8)
def _tables(motion: Motion, side: int) -> tuple[Floats, Floats]:
    """Seconds for straights by their half cells, and for diagonals by the cells that they cross."""
    counts = np.arange(2.0 * side + 2)
    diagonals = motion.sprint_seconds(counts * sqrt(0.5))
    diagonals[..., : 2 if motion.diagonals else None] = np.inf  # cutting across one cell is a corner
    return motion.sprint_seconds(counts / 2), diagonals


def plan(
    known: WallMap, start: Cell, goals: tuple[Cell, ...], motion: Motion, *, shortest: bool = False
) -> Route | None:
    """The quickest known route or, with `shortest`, the quickest of those that pass the fewest cells."""
    length = known.distance(start, goals, certain=True)
    if length is None:
        return None
    position = 2 * start[0] + 1, 2 * start[1] + 1
    if length == 0:
        return Route(0, (start,), (position,))
    to_goal = known.tile_flood(goals, certain=True)
    tables = _tables(motion, max(known.width, known.height))
    seconds, pieces = _quickest(
        known.certain, known.stride, known.tile(start), to_goal, shortest, *tables, motion.corner_seconds
    )
    trace = [position]
    for tile, direction, kind in pieces[::-1].tolist():
        if kind == _CORNER:
            _extend(trace, tile - 2 * known.steps[direction], known.stride)
        _extend(trace, tile - known.steps[direction], known.stride)
    _extend(trace, int(pieces[0, 0]), known.stride)
    return Route(seconds, _cells_along(trace), _bends(trace))


def _extend(trace: list[HalfStep], tile: int, stride: int) -> None:
    """Add each half step of the straight or diagonal line to a tile."""
    (u, v), (end_v, end_u) = trace[-1], divmod(tile, stride)
    count = max(abs(end_u - u), abs(end_v - v))
    trace += [(u + (end_u - u) * step // count, v + (end_v - v) * step // count) for step in range(1, count + 1)]


def _cells_along(trace: list[HalfStep]) -> tuple[Cell, ...]:
    cells = [(trace[0][0] // 2, trace[0][1] // 2)]
    for u, v in trace:
        if (u + v) % 2:  # an edge, which lies midway between two centres
            x, y = cells[-1]
            cells.append((u - x - 1, v - y - 1))
    return tuple(cells)


def _bends(trace: list[HalfStep]) -> tuple[HalfStep, ...]:
    turning = (
        at
        for before, at, after in zip(trace, trace[1:], trace[2:], strict=False)
        if (before[0] + after[0], before[1] + after[1]) != (2 * at[0], 2 * at[1])
    )
    return trace[0], *turning, trace[-1]
