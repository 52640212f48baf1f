"""Traps and machines on a generated floor: where creatures will stream past, and they cost the party little."""

import contextlib
from itertools import cycle, islice

import numpy as np

from game.content.generation import landmarks
from game.content.generation.draft import FloorDraft, NoRoomError
from game.content.generation.landmarks import Landmarks
from game.content.generation.recipe import Recipe
from game.content.level import holds, points_where
from game.kernels import Bools, Ints
from game.nav.board import DIRECTIONS
from game.nav.weighted import FAR

_TRAPS = "pit", "spikes", "pit", "boulder", "pit", "pit", "spikes", "pit", "boulder", "pit"
_ROLL = 3  # the least that a boulder must be able to roll


def _between(one: Ints, other: Ints) -> Bools:
    """The tiles on a shortest way between the sources of two fields."""
    total = one + other
    between: Bools = (total == total.min()) & (total < FAR)
    return between


def place(site: FloorDraft, recipe: Recipe, marks: Landmarks) -> None:
    trodden = landmarks.trodden(site, marks)
    pilgrims_way = np.any([_between(site.steps(at), site.steps(marks.stairs)) for at in site.all_of("pilgrim")], axis=0)
    # Traps upstream of an altar would take what is meant for it.
    offerings = [_between(site.steps(nest), site.steps(at)) for at in site.all_of("altar") for nest in marks.nests[1:]]
    places = [*marks.stops, marks.stairs, marks.party[0]]
    traffic = np.sum(
        [_between(site.steps(nest), site.steps(place)) for nest in marks.nests for place in places], axis=0
    )
    beside_route = site.steps(*points_where(trodden & site.board.passable))
    clear = (site.steps(*marks.nests, *places, *marks.party) >= 2) & (beside_route <= 8) & ~np.any(offerings, axis=0)
    for key in islice(cycle(_TRAPS), recipe.traps):
        allowed = clear & (site.steps(*site.all_of(*_TRAPS)) >= 2)
        with contextlib.suppress(NoRoomError):
            if key == "boulder":
                site.put(
                    key, site.pick(allowed & ~pilgrims_way & _aims_at(site, traffic > 0), beside_route <= 2, ~trodden)
                )
            elif key == "pit":  # explorers leap these, so they can lie where pursuers must follow
                site.put(key, site.pick(allowed, traffic > 0, beside_route <= 1))
            else:
                site.put(key, site.pick(allowed & ~trodden, traffic > 0, beside_route <= 3, traffic > 1))
    with contextlib.suppress(NoRoomError):
        site.put("chest", site.pick(~trodden & (beside_route >= 3) & (beside_route <= 6), site.dead_ends))
    with contextlib.suppress(NoRoomError):
        site.rng.choice((_brazier, _slick, _portcullises))(
            site, clear & ~trodden & ~pilgrims_way, traffic > 0, beside_route
        )


def _aims_at(site: FloorDraft, streams: Bools) -> Bools:
    """Tiles with room behind to push from, and a stretch of stream ahead."""
    floor, ahead = np.pad(site.board.passable, _ROLL), np.pad(streams, _ROLL)
    aims = np.zeros_like(floor)
    for dx, dy in DIRECTIONS:
        line = [np.roll(ahead, (-dy * far, -dx * far), (0, 1)) for far in range(1, _ROLL + 1)]
        aims |= np.roll(floor, (dy, dx), (0, 1)) & np.logical_and.reduce(line)
    return aims[_ROLL:-_ROLL, _ROLL:-_ROLL]


def _brazier(site: FloorDraft, aside: Bools, streams: Bools, beside_route: Ints) -> None:
    site.put("brazier", site.pick(aside & (beside_route <= 2), ~streams))


def _slick(site: FloorDraft, aside: Bools, streams: Bools, beside_route: Ints) -> None:
    for point in site.nearest_empty(site.pick(streams & (beside_route <= 2), aside), 6):
        site.put("oil", point)


def _portcullises(site: FloorDraft, aside: Bools, streams: Bools, beside_route: Ints) -> None:
    """One pull shuts a stream's corridor and opens a shortcut."""
    corridor = site.pick(aside & streams & (site.exits == 2))
    lever = site.pick(aside & (beside_route <= 2) & (site.steps(corridor) >= 2))
    shortcut = next((wall for saved, wall in site.shortcuts() if saved >= 4), None)
    if shortcut:
        for key, point in ("archway", corridor), ("lever", lever), ("portcullis", shortcut):
            site.put(key, point)


def fill_dead_ends(site: FloorDraft) -> None:
    for x, y in points_where(site.dead_ends):
        around = site.grid[max(0, y - 1) : y + 2, x], site.grid[y, max(0, x - 1) : x + 2]
        if not any(holds(tiles, "%[").any() for tiles in around):  # a way through the wall is reason enough to come
            site.put(site.rng.choice(("brazier", "pit", "spikes")), (x, y))
