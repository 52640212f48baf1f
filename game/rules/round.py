"""The systems that run at End Turn, in their order, and how a battle ends."""

from collections.abc import Callable, Iterator

from game.rules import flow, world
from game.rules.components import NOBODY, Active
from game.rules.embers import pay_bounty
from game.rules.events import Began, Escaped
from game.rules.flow import March
from game.rules.harm import let_charms_react, settle
from game.rules.hooks import Trait
from game.rules.state import State


def _active_traits(state: State) -> Iterator[tuple[Trait, int]]:
    for entity, _ in state.entities.all(Active):
        for trait in state.kind(entity).traits:
            if state.entities.tile[entity]:
                yield trait, entity
                settle(state)


def _before_flow(state: State, march: March) -> None:
    for trait, entity in _active_traits(state):
        trait.before_flow(state, entity, march)
    for charm in state.charms:
        charm.before_flow(state, march)


def _after_flow(state: State, march: March) -> None:
    for trait, entity in _active_traits(state):
        trait.after_flow(state, entity)
    for charm in state.charms:
        charm.after_flow(state, march)


def _after_bites(state: State, march: March) -> None:
    for trait, entity in _active_traits(state):
        trait.after_bites(state, entity)
    for charm in state.charms:
        charm.after_bites(state, march)
    world.burn_flarer(state)


CREATURE_SYSTEMS: tuple[tuple[Began, Callable[[State, March], None]], ...] = (
    (Began("stirring"), _before_flow),
    (Began("flow"), flow.move_creatures),
    (Began("fuses"), _after_flow),
    (Began("bites"), flow.bite),
    (Began("answers"), _after_bites),
)
WORLD_SYSTEMS: tuple[tuple[Began, Callable[[State], None]], ...] = (
    (Began("drowning"), world.drown),
    (Began("flood"), world.spread_water),
    (Began("nests"), world.release_waves),
    (Began("clock"), world.tick_clock),
)


def play_round(state: State) -> None:
    march = March(state)  # the field freezes here
    for began, creature_system in CREATURE_SYSTEMS:
        _run(state, began, creature_system, march)
    rule = state.objective.rule
    state.failed |= rule.is_lost(state)
    if state.round == state.setup.last_round and not rule.buries:
        _run(state, Began("rush"), rule.on_time_up)
        state.failed |= not rule.is_done(state)
        _end(state)
    for began, world_system in WORLD_SYSTEMS:
        if _is_decided(state):  # before the water or the collapse can take it back
            return
        _run(state, began, world_system)


def _run(state: State, began: Began, system: Callable[..., None], *arguments: March) -> None:
    first_event = len(state.events)
    state.events.append(began)
    system(state, *arguments)
    if state.charms:
        let_charms_react(state, first_event)


def conclude(state: State) -> None:
    """Let out whoever stands on open stairs, and decide whether the battle is over."""
    if state.stairs_open:
        for explorer in state.explorers():
            tile = state.entities.tile[explorer]
            if state.fixture_at[tile] != NOBODY and state.key(state.fixture_at[tile]) == "stairs":
                state.remove(explorer)
                state.escaped += (explorer,)
                state.events.append(Escaped(explorer, tile))
                let_charms_react(state, len(state.events) - 1)
    if not state.explorers() or _is_decided(state):
        _end(state)


def _end(state: State) -> None:
    if not state.outcome:  # a floor that runs out of time is ended twice, and must be paid once
        if state.failed:  # not all, or a party that failed once would be too poor to stop failing
            state.embers = max(0, state.embers) // 2
        else:
            pay_bounty(state)
    survivors = len(state.survivors())
    is_whole = survivors == len(state.party) or (state.objective.rule.forgives_falls and bool(state.explorers()))
    state.outcome = "lost" if not survivors else "won" if is_whole and not state.failed else "survived"


def _is_decided(state: State) -> bool:
    return bool(state.outcome) or state.objective.rule.is_decided(state)
