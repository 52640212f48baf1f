"""The field that creatures follow, put together from each light's memoized distances."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.kernels import Ints
from game.nav.slope import NO_ROUTE, drain, first_downhill
from game.rules.components import LOUD, NOBODY, QUIET, STILL, Flaring, Light, Voice
from game.rules.state import FieldKey, State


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
        voice, flare = entities.get(entity, Voice), entities.get(entity, Flaring)
        offset = light.offset + (voice.offset if voice else 0) + (flare.offset if flare else 0)
        for charm in state.charms:
            offset += charm.offset(state, entity)
        found.append(Beacon(entity, light.slot, entities.tile[entity], offset and min(QUIET, max(LOUD, offset))))
    return _counted(found, quarry)


def _counted(lights: list[Beacon], quarry: int) -> list[Beacon]:
    return lights if quarry == NOBODY else [light for light in lights if light.entity == quarry] or lights


def freeze(state: State, courses: Sequence[FieldKey] = (), lights: list[Beacon] | None = None) -> Ints:
    """The heights as [course, tile], for the state's own courses and lights unless others are given."""
    courses, lights = courses or state.courses, beacons(state) if lights is None else lights
    heights = np.empty((len(courses), state.board.cells.size), np.int32)
    heights.fill(NO_ROUTE)
    for number, (gait, quarry) in enumerate(courses):
        counted = [light[2:] for light in _counted(lights, quarry)]
        state.navigation.lower(heights[number], state.terrain.board_for(gait), counted)
    return heights


def landscape(state: State, course: FieldKey | None = None, lights: list[Beacon] | None = None) -> Landscape:
    """Walkers' by default. Other lights than the real ones may be given, to see what they would do."""
    course, lights = course or state.courses[0], beacons(state) if lights is None else lights
    heights = freeze(state, [course], lights)[0]
    basins = np.full_like(heights, -1)
    for beacon in _counted(lights, course.quarry):
        # A light that a louder one drowns out has a lower neighbour, and no basin of its own.
        if first_downhill(heights, beacon.tile, state.board.stride) < 0:
            basins[beacon.tile] = beacon.slot
    return Landscape(heights, basins, drain(heights, state.board.stride, basins))


def flows_to(state: State, creature: int) -> int:
    """The slot of the light whose basin it stands in; -1 for none."""
    course = state.entities.course[creature]
    return -1 if course == STILL else landscape(state, state.courses[course]).basins.item(state.entities.tile[creature])
