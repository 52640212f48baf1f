"""Relics of the Flare. Each acts at End Turn, so that it never matters when in the turn the Flare was given."""

from typing import Literal

from game.rules.aiming import ray
from game.rules.charms.common import announce, is_prey, leave, smite
from game.rules.components import Aglow, Trod
from game.rules.events import Bit, Cause, Event, Walked
from game.rules.flow import March
from game.rules.harm import hurt
from game.rules.hooks import RelicEffect
from game.rules.lights import beacons
from game.rules.state import State


def _bright(state: State) -> list[int]:
    """Every light that counts as nearer than it is, by Flare or otherwise."""
    return [light.entity for light in beacons(state) if light.offset < 0]


class Afterglow(RelicEffect, frozen=True):
    """An explorer who was bright last round leaves something behind as they walk off."""

    kind: str

    def before_flow(self, state: State, march: March) -> None:
        state.entities.clear(Aglow)
        for explorer in _bright(state):
            state.entities.set(explorer, Aglow())

    def react(self, state: State, event: Event) -> None:
        if not (isinstance(event, Walked) and event.entity in state.party):
            return
        if state.entities.get(event.entity, Aglow):
            state.entities.discard(event.entity, Aglow)
            leave(state, self, self.kind, event.path[:1])


class Trail(RelicEffect, frozen=True):
    """A bright explorer leaves something on each tile that they walked over this turn."""

    kind: str

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Walked) and event.entity in state.explorers():
            state.entities.set(event.entity, Trod(event.path))

    def before_flow(self, state: State, march: March) -> None:
        for explorer in _bright(state):
            if trod := state.entities.get(explorer, Trod):
                leave(state, self, self.kind, trod.tiles)
        state.entities.clear(Trod)


class Beam(RelicEffect, frozen=True):
    """Along a bright light's row and column, beyond the tiles that it `spares`."""

    damage: int
    spares: int
    reach: int

    def after_bites(self, state: State, march: March) -> None:
        for light in _bright(state):
            if start := state.entities.tile[light]:
                rays = [ray(state, start, step, self.reach)[self.spares :] for step in state.board.steps]
                smite(state, self, [tile for tiles in rays for tile in tiles], self.damage)


class Parry(RelicEffect, frozen=True):
    """The round's first biter of each of these lights takes its own bite. The press of those behind it still lands."""

    of: Literal["bright", "shrines"]

    def adjust(self, state: State, victim: int, amount: int, cause: Cause, source: int) -> int:
        if cause != "bite" or not is_prey(state, source):
            return amount
        if victim not in (_bright(state) if self.of == "bright" else state.guarded()):
            return amount
        if sum(isinstance(event, Bit) and event.victim == victim for event in state.events) > 1:
            return amount
        announce(state, self, [state.entities.tile[source]])
        own = min(amount, state.kind(source).bite)
        hurt(state, source, own, "relic")
        return amount - own
