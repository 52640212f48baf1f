import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.mazes import generate
from game.mazes.contest import ContestMaze
from game.mazes.contest_generation import generate_contest
from game.mouse.courses import Course, shipped
from game.mouse.mice import MICE
from game.mouse.robot import Robot
from game.mouse.trial import BuiltInTrial, Limits
from tests.mouse.mazes import WALLED_IN, any_maze, drawn, true_length


@settings(max_examples=400)
@given(any_maze(8), st.sampled_from(list(MICE)))
def test_no_mouse_proves_a_wrong_length_or_maps_a_wrong_wall(maze, name):
    trial = BuiltInTrial(maze, name)
    result, length = trial.run(), true_length(maze)
    assert all(maze.walls[y, x, direction] == wall for (x, y), direction, wall in trial.known.readings)
    if name == "follower":
        assert result.shortest in (None, length)
        assert result.status in (("no-path", "gave-up") if length is None else ("solved", "gave-up"))
    elif name == "racer":
        assert result.status == ("no-path" if length is None else "solved")
        assert result.best_run_seconds == result.best_possible_seconds or not length
    else:
        assert (result.status, result.shortest) == ("no-path" if length is None else "solved", length)
    if result.status == "solved":
        assert trial.robot.cell in maze.goal_cells
        assert result.fastest_run_seconds <= result.shortest_run_seconds


@pytest.mark.parametrize("name", MICE)
def test_a_mouse_needs_only_sensors_and_motors(name):
    maze = ContestMaze.from_board(generate(6, 4, seed=2))
    robot = Robot(maze)
    body = SimpleNamespace(senses_wall=robot.senses_wall, turn=robot.turn, forward=robot.forward)
    mouse = MICE[name](body, (6, 4), maze.start_cell, maze.goal_cells)
    list(mouse.explore())
    assert mouse.seen_goal and mouse.cell == robot.cell


@pytest.mark.parametrize("name", MICE)
def test_a_walled_in_goal_ends_in_no_path(name):
    maze = drawn(WALLED_IN)
    result = BuiltInTrial(maze, name).run()
    # The follower hugs the outer wall, but it sees each side of the goal on its right as it passes.
    assert (result.status, result.shortest, result.first_goal) == ("no-path", None, None)


def test_an_island_defeats_the_follower():
    maze = drawn(
        "+---+---+---+\n|           |\n+   +   +   +\n|           |\n+   +   +   +\n|           |\n+---+---+---+"
    )
    result = BuiltInTrial(maze, "follower").run()
    assert (result.status, result.reason) == ("gave-up", "it is going round in circles")


def test_exploring_stops_at_the_proof_and_nothing_is_sensed_after_it():
    trial = BuiltInTrial(Course.open(shipped()[0]).maze, "smart")
    sense, phases = trial.robot.senses_wall, set()
    trial.robot.senses_wall = lambda *ray: phases.add((trial.phase, trial.proven)) or sense(*ray)
    trial.run()
    assert phases == {("Searching", None), ("Proving", None)}
    assert trial.phase == "Speed run"


def test_the_step_limit_ends_a_run():
    trial = BuiltInTrial(generate_contest(seed=3), "plain", limits=Limits(max_steps=7))
    assert (trial.run().status, trial.robot.cells_driven) == ("gave-up", 7)


def test_the_racer_uses_the_runs_and_the_clock_that_it_has():
    def race(**limits):
        return BuiltInTrial(generate_contest(seed=1), "racer", limits=Limits(**limits)).run()

    assert [len(race(runs=runs).runs) for runs in (None, 1, 2, 7)] == [5, 1, 2, 7]
    fewer, hurried = race(maze_seconds=105), race(maze_seconds=55)
    assert fewer.proven_fastest and 1 < len(fewer.runs) < 5 and all(run.ukmars_score for run in fewer.runs)
    assert hurried.proven_fastest is None and len(hurried.runs) > 1 and all(run.ukmars_score for run in hurried.runs)


def test_the_racer_drives_the_best_possible_time_in_every_public_classic_maze(corpus):
    rows = [
        BuiltInTrial(Course.open(path).maze, "racer").run() for path in (corpus / "mazefiles" / "classic").iterdir()
    ]
    assert len(rows) > 200 and all(row.ukmars_score == row.best_possible_seconds for row in rows)


def test_the_public_mazes(corpus):
    driving = {"plain": 0, "smart": 0}
    for name, expected in json.loads((corpus / "expected.json").read_text())["mazes"].items():
        maze = Course.open(corpus / name).maze
        plain, smart = (BuiltInTrial(maze, mouse).run() for mouse in driving)
        assert plain.shortest == smart.shortest == expected["shortest"], name
        if "plain_mouse" in expected:
            assert {"first_goal": plain.first_goal, "proven": plain.proven} == expected["plain_mouse"], name
            driving["plain"] += plain.proven
            driving["smart"] += smart.proven
    assert driving["smart"] <= 0.87 * driving["plain"]
