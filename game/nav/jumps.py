"""Jump point search: eight-way A* that queues only the tiles where a shortest route may have to turn.

Of routes that tie, it follows the one that takes its diagonal steps first. That route leaves a straight line only just
past a wall's corner, so all the tiles between corners can be skipped. Every step costs the same, and cuts no corner.
"""

import numpy as np

from game.kernels import Bytes, Ints, kernel
from game.nav.board import EAST, FIRST_WAY, SOUTH, Board
from game.nav.cheapest import SLANT, least_length

FROM_START = 8  # in place of a way of arriving
_LONGEST_RUN = 40  # before it is queued; across open ground, a whole run would cost more than the search
_SLACK = 1.5  # a diagonal is queued once it has strayed by this many steps
_MOST_FOUND = 8 * _LONGEST_RUN + 16  # by one expansion
_RING = 127  # a bucket for each step that one expansion can add to a rank
_TILE, _PARENT, _WAY, _STRAIGHTS, _SLANTS, _NEXT = range(6)


@kernel(inline=True)
def ways_on(cells: Bytes, stride: int, tile: int, way: int) -> int:
    """A bit for each way that is worth trying from a tile that was reached by `way`."""
    if way == FROM_START:
        return 255
    if way > 3:  # onward, or along either of its two parts
        return 1 << way | 1 << (way - 4) | 1 << (way - 3 & 3)
    behind, right = tile - EAST[way] - SOUTH[way] * stride, EAST[way] * stride - SOUTH[way]
    turns_right = cells[np.uint64(tile + right)] > cells[np.uint64(behind + right)]
    turns_left = cells[np.uint64(tile - right)] > cells[np.uint64(behind - right)]
    left_way = way - 1 & 3
    return int(1 << way | turns_right * (1 << (way + 1 & 3) | 16 << way) | turns_left * (17 << left_way))


@kernel(inline=True)
def run(cells: Bytes, tile: int, step: int, side: int, goal: int, most: int) -> int:
    """Steps in a straight line to the goal, or to just past a corner, but `most` at most; 0 if a wall comes first."""
    u = np.uint64
    beside = cells[u(tile + side)] + 2 * cells[u(tile - side)]
    for steps in range(1, most):
        tile += step
        if not cells[u(tile)]:
            return 0
        before, beside = beside, cells[u(tile + side)] + 2 * cells[u(tile - side)]
        if beside & ~before or tile == goal:
            return steps
    return most if cells[u(tile + step)] else 0


@kernel(inline=True)
def can_slant(cells: Bytes, tile: int, across: int, down: int) -> bool:
    u = np.uint64
    return bool(cells[u(tile + across)] & cells[u(tile + down)] & cells[u(tile + across + down)])


@kernel
def jump(cells: Bytes, stride: int, tile: int, way: int, goal: int) -> int:
    """Steps along a way to the next jump point, or 0. On a diagonal, that is a tile from which a run finds one."""
    across, down, far = EAST[way], SOUTH[way] * stride, len(cells)
    if way < 4:
        return run(cells, tile, across + down, 1 if down else stride, goal, far)
    steps = 0
    while can_slant(cells, tile, across, down):
        tile, steps = tile + across + down, steps + 1
        if tile == goal or run(cells, tile, across, stride, goal, far) or run(cells, tile, down, 1, goal, far):
            return steps
    return 0


@kernel
def _draw(points: Ints, row: int, stride: int, start: int, end: int) -> int:
    """Write a stretch, diagonal first, so that it ends on `row`. Returns the row on which it begins."""
    x, y = start % stride - 1, start // stride - 1
    across, down = end % stride - 1 - x, end // stride - 1 - y
    steps = max(abs(across), abs(down))
    for step in range(steps + 1):
        place = np.uint64(row - steps + step)
        points[place, 0], points[place, 1] = x + max(-step, min(step, across)), y + max(-step, min(step, down))
    return row - steps


@kernel
def _is_clear(cells: Bytes, stride: int, start: int, across: int, down: int) -> bool:
    """Whether that stretch can be walked."""
    sideways, upright = 1 if across > 0 else -1, stride if down > 0 else -stride
    for _ in range(min(abs(across), abs(down))):
        if not can_slant(cells, start, sideways, upright):
            return False
        start += sideways + upright
    for _ in range(abs(abs(across) - abs(down))):
        start += sideways if abs(across) > abs(down) else upright
        if not cells[np.uint64(start)]:
            return False
    return True


