"""What bosses share: a hide that opens when they reel, a second phase, and a death that ends the fight."""

from collections.abc import Mapping

from game.rules.components import (
    BITE,
    KIND,
    NOBODY,
    PARTY,
    REACH,
    SPEED,
    WATCHED,
    Active,
    Dazed,
    Flaring,
    Light,
    Reeling,
    Watchful,
)
from game.rules.embers import STOKED_PAY, is_stoked_round
from game.rules.events import Cause, Died, Earned, Raged, Toppled
from game.rules.harm import hurt, kill, settle
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.strength import boss_bodies, strength
from game.rules.terrain import FLOOR

TRAMPLE = 3  # damage to whatever a boss runs over, explorers aside
_MOST_TOLL = 50  # that kills cost a boss in one round, so that a relic that wipes out a horde does not end the fight


def flarers(state: State) -> list[int]:
    return [explorer for explorer, _ in state.entities.all(Flaring)]


def is_decoy(state: State, body: int) -> bool:
    return state.entities.get(body, Light) is not None and not state.kind(body).is_friend


def reel(state: State, entity: int) -> None:
    if state.entities.tile[entity]:
        state.entities.set(entity, Reeling(state.round + 1))


def is_reeling(state: State, entity: int) -> bool:
    reeling = state.entities.get(entity, Reeling)
    return reeling is not None and reeling.last_round >= state.round


def is_dazed(state: State, entity: int) -> bool:
    return state.entities.get(entity, Dazed) is not None


def tiles_within(state: State, tile: int, reach: int) -> list[int]:
    """By steps over the floor, nearest first."""
    found, first, ground = [tile], 0, state.terrain.at
    for _ in range(min(reach, 8)):
        edge, first = found[first:], len(found)
        around = (here + step for here in edge for step in state.board.steps)
        found += dict.fromkeys(other for other in around if ground[other] == FLOOR and other not in found)
    return found[1:]


def toll_of_death(state: State, boss: int, death: Died) -> int:
    """Each of a round's first paid kills costs a reeling boss 1, and more if the round is stoked."""
    paid = (event for event in reversed(state.events) if isinstance(event, Earned) and event.entity == death.entity)
    toll = STOKED_PAY if is_stoked_round(state) else 1
    return toll * (is_reeling(state, boss) and 0 < toll * next((event.chain for event in paid), 0) <= _MOST_TOLL)


def refit(state: State, changes: Mapping[str, str], source: int) -> None:
    """Each fixture of one kind becomes another, all at once. One that is stood on crushes, and waits for a survivor."""
    for fixture, becomes in [(fixture, new) for old, new in changes.items() for fixture in state.find(old)]:
        if tile := state.entities.tile[fixture]:
            if (body := state.body_at[tile]) != NOBODY and state.entities.side[body] != PARTY:
                hurt(state, body, TRAMPLE, "boulder", source)
            if state.body_at[tile] == NOBODY:
                kill(state, fixture, "spent")
                settle(state)
                if state.fixture_at[tile] == NOBODY:
                    state.create(becomes, tile)


class Hide(Trait, frozen=True):
    """Only a crash hurts it, and while it reels, weapons and each kill that pays. It cannot be pushed."""

    times: int = 1  # what a weapon's damage is multiplied by

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, Watchful())

    def on_any_death(self, state: State, entity: int, death: Died) -> None:
        hurt(state, entity, toll_of_death(state, entity, death), "crash", death.entity)

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        is_weapon = cause == "weapon" or (cause == "blast" and source != NOBODY and not state.kind(source).is_creature)
        if is_weapon and is_reeling(state, entity):
            return amount * self.times
        return amount if cause == "crash" else 0

    def on_push(self, state: State, entity: int, step: int) -> bool:
        return True


class Rages(Trait, frozen=True):
    """After the bites, with this much strength or less, it becomes another kind.

    Blows carry over into that phase, but leave at least half of it to be fought.
    """

    into: str
    at: int

    def left_to_lose(self, state: State) -> int:
        return max(0, strength(state) - self.at // 2)

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        return min(amount, self.left_to_lose(state))

    def after_bites(self, state: State, entity: int) -> None:
        if strength(state) > self.at:
            return
        columns = [KIND, SPEED, BITE, REACH, WATCHED]
        state.entities.table[columns, entity] = state.catalog.rows[self.into][columns]
        state.entities.discard(entity, Reeling)
        state.entities.set(entity, Active())
        state.events.append(Raged(entity, state.entities.tile[entity]))
        for trait in state.kind(entity).traits:
            trait.on_created(state, entity)


class Topples(Trait, frozen=True):
    """When the last of it dies, every creature dies too, and whatever it `razes` comes down."""

    embers: int
    razes: tuple[str, ...] = ()

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        if boss_bodies(state) or any(state.kind(death.entity).boss for death in state.dying):
            return
        state.events.append(Toppled(entity, tile))
        state.embers += self.embers
        state.events.append(Earned(entity, tile, self.embers, "job"))
        for creature in state.creatures().tolist():  # they go quietly: a bloat must not take the victory back
            state.events.append(Died(creature, state.entities.tile[creature], "collapse"))
            state.entities.hp[creature] = 0
            state.remove(creature)
        for fixture in [fixture for key in self.razes for fixture in state.find(key)]:
            if state.entities.tile[fixture]:
                kill(state, fixture, "spent")
