"""The contests' rules for building a maze, and where a maze breaks them.

A *place* is in half steps from the bottom-left post: both numbers odd for a cell, one for a side, none for a post.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.kernels import Bools
from game.mazes.contest import Cell, ContestMaze, centre, neighbour
from game.nav import distance_field

Place = tuple[int, int]

_CLASSIC_SIDE, _HALF_SIZE_SIDE = 16, 32


class Check(NamedTuple):
    rule: str
    breach: str = ""  # empty if the rule is kept
    places: tuple[Place, ...] = ()


def place_of(cell: Cell, direction: int | None = None) -> Place:
    """A cell's middle, or one of its sides."""
    middle = 2 * cell[0] + 1, 2 * cell[1] + 1
    return middle if direction is None else neighbour(middle, direction)


def check_rules(maze: ContestMaze, *, half_size: bool = False) -> list[Check]:
    """A half-size maze may be any size up to 32x32, with a goal of any size, anywhere."""
    half_size = half_size or max(maze.width, maze.height) > _CLASSIC_SIDE
    return [
        _size(maze, half_size),
        _start(maze),
        _goal(maze, half_size),
        _hollow(maze),
        _posts(maze),
        _way(maze),
        _follower(maze),
    ]


def _check(rule: str, breach: str, places: Iterable[Place]) -> Check:
    found = tuple(places)
    return Check(rule, breach.format(count=len(found), s="s" * (len(found) != 1)), found) if found else Check(rule)


def _size(maze: ContestMaze, half_size: bool) -> Check:
    size = maze.width, maze.height
    if half_size:
        rule, kept = "A half-size maze has up to 32×32 cells", max(size) <= _HALF_SIZE_SIDE
    else:
        rule, kept = "A classic maze has 16×16 cells", size == (_CLASSIC_SIDE, _CLASSIC_SIDE)
    return Check(rule, "" if kept else "This one has {}×{}.".format(*size))


def _start(maze: ContestMaze) -> Check:
    rule = "The start is the bottom-left cell, open only to the north"
    if maze.start_cell != (0, 0):
        return Check(rule, "It is at {},{}.".format(*maze.start_cell), (place_of(maze.start_cell),))
    wrong = (place_of((0, 0), side) for side, walled in ((0, False), (1, True)) if maze.walls[0, 0, side] != walled)
    return _check(rule, "It needs a wall to the east and none to the north.", wrong)


def _goal(maze: ContestMaze, half_size: bool) -> Check:
    goals = set(maze.goal_cells)
    if half_size:
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*goals, strict=True))
        rule, wanted = "The goal is one rectangle", {(x, y) for x in columns for y in rows}
    else:
        rule, wanted = "The goal is the middle of the maze", set(centre(maze.width, maze.height))
    return _check(rule, "It is out by {count} cell{s}.", map(place_of, sorted(goals ^ wanted)))


def _hollow(maze: ContestMaze) -> Check:
    goals = set(maze.goal_cells)
    inner = ((cell, side) for cell in maze.goal_cells for side in (0, 1) if neighbour(cell, side) in goals)
    walls = (place_of(cell, side) for cell, side in inner if maze.walls[cell[1], cell[0], side])
    return _check("No wall stands inside the goal", "It holds {count} wall{s}.", walls)


def _posts(maze: ContestMaze) -> Check:
    is_open = maze.board.passable[::-1]
    bare: Bools = is_open[1:-2:2, 2:-1:2] & is_open[3::2, 2:-1:2] & is_open[2:-1:2, 1:-2:2] & is_open[2:-1:2, 3::2]
    goals = set(maze.goal_cells)
    posts = (
        (2 * x + 2, 2 * y + 2)
        for y, x in np.argwhere(bare).tolist()
        if not goals.issuperset(((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)))
    )
    return _check("A wall touches every post outside the goal", "{count:,} bare post{s}.", posts)


def _way(maze: ContestMaze) -> Check:
    field = distance_field(maze.board, [maze.start])
    reached = any(field[y, x] >= 0 for x, y in maze.goals)
    return Check("The goal can be reached", "" if reached else "Walls cut it off from the start.")


def _follower(maze: ContestMaze) -> Check:
    hands = [hand for hand, turn in (("left", -1), ("right", 1)) if _hand_finds_goal(maze, turn)]
    breach = f"{'Either' if len(hands) == 2 else f'The {hands[0]}'} hand on the wall finds it." if hands else ""
    return Check("A wall follower cannot reach the goal", breach)


def _hand_finds_goal(maze: ContestMaze, turn: int) -> bool:
    walls, goals, seen = maze.walls.tolist(), set(maze.goal_cells), set[tuple[Cell, int]]()
    cell, heading = maze.start_cell, 0
    while cell not in goals and (cell, heading) not in seen:
        seen.add((cell, heading))
        ways = ((heading + turn * share) % 4 for share in (1, 0, -1, -2))
        if (way := next((way for way in ways if not walls[cell[1]][cell[0]][way]), None)) is not None:
            cell, heading = neighbour(cell, way), way
    return cell in goals
