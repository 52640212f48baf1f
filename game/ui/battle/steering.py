"""What a player needs in order to reason about the field: ties that matter, and what it would take to draw a river."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.rules.catalog import Kind
from game.rules.commands import Act, Move, spent, why_not
from game.rules.components import LOUD, NOBODY
from game.rules.hooks import Trait
from game.rules.lights import Landscape
from game.rules.state import State
from game.rules.strength import strength
from game.rules.traits.objectives import Devours
from game.rules.walking import routes
from game.ui.battle.flare import flare_key, flare_offset
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import River, Step, rivers_of

_WIDEST = 1000  # tiles; on a larger board, a search from every tile in reach would be felt
_MOST_TRIED, _MOST_SHOWN = 8, 3  # tiles


class Pull(NamedTuple):
    """How many more creatures would be nearest to an explorer on some tile."""

    plain: int
    flaring: int


class Catch(NamedTuple):
    """What End Turn would bring with an explorer on some tile."""

    kills: int
    needs_flare: bool
    is_harmful: bool  # a friend would be hurt all the same
    boss_loss: int = 0


class Need(NamedTuple):
    explorer: int
    steps: int  # nearer than now, to be the nearest light outright


def forks(outlook: Outlook, river: River) -> Iterator[Step]:
    """Ways down that the river passes by, though they are as short, and that lead to another light or trap."""
    state, tiles, seen = outlook.planned, river.tiles, set[int]()
    for creature, path in river.paths.items():
        field = outlook.landscape_of(creature)
        for tile, taken in pairwise(path):
            if tile not in seen:
                seen.add(tile)
                for other in (tile + step for step in state.board.steps):
                    is_as_good = other not in tiles and field.heights[other] == field.heights[taken]
                    if is_as_good and _leads_to(state, field, other) != _leads_to(state, field, taken):
                        yield Step(tile, other)


def _leads_to(state: State, field: Landscape, tile: int) -> tuple[int, int]:
    """The light, and the first trap on the way there."""
    slot = field.basins.item(tile)
    while (fixture := state.fixture_at[tile]) == NOBODY or not is_trap(state.kind(fixture)):
        if (way := field.ways.item(tile)) < 0:
            return slot, NOBODY
        tile += state.board.steps[way]
    return slot, fixture


def is_trap(kind: Kind[Trait]) -> bool:
    return bool(kind.hazard) or any(isinstance(trait, Devours) for trait in kind.traits)


def needs(outlook: Outlook, creature: int) -> list[Need]:
    """For each explorer that it does not flow to, the least first."""
    state = outlook.planned
    tile, course = state.entities.tile[creature], state.entities.course[creature]
    if not tile or state.courses[course].quarry in state.explorers():
        return []
    height, target = outlook.landscape_of(creature).heights.item(tile), outlook.targets[creature]
    found = [
        Need(light.entity, steps + light.offset - height + 1)
        for light, steps in outlook.steps_to_lights(tile, state.kind(creature).gait)
        if light.entity in state.party and light.slot != target and steps >= 0
    ]
    return sorted(found, key=lambda need: need.steps)


def catches(outlook: Outlook, explorer: int) -> dict[int, Catch]:
    """The best few tiles from which the explorer would draw more creatures to their deaths, by the real forecast."""
    state, key, found = outlook.state, flare_key(outlook.state, explorer), dict[int, Catch]()
    if strength(state):
        return _blows(outlook, explorer)
    drawing = sorted(pulls(outlook, explorer).items(), key=lambda item: (-item[1].flaring, -item[1].plain))
    for tile, pull in drawing[:_MOST_TRIED]:
        point = state.board.point(tile)
        trial = Outlook(state, Move(explorer, point))
        needs_flare = not pull.plain or trial.kills <= outlook.kills
        if needs_flare:
            if not key or pull.flaring == pull.plain or trial.planned.outcome:
                continue
            trial = Outlook(trial.planned, Act(explorer, key, point))
        if trial.kills > outlook.kills and not trial.doomed:
            found[tile] = Catch(trial.kills, needs_flare, any(trial.damage[friend] for friend in trial.friends))
    best = sorted(found, key=lambda tile: (-found[tile].kills, found[tile].is_harmful, found[tile].needs_flare))
    return {tile: found[tile] for tile in best[:_MOST_SHOWN]}


def _blows(outlook: Outlook, explorer: int) -> dict[int, Catch]:
    """The best few tiles from which a Flare would hurt a boss more."""
    state, key, found = outlook.state, flare_key(outlook.state, explorer), dict[int, Catch]()
    if outlook.is_crowded or explorer not in state.explorers() or spent(state, explorer).move:
        return {}
    flares = key if key and not why_not(state, explorer, key) else None
    for tile in routes(state, explorer):
        trial = Outlook(state, Move(explorer, point := state.board.point(tile)))
        trial = Outlook(trial.planned, Act(explorer, flares, point)) if flares else trial
        if (left := strength(trial.forecast.after)) < strength(outlook.forecast.after) and not trial.doomed:
            is_harmful = any(trial.damage[friend] for friend in trial.friends)
            found[tile] = Catch(0, bool(flares), is_harmful, strength(state) - left)
    best = sorted(found, key=lambda tile: (-found[tile].boss_loss, found[tile].is_harmful))
    return {tile: found[tile] for tile in best[:_MOST_SHOWN]}


def pulls(outlook: Outlook, explorer: int) -> dict[int, Pull]:
    """For each tile that the explorer can move to. A tie is not counted as a gain."""
    state = outlook.state
    if outlook.is_crowded or state.terrain.grid.size > _WIDEST or explorer not in state.explorers():
        return {}
    tiles = [] if spent(state, explorer).move else list(routes(state, explorer))
    key = flare_key(state, explorer)
    boost = flare_offset(state, key) if key and not why_not(state, explorer, key) else 0
    counts = np.zeros((len(tiles), 2), np.int32)
    for number, course in enumerate(state.courses):
        others = [
            path[0]
            for river in rivers_of(outlook)
            for one, path in river.paths.items()
            if river.slot != explorer and state.entities.course[one] == number
        ]
        if not (others and tiles) or course.quarry in state.explorers():
            continue
        board, lights = state.terrain.board_for(course.gait), outlook.fields(course.gait)
        steps = np.array([state.navigation.flat_field(board, tile)[others] for tile in tiles])
        offset = next(light.offset for light, _ in lights if light.entity == explorer)
        rivals = [
            np.where(field[others] >= 0, field[others] + light.offset, np.inf)
            for light, field in lights
            if light.entity != explorer
        ]
        nearest = np.min(rivals, axis=0) if rivals else np.inf
        for column, total in enumerate((offset, max(LOUD, offset + boost))):
            counts[:, column] += ((steps >= 0) & (steps + total < nearest)).sum(axis=1)
    return {tile: Pull(*row) for tile, row in zip(tiles, counts.tolist(), strict=True) if any(row)}
