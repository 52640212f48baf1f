"""The random bot on every kind of floor, party, relic and upgrade: `python -m tests.bots.soak 5000`."""

import sys

import numpy as np
from msgspec.structs import replace

from game.bots.simple import random
from game.content.assets import catalog
from game.content.campaign import chart, floor_of, level_at
from game.content.generation.acts import difficulties
from game.content.level import recruit, start_battle
from game.rng import Rng
from game.rules.commands import EndTurn, perform
from game.rules.components import FIXTURE, NOBODY
from game.rules.events import Healed, Hurt
from game.rules.forecast import Forecast
from game.rules.snapshot import digest
from game.rules.terrain import FLOOR
from game.session.balance.floors import KINDS_OF_FLOOR


def any_battle(seed):
    rng, data = Rng(seed, "soak"), catalog()
    levels = len(KINDS_OF_FLOOR) + 3
    if (place := seed % levels) < len(KINDS_OF_FLOOR):
        level = floor_of(*KINDS_OF_FLOOR[place], seed, difficulties()[0])
    else:
        level = level_at(chart(seed, levels - place - 1).steps[-1][0])

    def any_version(key):
        return rng.choice([key, *(other for other, ability in data.abilities.items() if ability.upgrades == key)])

    classes = rng.shuffled(key for key, kind in data.kinds.items() if kind.abilities)[:3]
    party = [recruit(key, veteran=True) for key in classes]
    party = [replace(member, abilities=tuple(map(any_version, member.abilities))) for member in party]
    return start_battle(level, party=party, relics=rng.shuffled(data.relics)[: rng.below(6)])


def check(state, health_before, events):
    entities, placed = state.entities, 0
    for entity in range(entities.count):
        if tile := entities.tile[entity]:
            placed += 1
            kind, is_fixture = state.kind(entity), entities.side[entity] == FIXTURE
            assert (state.fixture_at if is_fixture else state.body_at)[tile] == entity
            assert 0 < entities.hp[entity] <= state.max_hp(entity)
            assert is_fixture or kind.boss or kind.gait == "phase" or state.terrain.at[tile] == FLOOR
    assert np.count_nonzero(state.occupants != NOBODY) == placed
    assert not state.dying
    assert state.explorers() or state.outcome
    for explorer, before in enumerate(health_before):
        changes = [e for e in events if isinstance(e, Hurt | Healed) and e.entity == explorer]
        assert entities.hp[explorer] == before + sum(e.amount * (-1 if isinstance(e, Hurt) else 1) for e in changes)


def soak(seed):
    state = any_battle(seed)
    for _ in range(state.setup.last_round + 1):  # it may be stoked
        for command in *random(state, Rng(seed, state.round)), EndTurn():
            if state.outcome:
                return
            health = state.entities.hp[:3].tolist()
            forecast = Forecast(state) if command == EndTurn() else None
            events = perform(state, command)
            check(state, health, events)
            assert forecast is None or (digest(forecast.after), repr(forecast.events)) == (digest(state), repr(events))
    assert state.outcome


if __name__ == "__main__":
    for seed in range(int(sys.argv[1])):
        try:
            soak(seed)
        except Exception as error:
            error.add_note(f"on seed {seed}")
            raise
    print(f"{sys.argv[1]} floors ended with every invariant whole")
