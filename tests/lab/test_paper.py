import io
import re

import numpy as np
import pytest
from PIL import Image

from game.files import InputError
from game.lab.charts import render
from game.lab.comparison import chart, compare, sweep
from game.lab.export import draw_search
from game.lab.handout import Handout, Sheet, door, generated
from game.lab.paper.page import ROUTE
from game.lab.paper.worksheet import worksheet
from game.lab.puzzle import Puzzle
from game.lab.runs import Search, solve, trace_search
from game.lab.solvers import SOLVERS
from game.mazes import generate
from game.nav import Board, shortest_path
from game.nav.searches.request import Options
from tests.oracles import drawn


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB")).astype(int)


def searched(puzzle, solver):
    return Search(puzzle, solve(puzzle, solver), trace_search(puzzle, solver, Options()), Options(), r"$\frac{ 迷路")


def test_a_printed_maze_can_be_walked_in_at_one_door_and_out_at_the_other():
    blank, answer = (
        pixels(worksheet(generated(1, 5, 6, 1, "prim", 0), Handout(answers=answers), "png", 50))
        for answers in (False, True)
    )
    red = (answer == tuple(bytes.fromhex(ROUTE[1:]))).all(axis=2)
    red[:80] = False  # the word "Answers"
    ys, xs = np.nonzero(red)
    walls = blank.max(axis=2) < 120
    walls[: ys.min() - 1] = walls[ys.max() + 2 :] = False
    rows, columns = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    assert red.sum() > 500 and not (red & walls).any()
    inside = ~walls[rows[0] - 1 : rows[-1] + 2, columns[0] : columns[-1] + 1]  # no way round the sides
    assert shortest_path(Board(inside), (0, 0), (0, len(inside) - 1)) is not None
    assert xs.min() > columns[0] and xs.max() < columns[-1]


@pytest.mark.parametrize(("count", "per_page", "answers", "pages"), [(5, 4, True, 4), (3, 2, False, 2)])
def test_answers_have_their_own_pages(count, per_page, answers, pages):
    book = worksheet(generated(count, 3, 3, 1, "prim", 0), Handout("$_$", per_page, "letter", answers))
    assert len(re.findall(rb"/Type /Page\b", book)) == pages


def test_an_end_away_from_the_outer_wall_has_no_door_and_a_maze_may_have_no_answer():
    board = drawn("#######/#..#..#/#..#..#/#..#..#/#######")
    assert [door(board, end) for end in ((1, 1), (5, 2), (2, 2))] == [(0, -1), (1, 0), None]
    assert b"no way through" in worksheet([Sheet(Puzzle(board, (2, 2), (5, 2)), "")], Handout(), "svg")
    with pytest.raises(InputError, match="too fine to print"):
        generated(1, 5000, 5000, 1, "prim", 0)


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_search_is_drawn_on_white_with_its_verdict(solver):
    muddy = Puzzle.across(Board(np.ones((3, 4)), costs=[[1, 3, 9, 1], [1, 5, 1, 1], [1, 1, 1, 1]]))
    picture = draw_search(searched(muddy, solver), "svg").decode()
    assert "#ffffff" in picture and "Water costs 9" in picture and "tiles expanded" in picture


def test_an_animation_has_a_frame_for_each_step_and_ends_on_the_picture():
    search = searched(Puzzle.across(generate(3, 1, 1)), "astar")
    film = Image.open(io.BytesIO(draw_search(search, "gif")))
    assert film.n_frames == 1 + search.run.expanded + 1
    film.seek(film.n_frames - 1)
    assert abs(np.asarray(film.convert("RGB")) - pixels(draw_search(search, "png", dpi=90))).mean() < 1


def test_a_chart_is_on_white_and_logarithmic_only_where_one_bar_would_flatten_the_rest():
    def bars(*solvers):
        return chart(compare(sweep([(5, 5)], 1, 1, "prim", 0), solvers, Options()), "expanded", False)

    assert b"logarithmic" in render(bars("bfs", "genetic"), "svg")
    assert b"logarithmic" not in render(bars("bfs", "astar"), "svg")
    assert pixels(render(bars("bfs"), "png", scale=0.5))[0, 0].tolist() == [255] * 3
