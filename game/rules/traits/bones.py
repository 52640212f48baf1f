"""The Ossuary's rule: the dead leave bones, and the bones rise."""

from itertools import islice

from game.rules.components import NOBODY, PARTY, Gathered, Rising, Watchful
from game.rules.events import Died
from game.rules.harm import blast, kill, wear
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.world import room_near

_SCATTER = 8  # tiles that are tried for bones whose own is taken


class Gathers(Trait, frozen=True):
    """The first creature to die each round leaves bones, unless it was swallowed whole. Each pile is one use."""

    into: str

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, Watchful())

    def on_any_death(self, state: State, entity: int, death: Died) -> None:
        dead, entities = state.kind(death.entity), state.entities
        is_due = entities.get(entity, Gathered) != Gathered(state.round)
        if is_due and dead.is_creature and death.cause not in ("pit", "altar", "eaten"):
            for tile in filter(state.is_bare, islice(room_near(state, death.tile), _SCATTER)):
                entities.set(entity, Gathered(state.round))
                state.create(self.into, tile)
                wear(state, entity)
                return


class Rises(Trait, frozen=True):
    """Bursts between the moves and the bites, and a creature stands up. An explorer's feet scatter it."""

    into: str
    rounds: int  # after the one in which it is left
    damage: int

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, Rising(state.round + self.rounds))

    def on_entered(self, state: State, entity: int, visitor: int) -> None:
        if state.entities.side[visitor] == PARTY:
            kill(state, entity, "spent")

    def after_flow(self, state: State, entity: int) -> None:
        if state.entities.get(entity, Rising) != Rising(state.round):
            return
        tile = state.entities.tile[entity]
        kill(state, entity, "spent")
        blast(state, tile, self.damage, entity)
        if (place := next(room_near(state, tile), NOBODY)) != NOBODY:
            state.create(self.into, place)
