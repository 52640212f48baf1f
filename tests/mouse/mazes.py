"""Mazes and maps for the micromouse tests."""

from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from game.files import Document
from game.mazes.contest import ContestMaze
from game.mazes.formats.contest import read_maze
from game.nav import Board, distance_field

WORKED_EXAMPLE = """\
+---+---+---+
|           |
+   +   +   +
|   |   |   |
+   +---+   +
|   |       |
+---+---+---+
"""
WALLED_IN = """\
o---o---o---o
|           |
o   o---o   o
|   |   |   |
o   o---o   o
|           |
o---o---o---o
"""


def drawn(text):
    return read_maze(Document(Path("maze.txt"), text.encode()))


def scattered(width, height, seed, walled=0.3):
    """Walls at random: loops, bare posts, sealed rooms, and a start and goals anywhere."""
    rng = np.random.default_rng(seed)
    tiles = rng.random((2 * height + 1, 2 * width + 1)) >= walled
    tiles[1::2, 1::2], tiles[::2, ::2], tiles[[0, -1]], tiles[:, [0, -1]] = True, False, False, False
    start, *goals = ((int(rng.integers(width)), int(rng.integers(height))) for _ in range(rng.integers(2, 4)))
    return ContestMaze(Board(tiles), start, tuple(sorted(set(goals))))


def any_maze(largest):
    sides = st.integers(1, largest)
    return st.builds(scattered, sides, sides, st.integers(0, 10**6), st.sampled_from([0.1, 0.3, 0.4]))


def true_length(maze):
    tiles = int(distance_field(maze.board, maze.goals)[maze.start[1], maze.start[0]])
    return tiles // 2 if tiles >= 0 else None
