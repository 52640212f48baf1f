"""Changes to a maze of cells. Each gives a new maze, with its border still closed."""

from dataclasses import replace

import numpy as np

from game.files import InputError
from game.mazes.contest import Cell, ContestMaze, centre, neighbour
from game.mazes.contest_rules import Place, place_of
from game.nav import Board


def is_inner_side(maze: ContestMaze, place: Place) -> bool:
    u, v = place
    return (u + v) % 2 == 1 and 0 < u < 2 * maze.width and 0 < v < 2 * maze.height


def has_wall(maze: ContestMaze, side: Place) -> bool:
    return not maze.board.passable[-1 - side[1], side[0]]


def with_wall(maze: ContestMaze, side: Place, wall: bool) -> ContestMaze:
    if not is_inner_side(maze, side):
        raise InputError("The border stays closed.")
    if has_wall(maze, side) == wall:
        return maze
    tiles = maze.board.passable.copy()
    tiles[-1 - side[1], side[0]] = not wall
    return replace(maze, board=Board(tiles))


def with_goal(maze: ContestMaze, cell: Cell, is_goal: bool) -> ContestMaze:
    goals = {*maze.goal_cells, cell} if is_goal else set(maze.goal_cells) - {cell}
    if not goals:
        raise InputError("A maze needs a goal: mark the new one first.")
    return replace(maze, goal_cells=tuple(sorted(goals)))


def blank(width: int, height: int, *, walled: bool = False) -> ContestMaze:
    """With only the start's wall; or with every wall, to carve, but for the start's door and those in the goal."""
    maze = ContestMaze.from_walls(np.ones((height, width, 4), np.bool_))
    tiles = maze.board.passable[::-1].copy()
    tiles[1::2, 1:-1] |= not walled
    tiles[1:-1, 1::2] |= not walled
    sides = [(cell, side) for cell in maze.goal_cells for side in (0, 1) if neighbour(cell, side) in maze.goal_cells]
    for u, v in place_of((0, 0), 0), *(place_of(*side) for side in sides):
        tiles[v, u] = is_inner_side(maze, (u, v))
    tiles[1, 2] = False
    return replace(maze, board=Board(tiles[::-1]))


def resized(maze: ContestMaze, width: int, height: int) -> ContestMaze:
    """From the bottom-left corner. A goal in the middle stays in the middle."""
    tiles = blank(width, height).board.passable[::-1].copy()
    rows, columns = 2 * min(height, maze.height), 2 * min(width, maze.width)
    tiles[:rows, :columns] = maze.board.passable[::-1][:rows, :columns]
    cells = {(x, y) for x, y in (maze.start_cell, *maze.goal_cells) if x < width and y < height}
    goals = () if maze.goal_cells == centre(maze.width, maze.height) else sorted(cells.intersection(maze.goal_cells))
    start = maze.start_cell if maze.start_cell in cells else (0, 0)
    return ContestMaze(Board(tiles[::-1]), start, tuple(goals) or centre(width, height))
