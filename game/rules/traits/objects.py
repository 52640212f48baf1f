"""Traps, and the things that explorers put down."""

from game.rules.components import DECOY_SLOT, Lifetime, Light
from game.rules.harm import hurt, kill, wear
from game.rules.hooks import Trait
from game.rules.state import State


class Swallows(Trait, frozen=True):
    def on_entered(self, state: State, entity: int, visitor: int) -> None:
        hurt(state, visitor, state.entities.hp[visitor], "pit", entity)
        wear(state, entity)


class Pierces(Trait, frozen=True):
    def on_entered(self, state: State, entity: int, visitor: int) -> None:
        hurt(state, visitor, state.kind(entity).hazard, "spikes", entity)
        wear(state, entity)


class Fuse(Trait, frozen=True):
    """Ends once the creatures have moved, before they bite."""

    def after_flow(self, state: State, entity: int) -> None:
        kill(state, entity, "spent")


class Shines(Trait, frozen=True):
    """A decoy: creatures count it as a light."""

    offset: int = 0

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, Light(DECOY_SLOT, self.offset))


class Lasts(Trait, frozen=True):
    rounds: int

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, Lifetime(state.round + self.rounds - 1))
