"""`shortest_path` against pyastar2d, tcod's A* and w9-pathfinding, and a large maze from nothing to its route."""

import numpy as np
import pyastar2d
import tcod.path
from w9_pathfinding import envs, pf

from game.mazes import generate
from game.nav import Board, shortest_path
from tests.benchmarks.harness import print_table, race, random_points, sample_boards

PAIRS = 12


def path_row(kind, passable):
    # Every library gets its input ready-made, in the layout that it prefers. Each search gives its count of steps.
    board = Board(passable)
    weights = np.where(passable, 1, np.inf).astype(np.float32)
    with_tcod = tcod.path.AStar(np.ascontiguousarray(passable.T, np.int8), diagonal=0)
    with_w9 = pf.AStar(envs.Grid(np.where(passable, 1, -1).tolist()))
    searches = {
        "ours": lambda start, goal: len(shortest_path(board, start, goal)) - 1,
        "pyastar2d": lambda start, goal: len(pyastar2d.astar_path(weights, start[::-1], goal[::-1])) - 1,
        "tcod": lambda start, goal: len(with_tcod.get_path(*start, *goal)),
        "w9": lambda start, goal: len(with_w9.find_path(start, goal)) - 1,
    }
    pairs = list(zip(random_points(passable, PAIRS, seed=1), random_points(passable, PAIRS, seed=2), strict=True))
    assert len({search(*pairs[0]) for search in searches.values()}) == 1

    def every_pair(search):
        for pair in pairs:
            search(*pair)

    ours, *peers = race({name: lambda s=search: every_pair(s) for name, search in searches.items()}, 3).values()
    times = [f"{seconds / PAIRS * 1e3:.3f}" for seconds in (ours, *peers)]
    return [f"{kind} {board.width}x{board.height}", *times, f"{min(peers) / ours:.1f}x"]


def other_mazes():
    yield "Prim maze", generate(128, 128, 1, "prim").passable
    yield "Wilson maze", generate(128, 128, 1, "wilson").passable
    yield "braided maze", generate(128, 128, 1, braid=0.5).passable


def generate_and_solve():
    assert shortest_path(generate(1000, 1000, seed=5), (1, 1), (1999, 1999)) is not None


if __name__ == "__main__":
    header = ["Board", "shortest_path, ms", "pyastar2d, ms", "tcod, ms", "w9-pathfinding, ms", "Lead"]
    print_table(header, [path_row(*sample) for sample in (*sample_boards(), *other_mazes())])
    print(f"\n1000x1000 cells, generated and solved: {race({'ours': generate_and_solve})['ours'] * 1e3:.0f} ms")
