"""How a boss moves: before anyone else, over its own swarm, and at the Flare wherever that is."""

from collections.abc import Callable, Iterator
from itertools import islice

from game.kernels import Ints
from game.nav.slope import NO_ROUTE
from game.rules.components import NOBODY, PARTY
from game.rules.flow import March
from game.rules.harm import hurt, slide
from game.rules.hooks import Trait
from game.rules.lights import beacons, freeze
from game.rules.state import State
from game.rules.terrain import FLOOR
from game.rules.traits.bosses.common import TRAMPLE, flarers, is_dazed, is_decoy

Way = tuple[int, ...]  # tiles, from the one that it stands on
_MOST_WAYS = 100  # that are compared; open floor has 70 of eight steps


def can_trample(state: State, tile: int) -> bool:
    body: int = state.body_at[tile]
    return body == NOBODY or is_decoy(state, body) or not (state.entities.side[body] == PARTY or state.kind(body).boss)


def trample_on(state: State, entity: int, step: int) -> bool:
    """One tile on, over any decoy, and any creature that this kills. False if it could not."""
    ahead = state.entities.tile[entity] + step
    state.entities.facing[entity] = step
    if (body := state.body_at[ahead]) != NOBODY and can_trample(state, ahead):
        hurt(state, body, state.entities.hp[body] if is_decoy(state, body) else TRAMPLE, "boulder", entity)
    return bool(state.entities.tile[entity]) and slide(state, entity, step)


def ways_down(state: State, heights: Ints, start: int, steps: int) -> Iterator[Way]:
    """Every way downhill, straight on first. One that meets a wall ends in it."""
    level, ground, turns = heights.data, state.terrain.at, state.board.steps

    def onward(way: Way) -> Iterator[Way]:
        tile, lower = way[-1], list[int]()
        if len(way) <= steps and ground[tile] == FLOOR:
            around = (tile + step for step in ((tile - way[-2], *turns) if way[1:] else turns))
            lower = [ahead for ahead in around if level[ahead] < level[tile] and can_trample(state, ahead)]
        for ahead in dict.fromkeys(lower):
            yield from onward((*way, ahead))
        if not lower:
            yield way

    return islice(onward((start,)), _MOST_WAYS)


def slope_for(state: State, entity: int, march: March) -> Ints:
    """The Flare's field alone, if there is a way to it, and otherwise the one that everyone follows."""
    lit = [light for light in beacons(state) if light.entity in flarers(state)]
    fields = freeze(state, state.courses[:1], lit) if lit else march.heights
    heights: Ints = (march.heights if fields[0, state.entities.tile[entity]] == NO_ROUTE else fields)[0]
    return heights


def stride(state: State, entity: int, heights: Ints, steps: int, harm: Callable[[Way], int] = len) -> Iterator[None]:
    """Of equal ways it takes the one that would `harm` it most, so that no hit hangs on a tie. Pauses at each step."""
    tiles = state.entities.tile
    ways = ways_down(state, heights, tiles[entity], 0 if is_dazed(state, entity) else steps)
    for ahead in max(ways, key=lambda way: (harm(way), len(way)))[1:]:
        if not (tile := state.entities.tile[entity]) or not trample_on(state, entity, ahead - tile):
            return
        yield


def stay_put(state: State, entity: int, march: March) -> None:
    """It has moved in its own way, and takes no part in the walk downhill."""
    if entity < march.allowance.size:
        march.allowance[entity] = 0
        if tile := state.entities.tile[entity]:
            march.trails[march.order == entity, 0] = tile


class Strides(Trait, frozen=True):
    """Moves first, and tramples the creatures in its way."""

    def before_flow(self, state: State, entity: int, march: March) -> None:
        for _ in stride(state, entity, slope_for(state, entity, march), state.entities.speed[entity]):
            pass
        stay_put(state, entity, march)
