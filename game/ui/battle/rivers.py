"""The forecast as rivers: creatures whose paths to one light overlap, and what becomes of them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.rules.components import KIND, NOBODY
from game.rules.events import Bit, Cause, Died, Earned
from game.ui.battle.outlook import Outlook, per_outlook

TRAPS: frozenset[Cause] = frozenset(("pit", "spikes", "altar"))
NO_LIGHT = -1
_CALM = 3  # rivers


class Step(NamedTuple):
    start: int
    end: int


@dataclass(eq=False)
class River:
    slot: int  # of its light
    count: int = 0
    kind: str = ""  # the commonest
    paths: dict[int, list[int]] = field(default_factory=dict)  # by creature, in the order of moving; none in a crowd
    onward: dict[int, Step] = field(default_factory=dict)  # by creature: from where it stops, to what it faces
    stops: dict[int, str] = field(default_factory=dict)  # by tile, the kind that will stand there when the round ends
    deaths: list[Died] = field(default_factory=list)
    paid: int = 0  # the deaths that earn embers
    nerve: int = 0  # the embers that they earn besides, by dying next to an explorer
    worst: str = ""  # the most dangerous of its other kinds
    harm: Counter[int] = field(default_factory=Counter)  # the health that it takes from each friend

    @cached_property
    def tiles(self) -> set[int]:
        return {tile for path in self.paths.values() for tile in path}

    @cached_property
    def steps(self) -> set[Step]:
        """Those that are taken, and those that a queue waits to take."""
        tiles = self.tiles
        taken = {Step(*pair) for path in self.paths.values() for pair in pairwise(path)}
        return taken | {step for step in self.onward.values() if step.end in tiles}

    @cached_property
    def head(self) -> Step | None:
        """Into the first trap that kills, or else on from where the leader stops."""
        for death in self.deaths:
            if death.cause in TRAPS and len(path := self.paths.get(death.entity, [])) > 1:
                return Step(path[-2], path[-1])
        tiles = self.tiles
        ends = [step for step in self.onward.values() if step.end not in tiles] or [*self.onward.values()]
        return ends[0] if ends else None

    def runs_like(self, other: "River") -> bool:
        return (self.slot, self.count, self.tiles, self.stops) == (other.slot, other.count, other.tiles, other.stops)


def is_busy(outlook: Outlook) -> bool:
    """With so many rivers, the board keeps its details for whichever is pointed at."""
    return len(rivers_of(outlook)) > _CALM


@per_outlook
def rivers_of(outlook: Outlook) -> list[River]:
    """Every death and every creature's blow is in exactly one. Those of no river are in a last one, of count 0."""
    after, strays = outlook.forecast.after, River(NO_LIGHT)
    rivers = _by_light(outlook) if outlook.is_crowded else _by_path(outlook)
    homes = {entity: river for river in rivers for entity in river.paths}
    lights = {river.slot: river for river in rivers if outlook.is_crowded}

    def home_of(entity: int) -> River:
        return homes.get(entity) or lights.get(outlook.targets.item(entity), strays)

    for entity, death in outlook.deaths.items():
        if after.kind(entity).is_creature:
            home_of(entity).deaths.append(death)
    for earned in outlook.all(Earned):
        if earned.chain:
            home_of(earned.entity).paid += 1
            home_of(earned.entity).nerve += earned.nerve
    friends = set(outlook.friends)
    for hurt in outlook.hurts:
        if hurt.amount and hurt.entity in friends:
            (strays if hurt.source == NOBODY else home_of(hurt.source)).harm[hurt.entity] += hurt.amount
    return [*rivers, strays] if strays.deaths or strays.harm else rivers


def _by_light(outlook: Outlook) -> list[River]:
    """A crowd is too many to follow one by one."""
    rivers, kinds = [], outlook.forecast.after.entities.table[KIND, : outlook.targets.size]
    for slot in range(outlook.targets.max(initial=NO_LIGHT) + 1):
        if (members := kinds[outlook.targets == slot]).size:
            rivers.append(River(slot, members.size, outlook.state.catalog.keys[np.bincount(members).argmax()]))
    return rivers


def _by_path(outlook: Outlook) -> list[River]:
    lit, bites = outlook.lit, {bite.entity: bite.target for bite in outlook.coming(Bit)}
    paths = {one: path for one, path in outlook.paths.items() if lit is None or lit[path[0]] or lit[path[-1]]}
    paths = {one: path for one, path in paths.items() if not outlook.moves_first(one)}
    onward = {one: step for one, path in paths.items() if (step := _onward(outlook, one, path, bites.get(one)))}
    trodden = {(outlook.targets.item(one), tile) for one, path in paths.items() for tile in path}
    groups: list[tuple[set[tuple[int, int]], set[int]]] = []  # each one's (light, tile) pairs, and its creatures
    for one, path in paths.items():
        reach = [*path, onward[one].end] if one in onward else path
        places, members = {(outlook.targets.item(one), tile) for tile in reach} & trodden, {one}
        for group in [group for group in groups if not places.isdisjoint(group[0])]:
            groups.remove(group)
            places, members = places | group[0], members | group[1]
        groups.append((places, members))
    rivers = []
    for _, members in sorted(groups, key=lambda group: min(group[1])):  # by age, so that rows keep their places
        own = {one: path for one, path in paths.items() if one in members}
        kinds = outlook.planned.catalog.kinds
        danger = {
            key: (kinds[key].bite, len(kinds[key].traits), kinds[key].hp) for key in map(outlook.planned.key, own)
        }
        kind = Counter(map(outlook.planned.key, own)).most_common(1)[0][0]
        worst = max((key for key in danger if key != kind), key=danger.__getitem__, default="")
        facing = {one: onward[one] for one in own if one in onward}
        stops = {path[-1]: outlook.planned.key(one) for one, path in own.items() if one not in outlook.deaths}
        rivers.append(River(outlook.targets.item(min(members)), len(own), kind, own, facing, stops, worst=worst))
    return rivers


def _onward(outlook: Outlook, creature: int, path: list[int], bitten: int | None) -> Step | None:
    state, end = outlook.planned, path[-1]
    if (death := outlook.deaths.get(creature)) and death.cause in TRAPS:
        return None
    if bitten is not None and bitten - end in state.board.steps:
        return Step(end, bitten)
    way = outlook.landscape_of(creature).ways.item(end)
    return Step(end, end + state.board.steps[way]) if way >= 0 else None
