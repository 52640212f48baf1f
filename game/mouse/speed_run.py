"""Planning a run for the least time from gate to gate."""

import heapq
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, Ints, kernel
from game.mazes.contest import Cell, ContestMaze, neighbour
from game.mouse.motion import TURNS, Motion
from game.mouse.moves import Move, Visit, time_drive, way_between
from game.mouse.wall_map import WallMap

Floats = NDArray[np.float64]
HalfStep = tuple[int, int]  # a position in half steps, as the robot counts

_SS90, _SS180, _SD45, _SD135, _DS45, _DS135, _DD90, _REST = range(8)  # the order of TURNS
_NAMES = tuple(TURNS)
_PIVOTS = {1: "IP90R", 2: "IP180R", 3: "IP90L"}


@dataclass(frozen=True, eq=False)
class Route:
    seconds: float  # from gate to gate
    visits: list[Visit]
    motion: Motion

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(visit.cell for visit in self.visits)

    @cached_property
    def waypoints(self) -> tuple[HalfStep, ...]:
        """The ends and every change of heading. A quarter circle turns in its cell's centre."""
        trace = [_centre(self.cells[0])]
        for (x, y), visit in zip(self.cells, self.visits[1:], strict=False):
            trace += [(x + visit.cell[0] + 1, y + visit.cell[1] + 1), _centre(visit.cell)][: 2 - visit.cut]
        bends = (
            at
            for before, at, after in zip(trace, trace[1:], trace[2:], strict=False)
            if (before[0] + after[0], before[1] + after[1]) != (2 * at[0], 2 * at[1])
        )
        return (trace[0], *bends, trace[-1])[: len(trace)]

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """For a mouse that begins facing north."""
        if not self.length:
            return ()
        pivot = [Move(_PIVOTS[first], 0, 0, 0, 0)] if (first := way_between(*self.cells[:2])) else []
        return *pivot, *time_drive(self.visits, self.motion)[0]

    @property
    def length(self) -> int:
        return len(self.cells) - 1

    @property
    def notation(self) -> str:
        return " ".join((*(move.name for move in self.moves), "STOP"))


