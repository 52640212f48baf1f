"""The field that creatures follow, put together from each light's memoized distances."""

from typing import NamedTuple

import numpy as np

from game.kernels import Ints
from game.nav.slope import NO_ROUTE, add_light, drain
from game.rules.components import LOUD, NOBODY, QUIET, STILL, Light, Voice
from game.rules.state import Course, State


class Beacon(NamedTuple):
    """A light as it counts at this moment."""

    entity: int
    slot: int
    tile: int
    offset: int


class Landscape(NamedTuple):
    """One course's field, by tile, for showing and explaining."""

    heights: Ints
    basins: Ints  # the slot of the light that the tile drains to; -1 for none
    ways: Ints  # the first downhill direction; -1 for none


def beacons(state: State, quarry: int = NOBODY) -> list[Beacon]:
    """Every light, or the quarry alone while it is on the board."""
    entities, found = state.entities, []
    for entity, light in entities.all(Light):
        voice = entities.get(entity, Voice)
        offset = min(QUIET, max(LOUD, light.offset + voice.offset)) if voice else light.offset
        found.append(Beacon(entity, light.slot, entities.tile[entity], offset))
    return found if quarry == NOBODY else [beacon for beacon in found if beacon.entity == quarry] or found


def _fill(state: State, course: Course, heights: Ints) -> None:
    board = state.terrain.board_for(course.gait)
    for beacon in beacons(state, course.quarry):
        add_light(heights, state.navigation.flat_field(board, beacon.tile), beacon.offset)


def freeze(state: State) -> Ints:
    """The heights of every course, as [course, tile]."""
    heights = np.empty((len(state.courses), state.board.cells.size), np.int32)
    heights.fill(NO_ROUTE)
    for number, course in enumerate(state.courses):
        _fill(state, course, heights[number])
    return heights


def landscape(state: State, course: Course | None = None) -> Landscape:
    """Walkers' by default."""
    course = course or state.courses[0]
    heights = np.full(state.board.cells.size, NO_ROUTE, np.int32)
    _fill(state, course, heights)
    basins = np.full_like(heights, -1)
    for beacon in beacons(state, course.quarry):
        # A light that a louder one drowns out has a lower neighbour, and no basin of its own.
        if all(heights[beacon.tile + step] >= heights[beacon.tile] for step in state.board.steps):
            basins[beacon.tile] = beacon.slot
    return Landscape(heights, basins, drain(heights, state.board.stride, basins))


def flows_to(state: State, creature: int) -> int:
    """The slot of the light whose basin it stands in; -1 for none."""
    course = state.entities.course[creature]
    return -1 if course == STILL else landscape(state, state.courses[course]).basins.item(state.entities.tile[creature])
