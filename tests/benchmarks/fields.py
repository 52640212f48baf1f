"""`distance_field` against tcod, dijkstra3d and scipy, and `generate` against labmaze."""

import itertools
import sys

import dijkstra3d
import labmaze
import numpy as np
import tcod.path
from scipy.sparse import csgraph

from game.mazes import generate
from game.nav import Board, distance_field
from tests.benchmarks.harness import print_table, race
from tests.benchmarks.peers import lead_rows, seconds_each
from tests.nav.peers import graph_of

CASES = {"plain": (False, False), "weighted": (True, False), "eight-way": (False, True)}


def measure(kind, side, weighted, diagonal):
    def prepare(passable, costs):
        board, graph = Board(passable, costs), graph_of(Board(passable, costs), diagonal)
        steps = (passable * (costs if weighted else 1)).astype(np.int8)
        weights = np.asfortranarray(np.where(passable, steps, np.inf), np.float32)

        def with_tcod(point):
            distances = tcod.path.maxarray(passable.shape, np.int32)
            distances[point[::-1]] = 0
            return tcod.path.dijkstra2d(distances, steps, *((5, 7) if diagonal else (1, None)), out=distances)

        ways = 8 if diagonal else 4
        return {
            "ours": lambda point: distance_field(board, [point], diagonal),
            "tcod": with_tcod,
            "dijkstra3d": lambda point: dijkstra3d.distance_field(weights, point[::-1], connectivity=ways),
            "scipy": lambda point: csgraph.dijkstra(graph, indices=point[1] * board.width + point[0]),
        }

    def check(passable, costs, answers):
        # Only scipy can be told not to cut corners.
        fields = [answers[name] for name in (("ours", "scipy") if diagonal else answers)]
        return all(
            np.allclose(*(each.reshape(passable.shape)[passable] for each in (field, fields[0]))) for field in fields
        )

    return seconds_each(kind, side, prepare, 1, check, weighted)


def maze_row(side):
    seeds = itertools.count(1)
    ours, peer = race(
        {
            "ours": lambda: generate(side // 2, side // 2, seed=next(seeds)),
            "labmaze": lambda: labmaze.RandomMaze(
                height=side + 1, width=side + 1, max_rooms=0, simplify=False, random_seed=next(seeds)
            ),
        }
    ).values()
    return [f"{side + 1}x{side + 1}", f"{ours * 1e3:.2f}", f"{peer * 1e3:.2f}", f"{peer / ours:.0f}x"]


if __name__ == "__main__":
    rows = lead_rows(CASES, measure)
    print_table(next(rows), rows)
    if not sys.argv[1:]:
        print()
        print_table(["Tiles", "generate, ms", "labmaze, ms", "Lead"], map(maze_row, (256, 1000)))
