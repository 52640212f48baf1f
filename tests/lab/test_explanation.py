"""What the lab says of a step must be what the search did."""

import re

import numpy as np
import pytest

from game.lab.explanation import Explanation
from game.lab.lessons import lessons
from game.lab.methods import METHODS
from game.lab.puzzle import Puzzle
from game.lab.race import USUAL_PACE, Walk
from game.lab.runs import solve, trace_search
from game.lab.solvers import SOLVERS
from game.lab.trace_cursor import TraceCursor
from game.nav import Board
from game.nav.searches.request import Options


def explained(puzzle, solver, options, step=0):
    board, fine = puzzle.board, bool(METHODS[solver].figures)
    cursor = TraceCursor(trace_search(puzzle, solver, options), board.width, board.height, fine=fine)
    cursor.seek(step)
    return Explanation(cursor, puzzle, solver, options)


def marsh(seed):
    rng = np.random.default_rng(seed)
    floor = rng.random((9, 12)) > 0.2
    floor[0] = floor[:, -1] = True
    return Puzzle.across(Board(floor, rng.choice([1, 1, 1, 3, 9], floor.shape)))


QUEUED = [
    ("bfs", Options()),
    ("bidirectional", Options()),
    ("dijkstra", Options()),
    ("greedy", Options()),
    ("astar", Options()),
    ("astar", Options(diagonal=True)),
    ("astar", Options(heuristic="euclidean", weight=2.25)),
    ("jps", Options()),
    ("jps", Options(diagonal=True)),
]


@pytest.mark.parametrize(("solver", "options"), QUEUED)
def test_the_tile_shown_as_next_is_the_next_taken_and_the_arrows_are_the_route(solver, options):
    for puzzle in map(marsh, range(3)):
        why, taken = explained(puzzle, solver, options), 0
        for step in range(1, why.cursor.steps + 1):
            promised = [*why.seeds, *map(why.point, why.waiting)]
            why.cursor.seek(step)
            assert why.reason().moment in dict(why.method.lines)
            if why.reason().moment == "take":
                assert why.cursor.current[0] == promised[0]
                taken += 1
        run = solve(puzzle, solver, options, repeats=1)
        assert (taken + 1, why.expanded, why.reason().moment) == (run.expanded, run.expanded, "arrive")
        if solver not in ("bidirectional", "jps"):
            assert why.way_to(puzzle.goal)[::-1].tolist() == run.path.tolist()
        if SOLVERS[solver].weighted:
            assert float(why.figures(why.cursor.event)["g"]) == pytest.approx(run.length, abs=0.06)


def test_the_stack_is_the_way_back():
    puzzle = marsh(1)
    why = explained(puzzle, "dfs", Options())
    for step in range(1, why.cursor.steps + 1):
        why.cursor.seek(step)
        assert [list(why.point(event)) for event in why.waiting] == why.way_to(why.cursor.current[0]).tolist()
    assert why.way_to(puzzle.goal)[::-1].tolist() == solve(puzzle, "dfs", repeats=1).path.tolist()


@pytest.mark.parametrize(
    ("solver", "step", "tie"),
    [
        ("astar", 1, "No tie: only (0,0) had f = 4."),
        ("astar", 4, "*Tie* with (0,1) at f = 4. Their h is equal too, and (1,0) had waited longest."),
        ("astar", 6, "*Tie* with (0,1) at f = 4. Their h is equal too, and (1,0) had waited longest."),
        ("astar", 9, "*Tie* with 2 others at f = 4. (2,1) won by its lower h: 1 against 2."),
        ("dijkstra", 4, "*Tie* with (0,1) at g = 1. (1,0) had waited longest."),
    ],
)
def test_a_tie_is_told_with_what_broke_it(solver, step, tie):
    assert explained(Puzzle.across(Board(np.ones((3, 3)))), solver, Options(), step).tie() == tie


def test_a_cheaper_way_is_told_with_both_costs():
    puzzle = Puzzle(Board(np.ones((2, 4)), [[1, 1, 1, 9], [1, 3, 1, 9]]), (0, 0), (3, 1))
    why, told = explained(puzzle, "dijkstra", Options(diagonal=True)), []
    for step in range(why.cursor.steps):
        why.cursor.seek(step)
        told.append(why.reason())
    assert ("better", "A cheaper way to (1,1): g = 1 + 3 for mud = 4, down from 4.2") in told


PAGES = [(lesson, page) for lesson in lessons() for page in lesson.pages]


@pytest.mark.parametrize(("lesson", "page"), PAGES, ids=[f"{lesson.name}: {page.name}" for lesson, page in PAGES])
def test_a_lesson_shows_what_it_claims(lesson, page):
    for runner in page.runners:
        options = runner.options(Options(page.diagonal))
        run = solve(lesson.puzzle, runner.solver, options, repeats=1)
        assert (run.expanded, round(run.length, 1)) == (runner.expands, runner.costs)
    figures = {f"{figure:g}" for runner in page.runners for figure in (runner.expands, runner.costs)}
    assert set(re.findall(r"\d+(?:\.\d+)?", page.text)) <= figures
    if page.step is not None:
        why = explained(lesson.puzzle, runner.solver, options, page.step)
        assert page.says and page.says in (why.reason().sentence + why.tie()).lower()


def test_there_are_six_lessons_and_each_ends_in_a_race_that_makes_its_point():
    def race(lesson):
        walks = [
            Walk(lesson.puzzle, USUAL_PACE, solve(lesson.puzzle, one.solver, one.options(Options(page.diagonal))))
            for page in lesson.pages[-1:]
            for one in page.runners
        ]
        return [(walk.run.length == pytest.approx(walk.run.optimum), walk.thinking, walk.finish) for walk in walks]

    (queue, stack), (steps, cost), (greedy, a_star, blind), guesses, weights, (plain, jumping) = map(race, lessons())
    assert queue[0] and not stack[0]
    assert cost[0] and not steps[0] and cost[2] < steps[2]
    assert a_star[0] and blind[0] and not greedy[0] and greedy[1] < a_star[1] < blind[1] and a_star[2] < greedy[2]
    assert all(best for best, _, _ in guesses) and guesses[0][1] > guesses[1][1] > guesses[2][1]
    assert [best for best, _, _ in weights] == [True, True, False, False]
    assert sorted(weights, key=lambda walk: -walk[1]) == weights
    assert plain[0] and jumping[0] and 5 * jumping[1] < plain[1]
