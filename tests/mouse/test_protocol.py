import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.mouse.marks import Marks
from game.mouse.protocol import InvalidCommandError, Protocol
from game.mouse.robot import Robot
from game.mouse.wall_map import WallMap
from tests.mouse.mazes import WORKED_EXAMPLE, any_maze, drawn, scattered

OPEN = scattered(7, 7, seed=0, walled=0).unmarked()


def session(maze=OPEN):
    return Protocol(Robot(maze), WallMap(maze.width, maze.height), Marks())


def replies(protocol, commands):
    return " ".join(filter(None, map(protocol.serve, commands.split(", "))))


def test_size():
    assert replies(session(scattered(4, 2, seed=0)), "mazeWidth,   mazeHeight  ") == "4 2"


def test_sensors_from_a_centre_and_from_an_edge():
    around = "wallFront, wallFrontRight, wallRight, wallBackRight, wallBack, wallBackLeft, wallLeft, wallFrontLeft"
    protocol = session()
    assert replies(protocol, around) == "false true false true true true true true"
    assert replies(protocol, f"moveForwardHalf, {around}") == "ack false false true false false true true true"
    assert replies(protocol, "wallFront 0, wallFront x, wallFront 11, wallFront 12") == "false false false true"


def test_a_diagonal_run_and_its_cost():
    protocol = session()
    assert replies(protocol, "turnRight45, moveForwardHalf, turnLeft45") == "ack crash ack"
    replies(protocol, "moveForwardHalf, turnRight45, moveForwardHalf 5")
    assert (protocol.robot.u, protocol.robot.v) == (6, 7)
    asked = (
        "getStat best-run-distance, getStat best-run-turns, getStat best-run-effective-distance, getStat total-turns"
    )
    assert replies(protocol, f"{asked}, getStat score") == "6 1 4.5 3 6.25"


@pytest.mark.parametrize("move", ["moveForward 0", "moveForward -1", "moveForward 1.5", "moveForward 99999999999"])
def test_a_move_of_no_distance_crashes_for_free(move):
    assert replies(session(), f"{move}, getStat total-distance, getStat best-run-turns") == "crash 0 -1"


def test_driving_through_the_goal_does_not_count():
    assert replies(session(), "moveForward 3, turnRight, moveForward 5, getStat score") == "ack ack ack 2000"


def test_reset_costs_15_once_and_only_a_better_run_replaces_the_best():
    protocol, run = session(), "moveForward 3, turnRight90, moveForward 3"
    protocol.reset_requested = True
    assert replies(protocol, f"{run}, wasReset, wasReset, ackReset, ackReset, wasReset").endswith(
        "true true ack ack false"
    )
    replies(protocol, run)
    asked = (
        "getStat current-run-effective-distance, getStat best-run-effective-distance, getStat total-effective-distance"
    )
    assert replies(protocol, f"{asked}, getStat score") == "23 8 31 12.3"


@pytest.mark.parametrize(
    "line",
    [
        *("", "WallFront", "hello", "turnLeft 1", "wallFront 1 2", "wallFront\t1", "getStat", "getStat speed"),
        *("setWall 0 0 x", "setColor 0 0 z", "setColor 0 0 gg", "setColor a 0 g", " clearAllText", "setText 0  0 a"),
    ],
)
def test_a_malformed_command_is_invalid(line):
    with pytest.raises(InvalidCommandError):
        session().serve(line)


def test_drawings_have_no_reply_and_can_be_seen_at_any_step():
    protocol = session(drawn(WORKED_EXAMPLE))
    first = "setWall 1 0 w, setWall 0 0 n, setColor 2 1 V, setColor 0 0 g, setColor 9 -1 g, setText 1 1 a  é456789XY"
    assert replies(protocol, first) == ""
    protocol.marks.step = 1
    replies(protocol, "clearWall 0 0 e, clearWall 0 1 s, clearAllColor, setColor 0 0 r, setColor 1 0 r, clearColor 1 0")
    replies(protocol, "clearAllText, setText 0 0 x, setText 0 1 y, clearText 0 0")
    assert protocol.marks.at(0) == {
        ("east wall", (0, 0)): "wall",
        ("north wall", (0, 0)): "wall",
        ("colour", (2, 1)): "V",
        ("colour", (0, 0)): "g",
        ("text", (1, 1)): "a  ?456789",
    }
    assert protocol.marks.at(1) == {("colour", (0, 0)): "r", ("text", (0, 1)): "y"}


COMMANDS = st.sampled_from(["turnLeft45", "turnRight45", "turnRight", "ackReset"]) | st.builds(
    "{} {}".format,
    st.sampled_from(["moveForward", "moveForwardHalf", "wallFront", "wallBackLeft", "wallRight"]),
    st.integers(0, 9),
)


@given(any_maze(5), st.lists(COMMANDS, min_size=30, max_size=80))
def test_what_a_program_is_credited_with_knowing_is_true(maze, commands):
    protocol = session(maze)
    replies(protocol, ", ".join(commands))
    assert all(maze.walls[y, x, direction] == wall for (x, y), direction, wall in protocol.known.readings)
