"""`shortest_path` against pyastar2d, tcod's A* and w9-pathfinding's searches."""

import math

import numpy as np
import pyastar2d
import tcod.path
from w9_pathfinding import envs, pf

from game.nav import Board, shortest_path
from tests.benchmarks.harness import print_table
from tests.benchmarks.peers import lead_rows, seconds_each
from tests.nav.peers import cost_of_walk

CASES = {"plain": (False, False), "diagonal": (False, True), "weighted": (True, False), "both": (True, True)}


def measure(kind, side, weighted, diagonal):
    def prepare(passable, costs):
        board, steps = Board(passable, costs), passable * (costs if weighted else 1)
        weights = np.where(passable, steps, np.inf).astype(np.float32)
        grid = envs.Grid(
            np.where(passable, steps, -1).tolist(),
            diagonal_movement=envs.DiagonalMovement(int(diagonal)),  # never, or only where no corner is cut
            diagonal_movement_cost_multiplier=math.sqrt(2),
        )
        with_tcod = tcod.path.AStar(np.ascontiguousarray(steps.T, np.int8), diagonal=math.sqrt(2) * diagonal)
        finders = pf.AStar, pf.BiAStar, *([] if weighted or diagonal else [pf.BiBFS])
        return {
            "ours": lambda start, goal: shortest_path(board, start, goal, diagonal),
            **{f"w9 {finder.__name__}": finder(grid).find_path for finder in finders},
            "pyastar2d": lambda start, goal: pyastar2d.astar_path(weights, start[::-1], goal[::-1], diagonal),
            "tcod": lambda start, goal: with_tcod.get_path(*start, *goal),
        }

    def check(passable, costs, answers):
        # With diagonals, pyastar2d and tcod cut corners, so their routes differ.
        board = Board(passable, costs)
        return math.isclose(*(cost_of_walk(board, answers[name], diagonal) for name in ("ours", "w9 AStar")))

    return seconds_each(kind, side, prepare, 2, check, weighted)


if __name__ == "__main__":
    rows = lead_rows(CASES, measure)
    print_table(next(rows), rows)
