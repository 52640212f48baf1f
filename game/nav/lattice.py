"""Fields and routes on a lattice: a maze of one-tile rooms, with a door or a wall between each two.

A maze's frontier is a few tiles wide, so each step waits for the one before. A door leads only to the room beyond it,
so these searches go from room to room, and wait half as often. As in `flood`, indices are unsigned, and nothing
branches on which doors are open.

An entry in the queue is distance << 34 | room << 6 | side | ways, with a bit in `ways` for all but the way back.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, Ints, kernel
from game.nav.board import EAST, FIRST_WAY, SOUTH, Board
from game.nav.given import MAX_DISTANCE

Longs = NDArray[np.int64]

_WAYS, _FROM_START, _FROM_GOAL = 15, 16, 32
_ROOM, _DISTANCE, _ROOMS = 6, 34, 2**28 - 1
_REWIND = 256  # entries, after which the queue moves back to its start, and so stays in cache
_ONWARD = np.array([0b1011, 0b0111, 0b1110, 0b1101])  # `ways`, after a step north, east, south or west
_CAME = np.array([0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 3, 2, 0])  # and back again


@kernel
def _exits(cells: Bytes, stride: int) -> Bytes:
    """For each open tile, a bit for each open neighbour."""
    exits, one, row = np.zeros(len(cells), np.uint8), np.uint64(1), np.uint64(stride)
    for tile in range(row, np.uint64(len(cells)) - row):
        ways = cells[tile - row] | cells[tile + one] << 1 | cells[tile + row] << 2 | cells[tile - one] << 3
        exits[tile] = ways & -cells[tile]
    return exits


@kernel
def _moves(stride: int) -> Longs:
    """For each set of up to three doors: what to add to an entry to go through each, and then how many they are."""
    moves = np.zeros((_WAYS, 4), np.int64)
    for doors in range(1, _WAYS):
        way, others = FIRST_WAY[doors], doors & doors - 1
        moves[doors, 0] = (2 * (EAST[way] + SOUTH[way] * stride) << _ROOM) + _ONWARD[way]
        moves[doors, 1], moves[doors, 2], moves[doors, 3] = moves[others, 0], moves[others, 1], moves[others, 3] + 1
    return moves


@kernel
def _steps_back(stride: int) -> Longs:
    """By an entry's ways."""
    back = np.zeros(_WAYS, np.int64)
    for way in range(4):
        back[_ONWARD[way]] = -EAST[way] - SOUTH[way] * stride
    return back


