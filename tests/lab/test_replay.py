import numpy as np
import pytest

from game.lab.explanation import Explanation
from game.lab.puzzle import Puzzle
from game.lab.runs import solve, trace_search
from game.lab.solvers import SOLVERS
from game.lab.trace_cursor import TraceCursor
from game.mazes import generate
from game.nav import Board, distance_field, trace
from game.nav.searches.request import Options


def replayed(puzzle, solver, options):
    board = puzzle.board
    return TraceCursor(trace_search(puzzle, solver, options), board.width, board.height)


@pytest.mark.parametrize("solver", SOLVERS)
def test_going_back_undoes_going_forward(solver):
    puzzle = Puzzle.across(generate(7, 5, 2, "prim", 0.3))
    replay, pictures = replayed(puzzle, solver, Options()), []
    for step in range(replay.steps + 1):
        replay.seek(step)
        pictures.append(replay.marks.copy())
        assert step == 0 or replay.current[1] in SOLVERS[solver].captions
    assert all(replay.marks[replay.tile(point)] for point in solve(puzzle, solver).path.tolist())
    assert not replay.grid(replay.marks)[~puzzle.board.passable].any()
    for step in [*range(replay.steps, -1, -1), replay.steps // 2, 1, replay.steps, 0]:
        replay.seek(step)
        assert np.array_equal(replay.marks, pictures[step])


@pytest.mark.parametrize("heuristic", ["manhattan", "euclidean"])
def test_each_step_of_a_star_is_an_expansion_with_its_true_cost(heuristic):
    floor = np.random.default_rng(3).random((20, 30)) > 0.2
    puzzle, options = Puzzle.across(Board(floor)), Options(heuristic=heuristic)
    replay, true_costs = replayed(puzzle, "astar", options), distance_field(puzzle.board, [puzzle.start])
    assert replay.steps == solve(puzzle, "astar", options).expanded > 40
    why = Explanation(replay, puzzle, "astar", options)
    for step in range(1, replay.steps + 1):
        replay.seek(step)
        (x, y), _ = replay.current
        assert why.figures(replay.event)["g"] == str(true_costs[y, x])


def test_a_full_tape_stops_recording_but_not_the_search(monkeypatch):
    monkeypatch.setattr(trace, "MAX_EVENTS", 25)
    steps = trace_search(Puzzle.across(generate(9, 9, 1)), "bfs", Options())
    assert len(steps.events) == 25
    assert not steps.complete