@kernel(cost=6)
def _quickest(
    tiles: Bytes,
    stride: int,
    start: int,
    to_goal: Ints,
    downhill_only: bool,
    straight_seconds: Floats,
    diagonal_seconds: Floats,
    turn_seconds: Floats,
    ranks: Ints,
    least_seconds: float,
) -> tuple[float, int, Ints]:
    """A* over (cell being entered, direction, the turn just made, its hand). A step is a line and the turn after it.

    Gives the time, the first direction, and the steps from last to first as (the line's cells, turn, hand).
    """
    steps, width = (stride, 1, -stride, -1), stride // 2
    places = len(tiles) // stride // 2 * width * 4
    finish = places * 14
    best = np.full(finish + 1, np.inf)
    came = np.empty((finish + 1, 2), np.int32)  # the state before, and the cells of the line from it
    # The rank of the highest speed at which a straight, or either diagonal, was begun. No later, slower one can gain.
    swept = np.zeros((places, 3), np.int32)
    queue = [(np.inf, finish)]

    def can_leave(tile: int, way: int) -> bool:
        edge = tile + steps[way]
        return bool(tiles[edge] and to_goal[tile] > 0 and (not downhill_only or to_goal[edge] < to_goal[tile]))

    def offer(seconds: float, before: int, cells: int, tile: int, way: int, turn: int, hand: int) -> None:
        state = finish
        if turn != _REST:
            state = ((tile // stride // 2 * width + tile % stride // 2) * 4 + way) * 14 + turn * 2 + hand
            seconds += turn_seconds[turn]
        if seconds < best[state]:
            best[state], came[state, 0], came[state, 1] = seconds, before, cells
            heapq.heappush(queue, (seconds + least_seconds * to_goal[tile], state))

    for first in range(4):  # it sets off as if from a turn, which is made at rest
        if can_leave(start, first):
            heapq.heappush(queue, (0.0, -1 - first))
    done = np.zeros(finish, np.uint8)
    while True:
        state = heapq.heappop(queue)[1]
        if state == finish:
            break
        if state < 0:
            way, turn, hand, seconds = -1 - state, _REST, 0, 0.0
            tile, is_new = start + 2 * steps[way], True
        elif done[state]:
            continue
        else:
            done[state], place, turn, hand, seconds = 1, state // 14, state % 14 // 2, state % 2, best[state]
            tile, way = (place // 4 // width * 2 + 1) * stride + place // 4 % width * 2 + 1, place % 4
            line = 1 + hand if turn in (_SD45, _SD135, _DD90) else 0
            is_new = ranks[turn] > swept[place, line]
            if is_new:
                swept[place, line] = ranks[turn]
        cells = 0
        if turn in (_SD45, _SD135, _DD90):
            while is_new and can_leave(tile, (way + 1 + 2 * hand) % 4):
                way = (way + 1 + 2 * hand) % 4
                tile, cells, side = tile + 2 * steps[way], cells + 1, (way + 1 + 2 * hand) % 4
                if cells > 1:
                    offer(seconds + diagonal_seconds[turn, _DS45, cells], state, cells, tile, way, _DS45, hand)
                    if can_leave(tile, side):
                        near = tile + 2 * steps[side]
                        offer(seconds + diagonal_seconds[turn, _DS135, cells], state, cells, near, side, _DS135, hand)
                        if can_leave(near, way):
                            offer(seconds + diagonal_seconds[turn, _DD90, cells], state, cells, tile, way, _DD90, hand)
                hand = 1 - hand
            continue
        while to_goal[tile] > 0:
            touching, back = cells == 0 and turn != _REST, (way + 2) % 4
            for to in range(2):
                side = (way + 1 + 2 * to) % 4
                if (touching and to == hand) or not can_leave(tile, side):  # two that touch that way have one name
                    continue
                near = tile + 2 * steps[side]
                offer(seconds + straight_seconds[turn, _SS90, cells], state, cells, near, side, _SS90, to)
                if can_leave(near, way) and not (touching and turn == _DS45):
                    offer(seconds + straight_seconds[turn, _SD45, cells], state, cells, tile, way, _SD45, to)
                if can_leave(near, back):
                    far = near + 2 * steps[back]
                    offer(seconds + straight_seconds[turn, _SS180, cells], state, cells, far, back, _SS180, to)
                    if can_leave(far, side):
                        offer(seconds + straight_seconds[turn, _SD135, cells], state, cells, near, side, _SD135, to)
            if not is_new or not can_leave(tile, way):
                break
            tile, cells = tile + 2 * steps[way], cells + 1
        if to_goal[tile] == 0:
            offer(seconds + straight_seconds[turn, _REST, cells], state, cells, tile, way, _REST, 0)

    count, state = 0, finish
    found = np.empty((places, 3), np.int32)
    while state >= 0:
        found[count, 0], found[count, 1], found[count, 2] = came[state, 1], state % 14 // 2, state % 2
        count, state = count + 1, came[state, 0]
    found[0, 1] = _REST
    return best[finish], -1 - state, found[:count]


@lru_cache(maxsize=8)
def _tables(motion: Motion, side: int) -> tuple[Floats, Floats, Floats, Ints, float]:
    """Seconds by [turn before, turn after, whole cells] for straights and diagonals, and by turn; the turns' ranks by
    speed; and the least that half a cell can take."""
    cell, top = motion.cell_metres, motion.top_speed
    distinct, ranks = np.unique((*motion.speeds.values(), 0), return_inverse=True)
    outside = motion.line_seconds(cell / 2, 0, min(top, sqrt(motion.acceleration * cell)), top)

    def straight(cells: int, entry: float, leaving: float) -> float:
        rests = (not entry) + (not leaving)  # each is half a cell beyond a gate
        return cells and motion.line_seconds((cells + rests / 2) * cell, entry, leaving, top) - rests * outside

    def diagonal(cells: int, entry: float, leaving: float) -> float:
        return cells and motion.line_seconds(cells * sqrt(0.5) * cell, entry, leaving, top)

    speeds = distinct.tolist()
    straights, diagonals = (
        np.array([[[line(n, a, b) for n in range(2 * side)] for b in speeds] for a in speeds], np.float64)
        for line in (straight, diagonal)
    )
    turns = [
        arcs * motion.arc_metres / motion.speeds[name] if motion.diagonals or "D" not in name else np.inf
        for name, arcs in TURNS.items()
    ]
    pairs = np.ix_(ranks, ranks)
    return straights[pairs], diagonals[pairs], np.array(turns), ranks.astype(np.int32), sqrt(0.125) * cell / top


def plan(
    known: WallMap,
    start: Cell,
    goals: tuple[Cell, ...],
    motion: Motion,
    *,
    shortest: bool = False,
    certain: bool = True,
) -> Route | None:
    """The quickest route or, with `shortest`, the quickest of those that pass the fewest cells.

    Unless `certain`, unchecked sides count as open.
    """
    length = known.distance(start, goals, certain=certain)
    if length is None:
        return None
    if length == 0:
        return Route(0, [Visit(start)], motion)
    tiles, to_goal = known.certain if certain else known.hopeful, known.tile_flood(goals, certain=certain)
    tables = _tables(motion, max(known.width, known.height))
    seconds, first, steps = _quickest(tiles, known.stride, known.tile(start), to_goal, shortest, *tables)
    return Route(float(seconds), _visits(start, int(first), steps[::-1].tolist()), motion)


@lru_cache(maxsize=4)
def best_route(maze: ContestMaze, motion: Motion) -> Route | None:
    """With the whole maze known."""
    return plan(WallMap.whole(maze), maze.start_cell, maze.goal_cells, motion.in_maze(maze))


def sides_along(route: Route, known: WallMap) -> Ints:
    """The tiles of the sides that it passes through."""
    return np.array([known.tile(a) + known.steps[way_between(a, b)] for a, b in pairwise(route.cells)], np.int32)


def _visits(start: Cell, way: int, steps: list[list[int]]) -> list[Visit]:
    visits, zig = [Visit(start)], 0  # the turn in the next cell of a diagonal, or none on a straight
    for cells, turn, hand in steps:
        arcs, side = 0 if turn == _REST else TURNS[_NAMES[turn]], 1 - 2 * hand
        for bend, cut in (*((zig * (-1) ** n, bool(zig)) for n in range(cells)), *[(side, False)] * arcs):
            visits.append(Visit(neighbour(visits[-1].cell, way), cut))
            way = (way + bend) % 4
        zig = side * (turn in (_SD45, _SD135, _DD90))
    return [*visits, Visit(neighbour(visits[-1].cell, way))]


def _centre(cell: Cell) -> HalfStep:
    return 2 * cell[0] + 1, 2 * cell[1] + 1