@kernel
def _reach(tile: int, stride: int, odd_x: int, odd_y: int) -> int:
    """Steps to the next room: 2 from a room, and 1 from a door."""
    return 1 + (tile % stride & 1 == odd_x and tile // stride & 1 == odd_y)


@kernel
def _set_out(queue: Longs, tail: int, exits: Bytes, stride: int, tile: int, reach: int, rest: int) -> int:
    """Queue the rooms next to a tile, which are `reach` steps away. Returns the queue's new end."""
    for way in range(4):
        if exits[tile] >> way & 1:
            queue[tail] = rest + (tile + reach * (EAST[way] + SOUTH[way] * stride) << _ROOM) + _ONWARD[way]
            tail += 1
    return tail


@kernel(cost=0.5)
def _spread(
    cells: Bytes, costs: NDArray[Any], stride: int, odd_x: int, odd_y: int, source: int, even: bool
) -> tuple[Ints, bool]:
    """Also says whether the field is right: where costs are not `even`, it gives up at the first loop."""
    u, exits, moves = np.uint64, _exits(cells, stride), _moves(stride)
    lengths, queue = np.full(len(cells), -1, np.int32), np.empty(len(cells) + 8, np.int64)
    back = _steps_back(stride)
    lengths[source], reach = 0, _reach(source, stride, odd_x, odd_y)
    before = (reach - 2) * costs[source]  # so that a door that is the source comes to 0
    head, tail = 0, _set_out(queue, 0, exits, stride, source, reach, before << _DISTANCE)
    exits[source] = 0
    while head < tail:
        if head > _REWIND and 2 * head > tail:
            for place in range(tail - head):
                queue[place] = queue[head + place]
            head, tail = 0, tail - head
        entry = queue[u(head)]
        head += 1
        room, ways = entry >> _ROOM & _ROOMS, entry & _WAYS
        door, doors = u(room + back[u(ways)]), exits[u(room)]
        length = (entry >> _DISTANCE) + costs[door]
        if not even and not doors and cells[u(room)]:
            return lengths, False
        # A room that has been reached has no exits left, like a wall. What is written for either goes to a spare tile.
        exits[u(room)] = 0
        lengths[door] = min(np.uint32(lengths[door]), np.uint32(length))
        lengths[u(room * (doors > 0))] = length = length + costs[u(room)]
        entry, ways = length << _DISTANCE | room << _ROOM, u(ways & doors)
        for place in range(3):
            queue[u(tail + place)] = entry + moves[ways, place]
        tail += moves[ways, 3]
    lengths[0] = -1
    return lengths, True


@kernel
def _retrace(rooms: Bytes, stride: int, room: int, ways: int, end: int, points: Ints, row: int, onward: int) -> int:
    """Write the way back from a room to `end` on the rows after `row`, or before it. Returns the last row used."""
    u, x, y = np.uint64, room % stride - 1, room // stride - 1
    back = _steps_back(stride)
    while room != end:
        way, step = _CAME[u(ways)], back[u(ways)]
        for _ in range(2):
            room, x, y, row = room + step, x - EAST[u(way)], y - SOUTH[u(way)], row + onward
            points[u(row), 0], points[u(row), 1] = x, y
            if room == end:
                break
        ways = rooms[u(room)] & _WAYS
    return row


@kernel(cost=0.4)
def lattice_route(cells: Bytes, stride: int, odd_x: int, odd_y: int, start: int, goal: int) -> Ints:
    """A shortest route between two different tiles; with no rows if there is none.

    It is breadth-first from both ends. One queue keeps them level, so the first meeting is on a shortest route.
    A room that has been reached holds its entry's side and ways in place of its exits.
    """
    u, rooms, moves = np.uint64, _exits(cells, stride), _moves(stride)
    queue, head, tail = np.empty(len(cells) + 16, np.int64), 0, 0
    for reach in 1, 2:  # a door's rooms are the nearer
        for tile, side in (start, _FROM_START), (goal, _FROM_GOAL):
            if _reach(tile, stride, odd_x, odd_y) == reach:
                tail = _set_out(queue, tail, rooms, stride, tile, reach, side)
                rooms[tile] = side
    while head < tail:
        entry = queue[u(head)]
        head += 1
        room = entry >> _ROOM & _ROOMS
        held = rooms[u(room)]
        if not 0 < held <= _WAYS:
            if held and not held & entry & ~_WAYS:
                middle = 2 * (entry >> _DISTANCE) + 4
                points = np.empty((2 * middle + 1, 2), np.int32)
                points[middle, 0], points[middle, 1] = room % stride - 1, room // stride - 1
                out = entry if entry & _FROM_START else held
                on = held if entry & _FROM_START else entry
                first = _retrace(rooms, stride, room, out & _WAYS, start, points, middle, -1)
                return points[first : _retrace(rooms, stride, room, on & _WAYS, goal, points, middle, 1) + 1]
            continue
        rooms[u(room)] = entry & (1 << _ROOM) - 1
        entry, ways = (entry & ~_WAYS) + (1 << _DISTANCE), u(entry & held)
        for place in range(3):
            queue[u(tail + place)] = entry + moves[ways, place]
        tail += moves[ways, 3]
    return np.empty((0, 2), np.int32)


def lattice_field(board: Board, source: int) -> Ints | None:
    """None unless the board is a lattice, and has no costs or no loops."""
    if not board.rooms or board.dearest * len(board.cells) > MAX_DISTANCE:
        return None
    lengths, is_right = _spread(
        board.cells, board.narrow_costs, board.stride, *board.rooms, source, board.costs is None
    )
    return lengths if is_right else None
