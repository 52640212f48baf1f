"""Damage, death, pushes and blasts: what every system and ability does to a body."""

from itertools import islice

from game.rules.components import NOBODY, Guard, Watchful
from game.rules.embers import fine_wound, pay_for_kill
from game.rules.events import Blasted, Cause, Died, Event, Healed, Hurt, Slid
from game.rules.state import State
from game.rules.terrain import CRACKED, FLOOR, WALL

COLLISION_DAMAGE = 1


def hurt(state: State, victim: int, amount: int, cause: Cause, source: int = NOBODY) -> None:
    entities = state.entities
    if victim == NOBODY or not entities.tile[victim] or amount <= 0:
        return
    for charm in state.charms:
        amount = charm.adjust(state, victim, amount, cause, source)
    taken, kind = amount, state.kind(victim)
    for trait in kind.traits:
        taken = trait.resist(state, victim, taken, cause, source)
    is_stoke = source == victim and cause == "fire"  # a price, which nothing may block
    if not is_stoke and (guard := entities.get(victim, Guard)):
        entities.set(victim, Guard(max(0, guard.amount - taken)))
        taken = max(0, taken - guard.amount)
    left = entities.hp[victim]
    lost = taken if taken < left else left
    entities.hp[victim] = left - lost
    state.events.append(Hurt(victim, entities.tile[victim], lost, amount - taken, cause, source, taken - lost))
    if kind.guarded and lost and not is_stoke:
        fine_wound(state, victim, lost)
    if lost == left:
        if kind.is_creature:
            pay_for_kill(state, victim, cause, source)
        kill(state, victim, cause)


def hurts_party(state: State, events: list[Event]) -> bool:
    return any(isinstance(event, Hurt) and event.amount and event.entity in state.party for event in events)


def heal(state: State, entity: int, amount: int) -> None:
    if gained := min(amount, state.max_hp(entity) - state.entities.hp[entity]):
        state.entities.hp[entity] += gained
        state.events.append(Healed(entity, state.entities.tile[entity], gained))


def kill(state: State, entity: int, cause: Cause) -> None:
    """It leaves the board now; what its death sets off waits for `settle`."""
    death = Died(entity, state.entities.tile[entity], cause)
    state.entities.hp[entity] = 0
    state.failed |= state.kind(entity).guarded
    state.remove(entity)
    state.events.append(death)
    state.dying.append(death)


def settle(state: State) -> None:
    """Resolve chains of deaths, first in, first out."""
    while state.dying:
        death = state.dying.popleft()
        for trait in state.kind(death.entity).traits:
            trait.on_death(state, death.entity, death.tile, death.cause)
        for watcher, _ in state.entities.all(Watchful):
            for trait in state.kind(watcher).traits:
                trait.on_any_death(state, watcher, death)


def let_charms_react(state: State, first_event: int) -> None:
    """To every event from that one on, including those that they cause."""
    for event in islice(state.events, first_event, None) if state.charms else ():
        for charm in state.charms:
            charm.react(state, event)
        settle(state)


def wear(state: State, trap: int) -> None:
    state.entities.hp[trap] -= 1
    if state.entities.hp[trap] == 0:
        kill(state, trap, "spent")


def arrive(state: State, body: int) -> None:
    """Set off whatever the body now stands on."""
    fixture = state.fixture_at[state.entities.tile[body]]
    if fixture != NOBODY and not ((kind := state.kind(fixture)).hazard and state.kind(body).flies):
        for trait in kind.traits:
            trait.on_entered(state, fixture, body)


def smash(state: State, tile: int) -> None:
    """A blast or a great weight goes over the tile's fixture."""
    fixture = state.fixture_at[tile]
    if fixture != NOBODY:
        for trait in state.kind(fixture).traits:
            trait.on_smashed(state, fixture)


def break_wall(state: State, tile: int) -> None:
    state.reshape(tile, FLOOR)
    smash(state, tile)


def slide(state: State, body: int, step: int) -> bool:
    """Force the body one tile on; False if something is in the way."""
    start = state.entities.tile[body]
    if not state.is_free(start + step):
        return False
    state.relocate(body, start + step)
    state.events.append(Slid(body, start, start + step))
    arrive(state, body)
    return True


def push(state: State, body: int, step: int, distance: int, source: int) -> None:
    if body == NOBODY or any(trait.on_push(state, body, step) for trait in state.kind(body).traits):
        return
    for _ in range(distance):
        tile = state.entities.tile[body]
        if not tile:
            return
        if not slide(state, body, step):
            hurt(state, body, COLLISION_DAMAGE, "collision", source)
            hurt(state, state.body_at[tile + step], COLLISION_DAMAGE, "collision", source)
            return


def blast(state: State, centre: int, damage: int, source: int, *, breaks_solid_walls: bool = False) -> None:
    """Hurt everything in a plus, and open its cracked walls."""
    tiles = (centre, *(centre + step for step in state.board.steps))
    state.events.append(Blasted(tiles))
    for tile in tiles:
        hurt(state, state.body_at[tile], damage, "blast", source)
        ground = state.terrain.at[tile]
        if ground == CRACKED or (breaks_solid_walls and ground == WALL and state.terrain.is_inner(tile)):
            state.reshape(tile, FLOOR)
        smash(state, tile)
