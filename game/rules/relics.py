"""Relic effects that belong to no one build: those that 0.1.0's relics and mods name. `charms` has the builds' own."""

from typing import Literal

from msgspec.structs import replace

from game.rules.charms.common import announce, leave
from game.rules.commands import spent
from game.rules.components import NOBODY, PARTY, QUIET, Spent
from game.rules.events import Acted, Appeared, Bit, Cause, Died, Escaped, Event, Reshaped
from game.rules.harm import hurt
from game.rules.hooks import RelicEffect
from game.rules.state import BattleConfig, State
from game.rules.terrain import FLOOR


def _is_creature(state: State, entity: int) -> bool:
    return entity != NOBODY and state.kind(entity).is_creature


class Adjusts(RelicEffect, frozen=True):
    """One kind of damage, to creatures or to the party, is more or less."""

    cause: Cause
    to: Literal["creatures", "party"]
    by: int

    def adjust(self, state: State, victim: int, amount: int, cause: Cause, source: int) -> int:
        if cause != self.cause:
            return amount
        meant = state.entities.side[victim] == PARTY if self.to == "party" else _is_creature(state, victim)
        return max(0, amount + self.by) if meant else amount


class Unpressed(RelicEffect, frozen=True):
    def adjust(self, state: State, victim: int, amount: int, cause: Cause, source: int) -> int:
        return min(amount, state.kind(source).bite) if cause == "bite" and victim in state.party else amount


class Stillness(RelicEffect, frozen=True):
    def offset(self, state: State, light: int) -> int:
        return QUIET if light in state.party and not spent(state, light).move else 0


class Spite(RelicEffect, frozen=True):
    """Whoever bites one of these is hurt for it."""

    of: Literal["creatures", "decoys"]
    damage: int

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Bit) and event.victim not in state.party:
            side = state.kind(event.victim).side
            if side == "party" if self.of == "decoys" else _is_creature(state, event.victim):
                announce(state, self, filter(None, [state.entities.tile[event.entity]]))
                hurt(state, event.entity, self.damage, "relic")


class Crush(RelicEffect, frozen=True):
    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Bit):
            hurt(state, event.entity, event.press, "relic")


class Remains(RelicEffect, frozen=True):
    """A creature that dies this way leaves something where it fell."""

    cause: Cause
    kind: str

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Died) and event.cause == self.cause and _is_creature(state, event.entity):
            leave(state, self, self.kind, [event.tile], uses=1)


class Shrapnel(RelicEffect, frozen=True):
    damage: int

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Reshaped) and state.terrain.at[event.tile] == FLOOR:
            for body in [state.body_at[event.tile + step] for step in state.board.steps]:
                if _is_creature(state, body):
                    hurt(state, body, self.damage, "relic")


class Deft(RelicEffect, frozen=True):
    """Digging with Hands gives the action back."""

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Acted) and event.ability == "hands" and Reshaped(event.target) in state.events:
            state.entities.set(event.entity, Spent(spent(state, event.entity).move, action=False))


class Sturdier(RelicEffect, frozen=True):
    """More health, or more uses, for these kinds."""

    kinds: tuple[str, ...]
    by: int

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Appeared) and state.key(event.entity) in self.kinds and state.entities.tile[event.entity]:
            state.entities.hp[event.entity] += self.by


class Parting(RelicEffect, frozen=True):
    """The first explorer out leaves something by the stairs."""

    kind: str

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Escaped) and state.escaped[:1] == (event.entity,):
            for tile in [tile for step in state.board.steps if state.is_bare(tile := event.tile + step)][:1]:
                state.create(self.kind, tile)


class Delays(RelicEffect, frozen=True):
    flood: int = 0
    collapse: int = 0

    def prepare(self, setup: BattleConfig, *, is_held: bool) -> BattleConfig:
        return replace(
            setup,
            flood_round=setup.flood_round and setup.flood_round + self.flood,
            last_round=setup.last_round and setup.last_round + (0 if is_held else self.collapse),
        )
