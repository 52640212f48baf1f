"""The planner against brute force: every route, with its turns named in every way, timed by plain kinematics."""

import re
from functools import cache
from itertools import pairwise
from math import inf, pi, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files import InputError
from game.mazes.contest import STEPS, neighbour
from game.mouse.motion import TURNS, Motion
from game.mouse.speed_run import plan
from game.mouse.wall_map import WallMap
from tests.mouse.mazes import any_maze, drawn

MOTIONS = st.builds(
    Motion,
    st.sampled_from([0.09, 0.18]),
    st.floats(0.5, 30),
    st.floats(0.3, 6),
    st.floats(0.1, 2),
    st.floats(0.1, 2),
    st.booleans(),
    turns=st.dictionaries(st.sampled_from(list(TURNS)), st.floats(0.5, 2)).map(lambda own: tuple(own.items())),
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
    """From the moment that it is half a cell from a rest, which is where the gates are."""
    metres, rate, top = cells * motion.cell_metres, motion.acceleration, motion.top_speed
    if cells <= ((entry == 0) + (leaving == 0)) / 2:
        return 0
    half = motion.cell_metres / 2
    ungated = sqrt(2 * half / rate) if top**2 > 2 * rate * half else half / top + top / (2 * rate)
    ungated *= (entry == 0) + (leaving == 0)
    speeding_up, braking = (top**2 - entry**2) / (2 * rate), (top**2 - leaving**2) / (2 * rate)
    if speeding_up + braking <= metres:
        return (top - entry) / rate + (top - leaving) / rate + (metres - speeding_up - braking) / top - ungated
    peak = sqrt((2 * rate * metres + entry**2 + leaving**2) / 2)
    return (peak - entry) / rate + (peak - leaving) / rate - ungated


# What a turn to the right needs of the cells before it and from it on, and how many of them it curves through.
# A capital is a quarter circle, and a small letter is a cell of a diagonal.
GRAMMAR = {
    "SS90": ("[^Rr]", "R", 1),
    "SS180": ("[^Rr]", "RR", 2),
    "SD45": ("[FL]", "RL", 0),
    "SD135": ("[^Rr]", "RRL", 1),
    "DS45": ("r", "[FLG]", 0),
    "DS135": ("r", "R", 1),
    "DD90": ("r", "RL", 0),
}
MIRROR = str.maketrans("RLrl", "LRlr")


def route_seconds(motion, ways):
    if not ways:
        return 0
    cells = "".join(("F", *("FRUL"[(after - before) % 4] for before, after in pairwise(ways)), "G"))

    def turns(at, before, leaving):
        for name, (behind, ahead, arcs) in GRAMMAR.items():
            for flip in {}, MIRROR:
                fits = re.match(behind.translate(flip), before) and re.match(ahead.translate(flip), cells[at:])
                if fits and name[0] == leaving and (motion.diagonals or "D" not in name):
                    yield name, arcs

    @cache
    def rest(at, kind, speed, before):
        if kind == "S":
            end = at + len(re.match("F*", cells[at:])[0])
            if cells[end] == "G":
                return line_seconds(motion, end - at + (at > 0) / 2, speed, 0)
            lines = [(end, end - at - (at == 0) / 2, "F" if end > at else before)]
        else:
            zigzag = len(re.match("(RL)*R?" if cells[at] == "R" else "(LR)*L?", cells[at:])[0])
            lines = [(at + n, n * sqrt(0.5), cells[at + n - 1].lower()) for n in range(2, zigzag + 1)]
        times = [inf]
        for end, length, last in lines:
            for name, arcs in turns(end, last, kind):
                own = motion.speeds[name]
                seconds = line_seconds(motion, length, speed, own) + arcs * pi / 4 * motion.cell_metres / own
                times.append(seconds + rest(end + arcs, name[1], own, cells[end + arcs - 1] if arcs else last))
        return min(times)

    return rest(0, "S", 0, "F")


@settings(max_examples=200)
@given(any_maze(5), MOTIONS)
def test_both_routes_match_brute_force(maze, motion):
    task = WallMap.whole(maze), maze.start_cell, maze.goal_cells, motion
    fastest, shortest = plan(*task), plan(*task, shortest=True)
    timed = {ways: route_seconds(motion, ways) for ways in routes(maze, maze.start_cell, {maze.start_cell})}
    if not timed:
        assert fastest is shortest is None
        return
    assert fastest.seconds == pytest.approx(min(timed.values()))
    assert (shortest.length, shortest.seconds) == pytest.approx(min((len(ways), s) for ways, s in timed.items()))
    for route in fastest, shortest:
        ways = tuple(STEPS.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(route.cells))
        assert timed[ways] == pytest.approx(route.seconds) == sum(move.seconds for move in route.moves)


def test_a_straight_by_hand():
    maze = drawn("o---o---o---o---o---o\n| S               G |\no---o---o---o---o---o")
    # 4 m: a second up to 2 m/s, a second over the middle 2 m, and a second to stop.
    # The half metre outside each gate takes the root of a half.
    motion = Motion(cell_size=1, acceleration=2, top_speed=2)
    assert plan(WallMap.whole(maze), (0, 0), maze.goal_cells, motion).seconds == pytest.approx(3 - 2 * sqrt(0.5))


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
    task = WallMap.whole(maze), (0, 0), maze.goal_cells
    assert plan(*task, Motion(turn_90=0.3, diagonals=False)).length == 7
    assert plan(*task, Motion(turn_90=0.3)).waypoints == ((1, 1), (2, 1), (6, 5), (7, 5))


@pytest.mark.parametrize("value", [0, -1, float("nan"), inf])
def test_an_impossible_model_is_refused(value):
    with pytest.raises(InputError, match="top speed must be from"):
        Motion(top_speed=value)
