import io
import re

import numpy as np
import pytest
from PIL import Image

from game.content.files.conversion import encode_grid
from game.content.files.maze_picture import MUD_TINT, WATER_TINT
from game.files import InputError
from game.lab.charts import render
from game.lab.comparison import chart, compare, sweep
from game.lab.export import draw_searches
from game.lab.handout import Handout, Sheet, door, generated
from game.lab.paper.page import ROUTE
from game.lab.paper.worksheet import worksheet
from game.lab.puzzle import Puzzle
from game.lab.runs import Search, solve, trace_search
from game.lab.solvers import SOLVERS
from game.mazes import generate
from game.mazes.formats import Grid
from game.nav import Board, shortest_path
from game.nav.searches.request import Options
from tests.oracles import drawn


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB")).astype(int)


def has(picture, colour):
    return (picture == tuple(bytes.fromhex(colour[1:]))).all(axis=2)


COSTS = np.pad([[1, 3, 9, 3, 1], [1, 1, 1, 1, 1]], 1)
POND = Puzzle(Board(COSTS, COSTS), (1, 1), (5, 1))


def searched(puzzle, solver):
    return Search(puzzle, solve(puzzle, solver), trace_search(puzzle, solver, Options()), Options(), r"$\frac{ 迷路")


def test_a_printed_maze_can_be_walked_in_at_one_door_and_out_at_the_other():
    blank, answer = (
        pixels(worksheet(generated(1, 5, 6, 1, "prim", 0), Handout(answers=answers), "png", 50))
        for answers in (False, True)
    )
    red = has(answer, ROUTE)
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
    picture = draw_searches([searched(muddy, solver)], "svg").decode()
    assert "#ffffff" in picture and "Water costs 9" in picture and "tiles expanded" in picture


def test_an_animation_has_a_frame_for_each_step_and_ends_on_the_picture():
    search = searched(Puzzle.across(generate(3, 1, 1)), "astar")
    film = Image.open(io.BytesIO(draw_searches([search], "gif")))
    assert film.n_frames == 1 + search.run.expanded + 1
    film.seek(film.n_frames - 1)
    assert abs(np.asarray(film.convert("RGB")) - pixels(draw_searches([search], "png", dpi=90))).mean() < 1


def test_a_chart_is_on_white_and_logarithmic_only_where_one_bar_would_flatten_the_rest():
    def bars(*solvers):
        return chart(compare(sweep([(5, 5)], 1, 1, "prim", 0), solvers, Options()), "expanded", False)

    assert b"logarithmic" in render(bars("bfs", "genetic"), "svg")
    assert b"logarithmic" not in render(bars("bfs", "astar"), "svg")
    assert pixels(render(bars("bfs"), "png", scale=0.5))[0, 0].tolist() == [255] * 3


def test_a_board_of_tiles_is_printed_with_its_own_ends_and_no_doors():
    sheet = worksheet([Sheet(POND, "")], Handout(), "svg").decode()
    assert all(f"<!-- {words} -->" in sheet for words in ("S", "G", "The cheapest way from S to G costs 6"))
    assert "Finish" not in sheet


def test_a_plain_picture_shades_mud_and_water():
    png, svg = (encode_grid(Grid(POND.board), kind) for kind in ("png", "svg"))
    assert has(pixels(png), MUD_TINT).sum() == 2 * has(pixels(png), WATER_TINT).sum() > 0
    assert MUD_TINT.encode() in svg and WATER_TINT.encode() in svg


def test_visited_mud_has_the_colour_of_visited_floor():
    def colours(costs):
        puzzle = Puzzle(Board(np.ones((1, 4)), [costs]), (0, 0), (3, 0))
        return pixels(draw_searches([searched(puzzle, "bfs")], "png", dpi=72))[92, 312]  # high in the second tile

    assert colours([1, 3, 1, 1]).tolist() == colours([1, 1, 1, 1]).tolist() != [255] * 3


def test_a_verdict_never_runs_into_the_next_figure():
    assert b"tiles expanded. Cost 16, 167% over 6 -->" in draw_searches([searched(POND, "bfs")], "svg")


def test_an_animation_waits_for_its_captions_unless_it_is_hurried():
    def pause(**how):
        film = Image.open(io.BytesIO(draw_searches([searched(Puzzle.across(drawn("..")), "astar")], "gif", **how)))
        film.seek(1)
        return film.info["duration"]

    assert (pause(), pause(speed=4)) == (2000, 500)


def test_the_fittest_walk_is_drawn_over_the_walkers():
    purple = has(
        pixels(draw_searches([searched(Puzzle.across(drawn("......")), "genetic")], "png", 5, dpi=72)), "#6a3fc0"
    )
    assert purple[115, 252:468].all()


def test_a_race_is_drawn_at_a_tick_at_its_finish_and_as_a_film():
    racers = [searched(POND, "bfs"), searched(POND, "astar")]
    midway, finish = (draw_searches(racers, "svg", tick, pace=1) for tick in (racers[1].run.expanded + 6, None))
    assert b"1st after" in midway and b"walking, at a cost of" in midway and b"2nd" not in midway
    last = racers[0].run.expanded + 16
    assert f"2nd after {last} ticks".encode() in finish
    with pytest.raises(InputError, match=f"ends on tick {last}"):
        draw_searches(racers, "svg", last + 1, pace=1)
    short = [searched(Puzzle.across(drawn("..")), solver) for solver in ("dijkstra", "astar")]
    assert Image.open(io.BytesIO(draw_searches(short, "gif", pace=1))).n_frames == 4


def test_a_worksheet_is_blank_and_then_answered():
    search = [searched(POND, "astar")]
    blank = draw_searches(search, "png", worksheet=True, dpi=50)
    assert not has(pixels(blank)[:135], "#7fe0d2").any()  # no frontier
    assert b"Write g, h and f" in draw_searches(search, "svg", worksheet=True)
    assert len(re.findall(rb"/Type /Page\b", draw_searches(search, "pdf", worksheet=True))) == 2
    with pytest.raises(InputError, match="room for 22x26 tiles, not 23x3"):
        draw_searches([searched(Puzzle.across(generate(11, 1, 1)), "astar")], "pdf", worksheet=True)


def test_a_sweep_has_no_bands_to_overlap():
    samples = compare(sweep([(3, 3), (5, 5)], 2, 1, "prim", 0), ["bfs", "astar"], Options())
    drawing = render(chart(samples, "expanded", True), "svg")
    assert b"PolyCollection" not in drawing and drawing.count(b'id="LineCollection') == 2
