"""What a user's program hands to a public function gives the right answer, or InputError."""

import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from game.files import InputError
from game.lab.puzzle import Puzzle
from game.lab.runs import solve
from game.mazes import generate, measure
from game.mazes.contest import ContestMaze
from game.mazes.contest_generation import generate_contest
from game.nav import Board, NavigationService, distance_field, downhill, flee_field, shortest_path
from game.nav.searches.request import Evolution, Options

ROWS = [[1, 0, 1], [1, 1, 1]]
GRID = np.array(ROWS)


@pytest.mark.parametrize(
    "grid",
    [
        np.array(Image.fromarray(GRID.astype(np.uint8) * 255).convert("1")),
        (GRID.astype(np.uint8) * 2).view(np.bool_),
        GRID * 256,
        GRID * 0.5,
        GRID.astype(">i2"),
        np.asfortranarray(GRID),
        np.ma.masked_array(GRID),
    ],
)
def test_truth_is_stored_as_one_however_it_came(grid):
    board = Board(grid)
    assert board.cells.tolist() == Board(ROWS).cells.tolist()
    assert distance_field(board, [(0, 0)]).tolist() == [[0, -1, 4], [1, 2, 3]]


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([list("#.#")], "characters"),
        (["#.#"], "characters"),
        ([[b"0", b"1"]], "characters"),
        ([[1, np.inf]], "inf or nan"),
        ([[1, np.nan]], "inf or nan"),
        ([[1, None]], "object"),
        ([[1j]], "complex"),
        (np.ma.masked_equal(GRID + 1, 1), "masked"),
        (np.ones((2, 2, 3)), "3-D"),
    ],
)
def test_what_is_not_truth_is_refused(grid, cause):
    with pytest.raises(InputError, match=cause):
        Board(grid)


@pytest.mark.parametrize("cost", [0, -1, 1.5, np.nan, np.inf, 2**32 + 1])
def test_a_bad_cost_is_refused_on_floor_and_ignored_on_a_wall(cost):
    assert Board(ROWS, [[1, cost, 1], [1, 2, 1]]).costs.tolist() == [[1, 0, 1], [1, 2, 1]]
    with pytest.raises(InputError, match="tile 2,1 costs"):
        Board(ROWS, [[1, 1, 1], [1, 1, cost]])


@pytest.mark.parametrize("narrow", [np.uint8, np.int16, np.uint64])
def test_narrow_points_end_at_the_right_tile(narrow):
    board, (start, goal) = Board(np.ones((401, 401))), np.array([(250, 250), (255, 253)], narrow)
    for path in solve(Puzzle(board, start, goal)).path, shortest_path(board, start, goal):
        assert (path[0].tolist(), path[-1].tolist(), len(path)) == ([250, 250], [255, 253], 9)
    assert NavigationService().field(board, start)[253, 255] == 8
    assert measure(board, within=start).longest_path == 800


def test_narrow_sizes_and_settings_mean_what_they_say():
    assert generate(np.uint8(200), np.int8(2), np.int16(1), braid=np.float16(0.5)) == generate(200, 2, 1, braid=0.5)
    assert generate_contest(np.int8(16), np.uint8(16), 1) == generate_contest(16, 16, 1)
    puzzle = Puzzle.across(generate(9, 9, 1))
    narrow, usual = (
        solve(puzzle, "genetic", Options(evolution=Evolution(population=number(255), effort=number(1))))
        for number in (np.uint8, int)
    )
    assert narrow.fitness == usual.fitness


@pytest.mark.parametrize(
    "call",
    [
        lambda: distance_field(GRID, [(0, 0)]),
        lambda: shortest_path(GRID, (0, 0), (2, 1)),
        lambda: NavigationService().field(ROWS, (0, 0)),
        lambda: measure(GRID),
        lambda: Puzzle(GRID, (0, 0), (2, 1)),
        lambda: Puzzle.across(GRID),
        lambda: ContestMaze.from_board(GRID),
        lambda: solve(Board(ROWS)),
        lambda: solve(Puzzle.across(Board(ROWS)), "best"),
        lambda: distance_field(Board(ROWS), (0, 0)),
        lambda: distance_field(Board(ROWS), None),
        lambda: shortest_path(Board(ROWS), (0.5, 0), (2, 1)),
        lambda: generate(2.5, 3),
        lambda: generate(3, 3, braid="0.5"),
        lambda: generate(3, 3, braid=np.nan),
        lambda: generate(3, 3, algorithm=None),
        lambda: generate_contest(16.0, 16),
        lambda: Evolution(tournament=2.5),
        lambda: NavigationService(-1),
        lambda: distance_field(Board(ROWS), [(0, 0)], diagonal="no"),
        lambda: distance_field(Board(ROWS), [(0, 0)], limit=-1),
        lambda: distance_field(Board(ROWS), [(0, 0)], limit=np.nan),
        lambda: distance_field(Board(np.ones((1, 600)), np.full((1, 600), 10**6)), [(0, 0)]),
        lambda: flee_field(Board(ROWS), [(1, 0)]),
        lambda: flee_field(Board(ROWS), [(0, 0)], daring=-1),
        lambda: NavigationService().nearest(Board(ROWS), (0, 0)),
        lambda: NavigationService().nearest(Board(ROWS), [(0, 0)], [1, 2]),
        lambda: NavigationService().nearest(Board(ROWS), [(0, 0)], [0.5]),
        lambda: NavigationService().nearest(Board(ROWS), [(0, 0)], [2**31]),
        lambda: NavigationService().nearest(Board(ROWS), [(0, 0)], {0: 5}),
        lambda: downhill(Board(ROWS), (0, 0)),
        lambda: downhill(GRID, (-1, 0)),
        lambda: downhill(GRID, (0.5, 0)),
        lambda: downhill(GRID, [(0, 0), (0.5, 0)]),
        lambda: downhill(GRID, [(np.inf, 0)]),
        lambda: downhill(GRID, None),
        lambda: downhill(GRID, [(0, 0), (3, 0)]),
        lambda: downhill(GRID, [(0, 0), (1,)]),
        lambda: downhill(GRID, (0, 0), (1, 0)),
        lambda: downhill(GRID, (0, 0), np.ones((3, 2), bool)),
    ],
)
def test_the_wrong_kind_of_thing_is_refused(call):
    with pytest.raises(InputError):
        call()


def test_threads_can_share_a_memo():
    board, memo = Board(np.ones((1, 5))), NavigationService(2000)

    def ask(first):
        return all(memo.field(board, (x % 5, 0))[0, 0] == x % 5 for x in range(first, first + 3000))

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(ask, range(4)))
    finally:
        sys.setswitchinterval(usual)
    assert memo.hits + memo.misses == 12_000
    assert (memo.stored_fields, memo.stored_bytes) == (2, 2 * (600 + 4 * 21))