@kernel(cost=0.5)
def _search(cells: Bytes, stride: int, start: int, goal: int, room: int) -> Ints:
    """The route; with no rows if there is none, and one if it needs more than `room` nodes.

    Unlike `jump`, it queues what a diagonal's runs find, and not the diagonal's own tile. Nodes wait in buckets one
    step wide, in any order, so a tile is taken again if a better way to it is found.
    """
    u, goal_x, goal_y = np.uint64, goal % stride, goal // stride
    across, down = goal_x - start % stride, goal_y - start // stride
    if _is_clear(cells, stride, start, across, down):
        points = np.empty((max(abs(across), abs(down)) + 1, 2), np.int32)
        _draw(points, len(points) - 1, stride, start, goal)
        return points
    nodes = np.empty((room + _MOST_FOUND, 6), np.int32)  # from row 1
    seen, node_at = np.zeros(len(cells), np.uint8), np.empty(len(cells), np.int32)
    first, level = np.zeros(_RING + 1, np.int32), int(least_length(across, down, True))
    for column, value in enumerate((start, 0, FROM_START, 0, 0, 0)):
        nodes[1, column] = value
    first[level & _RING] = seen[start] = node_at[start] = 1
    used, last_level, shortest = 2, level, np.inf
    while level <= last_level and level < shortest:
        node = first[level & _RING]
        if not node:
            level += 1
            continue
        origin, first[level & _RING] = int(np.int64(nodes[u(node), _TILE])), nodes[u(node), _NEXT]
        if node_at[u(origin)] != node:
            continue
        if used > room:
            return np.zeros((1, 2), np.int32)
        ways = ways_on(cells, stride, origin, nodes[u(node), _WAY])
        origin_x, origin_y = origin % stride - goal_x, origin // stride - goal_y
        straights, slants_before = nodes[u(node), _STRAIGHTS], nodes[u(node), _SLANTS]
        for heading in range(3, 8):  # the origin's own runs, and then those from each tile of each diagonal
            if heading > 3 and not ways >> heading & 1:
                continue
            tile, x, y, slants = origin, origin_x, origin_y, slants_before
            runs = ways & 15 if heading == 3 else ways_on(cells, stride, tile, heading) & 15
            while heading == 3 or can_slant(cells, tile, EAST[heading], SOUTH[heading] * stride):
                if heading > 3:
                    tile += EAST[heading] + SOUTH[heading] * stride
                    x, y, slants = x + EAST[heading], y + SOUTH[heading], slants + 1
                    strayed = straights + SLANT * slants + least_length(x, y, True) > level + _SLACK
                    if strayed or tile == goal or slants - slants_before == _LONGEST_RUN:
                        runs = 1 << heading
                untried = runs
                while untried:
                    way = FIRST_WAY[u(untried)]
                    untried &= untried - 1
                    step = EAST[u(way)] + SOUTH[u(way)] * stride
                    steps = 0 if way > 3 else run(cells, tile, step, stride if way & 1 else 1, goal, _LONGEST_RUN)
                    if way < 4 and not steps:
                        continue
                    found, length = u(tile + steps * step), straights + steps + SLANT * slants
                    if seen[found]:
                        rival = u(node_at[found])
                        if nodes[rival, _STRAIGHTS] + SLANT * nodes[rival, _SLANTS] <= length:
                            continue
                    rank = length + least_length(x + steps * EAST[u(way)], y + steps * SOUTH[u(way)], True)
                    if rank >= shortest:
                        continue
                    bucket = max(level, int(rank))
                    new = u(used)
                    nodes[new, _TILE], nodes[new, _PARENT], nodes[new, _WAY] = found, node, way
                    nodes[new, _STRAIGHTS], nodes[new, _SLANTS] = straights + steps, slants
                    nodes[new, _NEXT] = first[bucket & _RING]
                    seen[found], node_at[found], first[bucket & _RING] = 1, used, used
                    used, last_level = used + 1, max(last_level, bucket)
                    shortest = length if found == u(goal) else shortest
                if heading == 3 or runs > 15:
                    break
    if not seen[goal]:
        return np.empty((0, 2), np.int32)
    node = node_at[goal]
    row = nodes[node, _STRAIGHTS] + nodes[node, _SLANTS]
    points = np.empty((row + 1, 2), np.int32)
    while node != 1:
        parent = nodes[node, _PARENT]
        row, node = _draw(points, row, stride, nodes[parent, _TILE], nodes[node, _TILE]), parent
    return points


def jump_route(board: Board, start: int, goal: int) -> Ints:
    """A shortest route between two different tiles, as (x, y) rows; with no rows if there is none."""
    room = len(board.cells) // 2
    while len(path := _search(board.cells, board.stride, start, goal, room)) == 1:
        room *= 2
    return path
