"""The planner against brute force: every route, cut into pieces in every way, timed by plain kinematics."""

from functools import cache
from itertools import pairwise
from math import inf, pi, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files import InputError
from game.mazes.contest import STEPS, neighbour
from game.mouse.motion import Motion
from game.mouse.speed_run import plan
from tests.mouse.mazes import any_maze, drawn, full_map

MOTIONS = st.builds(
    Motion,
    st.sampled_from([0.09, 0.18]),
    st.floats(0.5, 30),
    st.floats(0.3, 6),
    st.floats(0.1, 2),
    st.floats(0.1, 2),
    st.booleans(),
)


def routes(maze, cell, been):
    """Every route that repeats no cell, as directions."""
    if cell in maze.goal_cells:
        yield ()
        return
    for way in range(4):
        if not maze.walls[cell[1], cell[0], way] and (ahead := neighbour(cell, way)) not in been:
            yield from ((way, *rest) for rest in routes(maze, ahead, been | {ahead}))


def line_seconds(motion, cells, entry, leaving):
    metres, rate, top = cells * motion.cell_metres, motion.acceleration, motion.top_speed
    speeding_up, braking = (top**2 - entry**2) / (2 * rate), (top**2 - leaving**2) / (2 * rate)
    if speeding_up + braking <= metres:
        return (top - entry) / rate + (top - leaving) / rate + (metres - speeding_up - braking) / top
    peak = sqrt((2 * rate * metres + entry**2 + leaving**2) / 2)
    return (peak - entry) / rate + (peak - leaving) / rate


def route_seconds(motion, ways):
    if not ways:
        return 0
    sharp, gentle = motion.turn_speeds
    turns = [0, *((after - before) % 4 for before, after in pairwise(ways)), 0]  # in each cell; the ends are half cells

    def pieces(at):
        if turns[at]:
            yield "corner", at + 1
        end = at + 1
        while end < len(turns) and ((turns[at] and turns[end] == 4 - turns[end - 1]) or turns[at] == turns[end] == 0):
            end += 1
            if turns[at] and motion.diagonals:
                yield "diagonal", end
        if not turns[at]:
            yield "straight", end

    @cache
    def rest(at, kind, end, entry):
        cells = (end - at) * sqrt(0.5) if kind == "diagonal" else end - at - (at == 0) / 2 - (end == len(turns)) / 2
        if end == len(turns):
            return line_seconds(motion, cells, entry, 0)
        best = inf
        for following, following_end in pieces(end):
            speed = gentle if {kind, following} == {"straight", "diagonal"} else sharp
            own = pi / 4 * motion.cell_metres / sharp if kind == "corner" else line_seconds(motion, cells, entry, speed)
            best = min(best, own + rest(end, following, following_end, speed))
        return best

    return rest(0, *next(pieces(0)), 0)


@settings(max_examples=300)
@given(any_maze(5), MOTIONS)
def test_both_routes_match_brute_force(maze, motion):
    task = full_map(maze), maze.start_cell, maze.goal_cells, motion
    fastest, shortest = plan(*task), plan(*task, shortest=True)
    timed = {ways: route_seconds(motion, ways) for ways in routes(maze, maze.start_cell, {maze.start_cell})}
    if not timed:
        assert fastest is shortest is None
        return
    assert fastest.seconds == pytest.approx(min(timed.values()))
    assert (shortest.length, shortest.seconds) == pytest.approx(min((len(ways), s) for ways, s in timed.items()))
    for route in fastest, shortest:
        ways = tuple(STEPS.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(route.cells))
        assert timed[ways] == pytest.approx(route.seconds)


def test_a_straight_by_hand():
    maze = drawn("o---o---o---o---o---o\n| S               G |\no---o---o---o---o---o")
    # 4 m: a second up to 2 m/s, a second over the middle 2 m, and a second to stop.
    motion = Motion(cell_size=1, acceleration=2, top_speed=2)
    assert plan(full_map(maze), (0, 0), maze.goal_cells, motion).seconds == pytest.approx(3)


def test_a_longer_route_with_fewer_turns_wins_until_diagonals_are_allowed():
    maze = drawn("""
o---o---o---o---o
|               |
o   o---o---o   o
|   |   |     G |
o   o---o   o---o
|   |       |   |
o   o   o---o   o
| S     |       |
o---o---o---o---o
""")
    task = full_map(maze), (0, 0), maze.goal_cells
    assert plan(*task, Motion(turn_90=0.3, diagonals=False)).length == 7
    assert plan(*task, Motion(turn_90=0.3)).waypoints == ((1, 1), (2, 1), (6, 5), (7, 5))


@pytest.mark.parametrize("value", [0, -1, float("nan"), inf])
def test_an_impossible_model_is_refused(value):
    with pytest.raises(InputError, match="top speed must be from"):
        Motion(top_speed=value)
