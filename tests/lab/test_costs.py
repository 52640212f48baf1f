"""Mud and water: in the solvers, and in files."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.files.boards import read_source
from game.content.files.conversion import convert, encode_grid
from game.files import Document, InputError
from game.lab.figures import verdict
from game.lab.puzzle import Puzzle
from game.lab.runs import solve
from game.lab.solvers import SOLVERS
from game.mazes.formats import Grid
from game.nav import Board
from game.nav.searches.request import Options
from tests.oracles import boards, cheapest, open_points

POND = ": costs 3 (mud)\n~ costs 9 (water)\n\n#######\n#@:~:>#\n#.....#\n#######\n"


def read(text):
    return read_source(Document(Path("maze.txt"), text.encode()))


@st.composite
def marshes(draw):
    floor = draw(boards()).passable
    board = Board(floor, np.random.default_rng(draw(st.integers(0, 99))).choice([1, 1, 3, 9, 10**6], floor.shape))
    ends = st.sampled_from(open_points(board))
    return Puzzle(board, draw(ends), draw(ends))


@given(marshes(), st.sampled_from(["astar", "dijkstra"]), st.booleans(), st.sampled_from([0, 1, 3]))
def test_a_route_costs_no_more_than_its_weight_allows(puzzle, solver, diagonal, weight):
    run, least = solve(puzzle, solver, Options(diagonal, weight=weight), repeats=1), cheapest(puzzle, diagonal)
    assert run.optimum == pytest.approx(least)
    if least is not None:
        assert least * 0.999999 <= run.length <= least * 1.000001 * (max(1, weight) if solver == "astar" else 1)


@pytest.mark.parametrize("solver", [name for name in SOLVERS if name != "genetic"])
def test_a_solver_heeds_costs_or_is_known_not_to_and_its_route_is_priced(solver):
    grid = read(POND).grid
    muddy, dry = (solve(Puzzle(board, (1, 1), (5, 1)), solver) for board in (grid.board, Board(grid.board.passable)))
    assert np.array_equal(muddy.path, dry.path) != SOLVERS[solver].weighted
    assert verdict(muddy) == ("cost 6, the cheapest" if SOLVERS[solver].weighted else "cost 16, 167% over 6")


@given(marshes())
def test_a_saved_maze_opens_as_it_was_even_with_an_end_in_the_water(puzzle):
    if puzzle.start != puzzle.goal and puzzle.board.costs is not None:
        grid = Grid(puzzle.board, puzzle.start, (puzzle.goal,))
        assert read(encode_grid(grid, "tiles").decode()).grid == grid


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + POND.replace("\n", "\r\n"),
        "The pond, for Tuesday\n\n" + POND + "\nAsk about the bridge.\n",
        POND.upper().replace("\n", "  \n\n   "),
        POND.replace("~", "w").replace(":w:", ":W:"),
    ],
)
def test_it_reads_as_people_save_it(text):
    assert read(text).grid == read(POND).grid


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("costs 3", "costs 2.5", 1, "whole number"),
        ("costs 9", "costs 0", 2, "whole number"),
        ("~ costs", ": costs", 2, "has a cost already"),
        ("#.....#", "#..x..#", 6, "'x' has no cost"),
        ("#.....#", "#....#", 6, "this row has 6 tiles"),
        ("#.....#", "#..@..#", 6, "a second start"),
        ("#.....#\n#######", "#.....#\n#xxxxx#", 7, "no cost"),
    ],
)
def test_a_slip_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(POND.replace(old, new))
    assert caught.value.line == line


def test_a_conversion_keeps_them_or_says_that_it_does_not():
    kept, lost = (convert(read(POND), target, lambda: 1) for target in ("tiles", "movingai"))
    assert (kept.data.decode(), kept.lost) == (POND, [])
    assert "mud and water" in lost.lost[0]


def test_the_genetic_solver_ignores_costs_and_is_not_credited_for_missing_mud():
    costs = np.array([[1, 1, 1], [3, 3, 3]])
    muddy, dry = (solve(Puzzle(Board(costs, each), (0, 0), (2, 0)), "genetic") for each in (costs, None))
    assert muddy.fitness == dry.fitness
    assert (verdict(muddy), verdict(dry)) == ("cost 2, the cheapest by luck", "length 2, the shortest")
