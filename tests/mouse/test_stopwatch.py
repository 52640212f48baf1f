"""Timing against runs worked out on paper.

Cells are 1 m. The mouse gains 4 m/s a second up to 2 m/s, so from rest it is at top speed after half a metre and
half a second: just at the gate. It turns at 1 m/s, so a quarter circle takes pi/4 s, and so does a pivot. Between
1 and 2 m/s lie 0.25 s and 0.375 m, which is 1/16 s more than those metres take at top speed.
"""

from dataclasses import replace
from math import pi, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.mazes.contest import ContestMaze
from game.mouse.contest_rules import Allowance
from game.mouse.motion import TURNS, Motion
from game.mouse.moves import Visit, time_drive
from game.mouse.protocol import Protocol
from game.mouse.robot import Robot
from game.mouse.speed_run import best_route
from game.mouse.wall_map import WallMap
from tests.mouse.mazes import any_maze, scattered

PAPER = Motion(cell_size=1, acceleration=4, top_speed=2, turn_90=1, turn_45=1, search_speed=0.5)
ARC, CHANGE = pi / 4, 1 / 16
WORDS = {"F": "moveForward", "H": "moveForwardHalf", "R": "turnRight", "L": "turnLeft", "r": "turnRight45"}
WORDS |= {"l": "turnLeft45", "?": "wallFront", "!": "ackReset"}


def drive(commands, goal, motion=PAPER, allowance=Allowance(), maze=None):  # noqa: B008
    """In a field of 6x6 cells with no walls, unless there is a maze."""
    maze = maze or ContestMaze(scattered(6, 6, seed=0, walled=0).board, (0, 0), (goal,))
    robot = Robot(maze, motion, allowance)
    protocol = Protocol(robot, WallMap(maze.width, maze.height))
    for command in commands.split():
        protocol.serve(f"{WORDS[command[0]]} {command[1:]}")
    robot.stopwatch.finish(robot.driven)
    return robot.stopwatch


@pytest.mark.parametrize(
    ("commands", "goal", "seconds"),
    [
        ("F5", (0, 5), 4 / 2),
        ("F F H H F2", (0, 5), 4 / 2),  # however it is split into commands
        ("F5", (0, 3), 2 / 2),  # straight through the goal
        ("F3 R F3", (3, 3), 2 * (2 / 2 + CHANGE) + ARC),
        ("F3 R F R F2", (1, 1), 3 / 2 + 2 * CHANGE + 2 * ARC),
        ("H3 r H4 l H3", (2, 5), 2 / 2 + 4 * sqrt(0.5) / 2 + 4 * CHANGE),
        ("H5 r H r H5", (3, 3), 2 * (2 / 2 + CHANGE) + ARC),  # cutting one cell is a corner
        # Up 3 cells and back 2, with an about-turn: to and from rest, half a metre takes half a second.
        ("F3 R R F2 L F2", (2, 1), (2 / 2 + 0.5) + 2 * ARC + (0.5 + 1 / 2 + CHANGE) + ARC + (1 / 2 + CHANGE)),
        # It stops at the far wall, pivots, and sets off again.
        ("F9 R F3", (3, 5), (4 / 2 + 0.5) + ARC + (0.5 + 2 / 2)),
        ("? F ? F ? F", (0, 3), 2 / 0.5),  # searching
    ],
)
def test_a_run_on_paper(commands, goal, seconds):
    assert drive(commands, goal).runs[0].seconds == pytest.approx(seconds, abs=1e-4)


def test_walls_that_it_has_read_before_do_not_slow_it():
    first, second = drive("? F ? F ? F ! ? F ? F ? F", (0, 3)).runs
    assert (first.seconds, first.searched, second.seconds, second.searched) == (4, 3, 1, 0)


def test_a_session_on_paper():
    # 0.5 + 1 + 0.5 s to the goal and as long back, 2 ARC for each about-turn, and 2 s at the start.
    lap = 2 + 2 * ARC + 2 + 2 * ARC + 2
    watch = drive("F3 R R F3 R R F3 ! F R R F R R F3", (0, 3), allowance=Allowance(runs=3))
    first, second, third, fourth = watch.runs
    assert [run.outcome for run in watch.runs] == ["goal", "goal", "returned", "goal"]
    assert (first.started, second.started, third.started) == pytest.approx((0.5, lap + 0.5, lap + 4.5), abs=1e-4)
    assert (second.ukmars_score, second.apec_score) == pytest.approx((1, 1 + (lap + 0.5) / 30), abs=1e-4)
    assert (third.seconds, fourth.seconds, fourth.ukmars_score) == (None, 1, None)
    assert [watch.clock_at(half_steps) for half_steps in (0, 1, 3, 5, 6)] == [0, 0.5, 1, 1.5, 2]


def test_a_touch_or_a_crash_costs_later_runs_two_seconds_at_apec():
    lifted = drive("F ! F3", (0, 3)).runs
    assert [run.outcome for run in lifted] == ["reset", "goal"]
    assert lifted[1].apec_score == pytest.approx(1 + (1 + 2 + 0.5) / 30 + 2, abs=1e-4)
    (crashed,) = drive("L F R F3", (0, 3)).runs
    assert crashed.apec_score == pytest.approx(1 + 0.5 / 30 + 2, abs=1e-4)


def test_a_run_that_ends_after_the_clock_has_a_time_but_no_score():
    runs = [drive("F3", (0, 3), allowance=Allowance(seconds=limit)).runs[0] for limit in (1.5, 1.49)]
    assert [(run.seconds, run.ukmars_score) for run in runs] == [(1, 1), (1, None)]


@pytest.mark.parametrize(
    ("path", "notation"),
    [
        ("FRF", "FWD2 SS90R FWD2"),
        ("LLF", "FWD1 SS180L FWD2"),
        ("RL", "FWD1 SS90R FWD1 SS90L FWD1"),
        ("rlrF", "FWD1 SD45R DIA3 DS45R FWD2"),
        ("FRrlL", "FWD2 SD135R DIA2 DS135L FWD1"),
        ("rllr", "FWD1 SD45R DIA2 DD90L DIA2 DS45R FWD1"),
    ],
)
def test_each_turn_has_its_name_and_its_own_speed(path, notation):
    """A letter for each cell between the first and the last. Small ones are cut."""
    visits, (x, y), (dx, dy) = [Visit((0, 0))], (0, 1), (0, 1)
    for letter in path + "F":
        visits.append(Visit((x, y), cut=letter.islower()))
        dx, dy = {"F": (dx, dy), "R": (dy, -dx), "L": (-dy, dx)}[letter.upper()]
        x, y = x + dx, y + dy
    speeds = {name: 1 + place / 10 for place, name in enumerate(TURNS)}
    moves, _ = time_drive(visits, replace(PAPER, turns=tuple(speeds.items())))
    assert " ".join(move.name for move in moves) == notation
    assert all(turn.entry == turn.leaving == speeds[turn.name[:-1]] for turn in moves[1::2])


@settings(max_examples=150)
@given(any_maze(3), st.lists(st.sampled_from([*"FFHHHRLrl?!", "F2", "H2"]), min_size=60, max_size=60))
def test_no_drive_beats_the_best_possible(maze, commands):
    watch = drive(" ".join(commands), None, Motion(), maze=maze)
    best = best_route(maze, Motion())
    assert all(run.seconds >= best.seconds - 1e-4 for run in watch.runs if run.outcome == "goal")
    clocks = [watch.clock_at(half_steps) for half_steps in range(100)]
    assert clocks == sorted(clocks)
