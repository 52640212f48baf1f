"""Relics of the shrine, which make it bait."""

from game.rules.aiming import tiles_near
from game.rules.charms.common import announce, has_acted, smite
from game.rules.components import QUIET
from game.rules.embers import earn
from game.rules.events import Earned, Event, Hurt
from game.rules.flow import March
from game.rules.harm import heal
from game.rules.hooks import RelicEffect
from game.rules.state import State


class Hoods(RelicEffect, frozen=True):
    """A shrine is Quiet while an explorer is near it."""

    reach: int

    def offset(self, state: State, light: int) -> int:
        if not state.kind(light).guarded:
            return 0
        near = tiles_near(state.board, state.entities.tile[light], self.reach)
        return QUIET if any(state.entities.tile[explorer] in near for explorer in state.explorers()) else 0

    def before_flow(self, state: State, march: March) -> None:
        announce(state, self, [state.entities.tile[one] for one in state.guarded() if self.offset(state, one)])


class Tolls(RelicEffect, frozen=True):
    """Once a round, a shrine that was wounded hurts every creature near it."""

    damage: int
    reach: int

    def react(self, state: State, event: Event) -> None:
        if not (isinstance(event, Hurt) and event.amount and state.kind(event.entity).guarded):
            return
        if not has_acted(state, self):
            smite(state, self, tiles_near(state.board, event.tile, self.reach), self.damage)


class Alms(RelicEffect, frozen=True):
    """A kill that pays, near a shrine, mends it once a round, and otherwise pays one more."""

    reach: int

    def react(self, state: State, event: Event) -> None:
        if not (isinstance(event, Earned) and event.chain):
            return
        near = tiles_near(state.board, event.tile, self.reach)
        for shrine in [one for one in state.guarded() if state.entities.tile[one] in near][:1]:
            if state.entities.hp[shrine] < state.max_hp(shrine) and not has_acted(state, self):
                heal(state, shrine, 1)
            else:
                earn(state, shrine, 1, "relic")
            announce(state, self, [state.entities.tile[shrine]])
