"""A foreign maze's start and goal: the letters that mark them, or else its doors."""

from collections.abc import Mapping
from typing import NamedTuple

from game.kernels import Bools
from game.mazes.formats.foreign.border import doors
from game.mazes.formats.grid import Grid, Style
from game.nav import Board, Point

_GOALS_OF = {"S": "GEF", "A": "B", "@": ">GE", "P": "."}  # each start, and the goals that go with it
_CLEAR_ALONE = "S@", "GE>"  # starts and goals that need no partner
MARKERS = frozenset("SGEFAB@>P.sgefab")


class Ends(NamedTuple):
    start: Point | None
    goals: tuple[Point, ...]
    symbols: tuple[str, str]  # of the start and the goal; empty where there is none


def marked_ends(places: Mapping[str, list[Point]]) -> Ends:
    """`places` has the tiles of each symbol that is neither wall nor floor. Those that mark no end are left out."""
    once = [symbol for symbol, points in places.items() if len(points) == 1]
    goals = [symbol for symbol in places if symbol in once or symbol.upper() in _CLEAR_ALONE[1]]
    pairs = [(start, goal) for start in once for goal in goals if goal.upper() in _GOALS_OF.get(start.upper(), "")]
    lone_start = next((symbol for symbol in once if symbol.upper() in _CLEAR_ALONE[0]), "")
    lone_goal = next((symbol for symbol in goals if symbol.upper() in _CLEAR_ALONE[1]), "")
    start, goal = pairs[0] if pairs else (lone_start, lone_goal)
    return Ends(places[start][0] if start else None, tuple(places.get(goal, ())), (start, goal))


NO_ENDS = Ends(None, (), ("", ""))


def grid_of(floor: Bools, ends: Ends, style: Style, reading: str) -> Grid:
    """With doors for the ends that are not marked, and with the ends added to the `reading`."""
    start, goals = ends.start, ends.goals
    gaps = doors(floor) or []
    unmarked = [gap[len(gap) // 2] for gap in gaps if not {start, *goals} & set(gap)]
    if start is None and len(unmarked) == (1 if goals else 2):
        start = unmarked.pop(0)
    if start and not goals:
        goals = tuple(unmarked)
    if start:
        reading += f"; the start is {ends.symbols[0] or 'the door'} at {start[0]},{start[1]}"
    if goals:
        others = f", and {len(goals) - 1:,} more" if goals[1:] else ""
        reading += f"; the goal is {ends.symbols[1] or 'the door'} at {goals[0][0]},{goals[0][1]}{others}"
    return Grid(Board(floor), start, goals, style=style, reading=reading)
