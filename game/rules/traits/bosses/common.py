"""What bosses share: a hide that opens when they reel, a second phase, and a death that ends the fight."""

from collections.abc import Iterator, Mapping

from game.rules.components import BITE, KIND, NOBODY, PARTY, REACH, SPEED, WATCHED, Active, Dazed, Flaring, Reeling
from game.rules.events import Bit, Cause, Died, Earned, Raged, Toppled
from game.rules.flow import March
from game.rules.harm import hurt, kill, settle, slide
from game.rules.hooks import Trait
from game.rules.lights import landscape
from game.rules.state import State
from game.rules.strength import boss_bodies, strength
from game.rules.terrain import FLOOR

TRAMPLE = 3  # damage to whatever a boss runs over, explorers aside


def flarers(state: State) -> list[int]:
    return [explorer for explorer, _ in state.entities.all(Flaring)]


def is_dazzled(state: State, entity: int) -> bool:
    """Whether it stands in a Flare's basin."""
    lit = flarers(state)
    return bool(lit) and landscape(state).basins[state.entities.tile[entity]] in lit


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


def trample_on(state: State, entity: int, step: int) -> bool:
    """One tile on, over any creature that this kills. False if it could not."""
    body = state.body_at[state.entities.tile[entity] + step]
    if body != NOBODY and state.entities.side[body] != PARTY:
        hurt(state, body, TRAMPLE, "boulder", entity)
    return bool(state.entities.tile[entity]) and slide(state, entity, step)


def stride(state: State, entity: int, march: March, steps: int) -> Iterator[None]:
    """Downhill by the usual rule, but before anyone else and over its own swarm. It pauses after each step."""
    entities, step = state.entities, 0
    for _ in range(0 if is_dazed(state, entity) else steps):
        if not (tile := entities.tile[entity]) or entities.course[entity] >= len(march.heights):
            return
        heights = march.heights[entities.course[entity]]
        lower = [way for way in (step, *state.board.steps) if heights[tile + way] < heights[tile]]
        ways = [way for way in lower if _can_trample(state, tile + way)]
        if not ways:
            return
        step = entities.facing[entity] = ways[0]
        if not trample_on(state, entity, step):
            return
        yield


def _can_trample(state: State, tile: int) -> bool:
    body: int = state.body_at[tile]
    return state.terrain.at[tile] == FLOOR and (body == NOBODY or state.entities.side[body] != PARTY)


def stay_put(state: State, entity: int, march: March) -> None:
    """It has moved in its own way, and takes no part in the walk downhill."""
    if entity < march.allowance.size:
        march.allowance[entity] = 0
        if tile := state.entities.tile[entity]:
            march.trails[march.order == entity, 0] = tile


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
    """Only a crash hurts it, and weapons while it reels. It cannot be pushed."""

    times: int = 1  # what a weapon's damage is multiplied by

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        is_weapon = cause == "weapon" or (cause == "blast" and source != NOBODY and not state.kind(source).is_creature)
        if is_weapon and is_reeling(state, entity):
            return amount * self.times
        return amount if cause == "crash" else 0

    def on_push(self, state: State, entity: int, step: int) -> bool:
        return True


class Strides(Trait, frozen=True):
    """Moves first, and tramples the creatures in its way."""

    def before_flow(self, state: State, entity: int, march: March) -> None:
        for _ in stride(state, entity, march, state.entities.speed[entity]):
            pass
        stay_put(state, entity, march)


class Lashes(Trait, frozen=True):
    """Once creatures have moved, it bites every explorer and decoy within so many steps."""

    damage: int
    reach: int

    def after_flow(self, state: State, entity: int) -> None:
        start = state.entities.tile[entity]
        for tile in () if is_dazed(state, entity) else tiles_within(state, start, self.reach):
            if (body := state.body_at[tile]) != NOBODY and state.entities.side[body] == PARTY:
                state.events.append(Bit(entity, body, start, tile, 0))
                hurt(state, body, self.damage, "bite", entity)


class Rages(Trait, frozen=True):
    """After the bites, with this much strength or less, it becomes another kind. It keeps its health."""

    into: str
    at: int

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
        state.events.append(Earned(entity, tile, self.embers))
        for creature in state.creatures().tolist():  # they go quietly: a bloat must not take the victory back
            state.events.append(Died(creature, state.entities.tile[creature], "collapse"))
            state.entities.hp[creature] = 0
            state.remove(creature)
        for fixture in [fixture for key in self.razes for fixture in state.find(key)]:
            if state.entities.tile[fixture]:
                kill(state, fixture, "spent")
