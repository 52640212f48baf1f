"""What the editor works out from a level after each change: its first moment, its light and its problems."""

from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from game.content.files.problems import Problem, doubts, problems
from game.content.level import EXPLORER, Level, start_battle
from game.nav import Point
from game.rules.lights import Landscape, landscape
from game.rules.state import State
from game.rules.terrain import WALL
from game.session.editor import edits

_MOST_LISTED = 99


class LevelAnalysis(NamedTuple):
    level: Level
    state: State
    field: Landscape
    nests: list[Point]
    problems: list[Problem]
    doubts: list[Problem]


def first_moment(level: Level) -> State:
    """The start of a battle on any map, however unfinished."""
    if EXPLORER in level.map:
        return start_battle(edits.showable(level))
    # A battle needs someone in it, so lend it an explorer on a row below the map, and take both away again.
    row = EXPLORER.ljust(edits.size_of(level)[0], "#")
    state = start_battle(edits.showable(replace(level, map=f"{level.map}{row}\n")))
    state.reshape(state.entities.tile[0], WALL)
    state.remove(0)
    return state


def analyse(level: Level) -> LevelAnalysis:
    found = list(islice(problems(level), _MOST_LISTED))
    doubted = [] if found else list(islice(doubts(level), _MOST_LISTED))
    state = first_moment(level)
    field = landscape(state)
    state.navigation.clear()  # the next stroke changes the walls
    return LevelAnalysis(level, state, field, edits.nests(level), found, doubted)
