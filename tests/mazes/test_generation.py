from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files import InputError
from game.lab.trace_cursor import TraceCursor
from game.mazes import GENERATORS, generate, measure
from game.mazes.generation import generate_traced
from game.nav import Board, trace
from tests.oracles import drawn, open_points, plain_field

sides, seeds = st.integers(1, 12), st.integers(-(2**70), 2**70)
every_generator = pytest.mark.parametrize("name", GENERATORS)


def loops(board):
    """How many, in a board that must be connected."""
    tiles, points = board.passable, open_points(board)
    field = plain_field(tiles.tolist(), points[:1])
    assert all(field[y][x] >= 0 for x, y in points)
    return (tiles[1:] & tiles[:-1]).sum() + (tiles[:, 1:] & tiles[:, :-1]).sum() - len(points) + 1


@every_generator
@settings(max_examples=30)
@given(sides, sides, seeds)
def test_every_maze_is_perfect(name, width, height, seed):
    board = generate(width, height, seed, name)
    tiles = board.passable
    assert tiles.shape == (2 * height + 1, 2 * width + 1)
    assert tiles[1::2, 1::2].all()
    assert not (tiles[::2, ::2].any() or tiles[[0, -1]].any() or tiles[:, [0, -1]].any())
    assert loops(board) == 0


@every_generator
@pytest.mark.parametrize("braid", [0, 0.5])
def test_the_trace_ends_on_the_maze_itself(name, braid):
    board, steps = generate_traced(9, 6, 4, name, braid)
    assert board == generate(9, 6, 4, name, braid) != generate(9, 6, 5, name, braid)
    replay = TraceCursor(steps, board.width, board.height)
    replay.seek(replay.steps)
    assert np.array_equal(replay.grid(replay.marks), board.passable * trace.DONE)
    assert set((steps.events & 15).tolist()) <= {*GENERATORS[name].captions, trace.CONTINUE, trace.BRAID}


@every_generator
def test_a_maze_one_cell_wide_and_very_long(name):
    for size in (1, 2000), (2000, 1):
        assert measure(generate(*size, 1, name)).longest_path == 3998


def chi_squared(name):
    """Against all 192 mazes of 3x3 cells being equally likely."""
    counts = Counter(generate(3, 3, seed, name).passable.tobytes() for seed in range(192 * 40))
    return sum((count - 40) ** 2 / 40 for count in counts.values()) + (192 - len(counts)) * 40


def test_the_random_walks_are_uniform_and_prim_is_not():
    one_in_a_thousand = 257  # for 191 degrees of freedom
    assert chi_squared("wilson") < one_in_a_thousand
    assert chi_squared("aldous-broder") < one_in_a_thousand
    assert chi_squared("origin-shift") < one_in_a_thousand
    assert chi_squared("prim") > one_in_a_thousand


def test_origin_shift_is_perfect_after_every_step():
    board, steps = generate_traced(5, 4, 1, "origin-shift")
    replay = TraceCursor(steps, board.width, board.height)
    for step in range(1, replay.steps + 1):
        replay.seek(step)
        assert loops(Board(replay.grid(replay.marks) != trace.UNTOUCHED)) == 0


def test_braiding_opens_that_share_of_dead_ends():
    perfect, half, whole = (generate(40, 40, 1, braid=share) for share in (0, 0.5, 1))
    assert (half.passable >= perfect.passable).all()
    assert 0 == loops(perfect) < loops(half) < loops(whole)
    assert 0.35 < measure(half).dead_ends / measure(perfect).dead_ends < 0.6
    assert measure(whole).dead_ends == 0
    assert generate(1, 5, 1, braid=1) == generate(1, 5, 1)


def test_a_seed_gives_the_same_maze_everywhere():
    assert generate(4, 2, seed=7) == drawn("######### #.#.#...# #.#.###.# #.......# #########")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 5), "at least 1x1"),
        ((900_000, 900_000), "past the limit"),
        ((5, 5, 1, "krusal"), "did you mean 'kruskal'"),
        ((5, 5, 1, "prim", 1.5), "from 0 to 1"),
        ((5, 5, 1, "prim", float("nan")), "from 0 to 1"),
        ((1, 200_000, 1, "wilson"), "walks at random"),
    ],
)
def test_impossible_mazes_are_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        generate(*arguments)


def test_measures_of_a_small_maze():
    found = measure(drawn("####### #.....# #.#.### #.#...# #######"))
    assert (found.dead_ends, found.junctions, found.longest_path, found.perfect) == (3, 1, 8, True)
    assert set(found.longest_ends) == {(1, 3), (5, 3)}
    assert not measure(drawn("../..")).perfect
    assert not measure(drawn("..#./..##")).perfect  # its loop and its island would cancel in a count of edges


@given(seeds)
@settings(max_examples=10)
def test_the_longest_path_is_the_farthest_pair(seed):
    board = generate(5, 4, seed, "kruskal")
    fields = [plain_field(board.passable.tolist(), [point]) for point in open_points(board)]
    assert measure(board).longest_path == np.max(fields)
