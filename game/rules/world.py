"""What the floor itself does each round: the water, the nests and the clock."""

from collections.abc import Iterable, Iterator

import numpy as np

from game.kernels import Bools
from game.nav.field import flood
from game.rules.aiming import tiles_near
from game.rules.components import NOBODY, PARTY, SIDE, TILE, Dazed, Flaring, Guard, Hot, Lifetime, Spent, Voice
from game.rules.events import WaterSpread
from game.rules.harm import hurt, kill, settle
from game.rules.state import State, Wave
from game.rules.terrain import FLOOR

WATER_DAMAGE = 2


def drown(state: State) -> None:
    if state.water is not None:
        table = state.entities.table
        for body in state.water[table[TILE]].nonzero()[0].tolist():
            if table.item(SIDE, body) >= PARTY and not state.kind(body).flies:
                hurt(state, body, WATER_DAMAGE, "water")
        settle(state)


def spread_water(state: State) -> None:
    setup, board = state.setup, state.board
    if setup.flood_round is None or state.round < setup.flood_round:
        return
    if state.water is None:  # reaching the entrance is the water's first step
        sources, steps = np.array([board.tile(setup.entrance)], np.int32), setup.flood_speed - 1
    else:
        sources, steps = state.water.nonzero()[0].astype(np.int32), setup.flood_speed
    wet: Bools = flood(board.cells, board.stride, sources).view(np.uint32) <= steps  # unsigned, -1 is far away
    state.water = wet if state.water is None else wet | state.water
    state.events.append(WaterSpread())


def standing_waves(state: State) -> list[Wave]:
    """Past or to come, of the nests that still stand."""
    return [wave for wave in state.setup.waves if state.fixture_at[state.board.tile(wave.nest)] != NOBODY]


def woken(state: State, tile: int, count: int) -> Wave | None:
    """So many of its swarm, from the nest that is the shortest walk away."""
    steps, standing = state.navigation.flat_field(state.board, tile), standing_waves(state)
    walks = {wave: far for wave in standing if (far := steps[state.board.tile(wave.nest)]) >= 0 and wave.creatures}
    nearest = min(walks, key=walks.__getitem__, default=None)
    return Wave(state.round, nearest.nest, (nearest.swarm,) * count) if nearest and count else None


def coming_waves(state: State) -> list[Wave]:
    """A held floor's last comes only if it is prolonged."""
    return [wave for wave in standing_waves(state) if wave.round >= state.round]


def room_near(state: State, start: int, barred: Iterable[int] = ()) -> Iterator[int]:
    """Free tiles with no hazard, nearest first. Nests use it, so standing on one does not block it."""
    ground, steps, queue, seen = state.terrain.at, state.board.steps, [start], {start, *barred}
    for tile in queue:
        fixture = state.fixture_at[tile]
        if state.is_free(tile) and (fixture == NOBODY or not state.kind(fixture).hazard):
            yield tile
        for step in steps:
            if tile + step not in seen and ground[tile + step] == FLOOR:
                seen.add(tile + step)
                queue.append(tile + step)


def _lines_held(state: State, nest: int) -> list[int]:
    """The friends' tiles that a wave does not come out beyond. One who is too near the nest cannot cork it."""
    if not (mouth := state.kind(state.fixture_at[nest]).mouth):
        return []
    near = tiles_near(state.board, nest, mouth)
    return [tile for one in (*state.explorers(), *state.guarded()) if (tile := state.entities.tile[one]) not in near]


def release(state: State, wave: Wave) -> None:
    nest, limit = state.board.tile(wave.nest), state.setup.max_alive
    arrivals = wave.creatures if limit is None else wave.creatures[: max(0, limit - state.creature_count())]
    for key, tile in zip(arrivals, room_near(state, nest, _lines_held(state, nest)), strict=False):
        state.create(key, tile)


def release_waves(state: State) -> None:
    for wave in state.setup.waves:
        if wave.round == state.round and state.fixture_at[state.board.tile(wave.nest)] != NOBODY:
            release(state, wave)


def next_burn(state: State, explorer: int) -> int:
    """What Flaring this round costs them. It never takes their last health."""
    hot = state.entities.get(explorer, Hot)
    return min(hot.burn, state.entities.hp[explorer] - 1) if hot else 0


def burn_flarer(state: State) -> None:
    """Whoever has rested from the Flare cools at once."""
    entities = state.entities
    heated = {}
    for explorer, flare in entities.all(Flaring):
        hurt(state, explorer, next_burn(state, explorer), "flare", explorer)
        heated[explorer] = (entities.get(explorer, Hot) or Hot(0)).burn + flare.heat
    entities.clear(Hot)
    for explorer in filter(heated.get, heated):
        entities.set(explorer, Hot(heated[explorer]))


def tick_clock(state: State) -> None:
    entities = state.entities
    for entity, lifetime in entities.all(Lifetime):
        if lifetime.last_round <= state.round:
            kill(state, entity, "spent")
    settle(state)
    for until_now in Voice, Flaring, Guard, Spent, Dazed:
        entities.clear(until_now)
    if not any(charm.keeps_chain(state) for charm in state.charms):
        state.chain = 0
    if state.round == state.setup.last_round:
        for explorer in state.explorers():
            hurt(state, explorer, entities.hp[explorer], "collapse")
        settle(state)
    else:
        state.round += 1
