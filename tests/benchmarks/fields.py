"""`distance_field` against tcod and dijkstra3d, and `generate` against labmaze."""

import dijkstra3d
import labmaze
import numpy as np
import tcod.path

from game.mazes import generate
from game.nav import Board, distance_field
from tests.benchmarks.harness import SIDES, print_table, race, random_points, sample_boards


def field_row(kind, passable):
    # Every library gets its input ready-made, in the layout that it prefers.
    board, costs = Board(passable), passable.astype(np.int8)
    weights = np.asfortranarray(np.where(passable, 1, np.inf), np.float32)

    def with_tcod(x, y):
        distances = tcod.path.maxarray(passable.shape, np.int32)
        distances[y, x] = 0
        return tcod.path.dijkstra2d(distances, costs, 1, None, out=distances)

    searches = {
        "ours": lambda x, y: distance_field(board, [(x, y)]),
        "tcod": with_tcod,
        "dijkstra3d": lambda x, y: dijkstra3d.distance_field(weights, (y, x), connectivity=4),
    }
    sources = random_points(passable, 6)
    answers = [search(*sources[0])[passable] for search in searches.values()]
    assert all(np.array_equal(answers[0], answer) for answer in answers)

    def from_each_source(search):
        for source in sources:
            search(*source)

    ours, *peers = race({name: lambda s=search: from_each_source(s) for name, search in searches.items()}).values()
    times = [f"{seconds / len(sources) * 1e3:.2f}" for seconds in (ours, *peers)]
    return [f"{kind} {board.width}x{board.height}", *times, f"{min(peers) / ours:.0f}x"]


def maze_row(side):
    ours, peer = race(
        {
            "ours": lambda: generate(side // 2, side // 2, seed=3),
            "labmaze": lambda: labmaze.RandomMaze(
                height=side + 1, width=side + 1, max_rooms=0, simplify=False, random_seed=3
            ),
        }
    ).values()
    return [f"{side + 1}x{side + 1}", f"{ours * 1e3:.2f}", f"{peer * 1e3:.2f}", f"{peer / ours:.0f}x"]


if __name__ == "__main__":
    header = ["Board", "distance_field, ms", "tcod, ms", "dijkstra3d, ms", "Lead"]
    print_table(header, [field_row(*sample) for sample in sample_boards()])
    print()
    print_table(["Tiles", "generate, ms", "labmaze, ms", "Lead"], [maze_row(side) for side in SIDES])
