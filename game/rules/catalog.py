"""The shape of the game's data: kinds of entity, abilities and objectives. `game.content` fills it from `assets/`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

import numpy as np
from msgspec import Struct

from game.kernels import Bools, Ints
from game.rules.components import (
    BITE,
    BROOD,
    COLUMNS,
    FIXTURE,
    HOLLOW,
    HP,
    KIND,
    OBSTACLE,
    PARTY,
    REACH,
    SIDE,
    SPEED,
    WATCHED,
)
from game.rules.hooks import Effect, RelicEffect, Rule, Trait
from game.rules.terrain import Gait

AnyTrait = TypeVar("AnyTrait", bound=Trait, covariant=True)
AnyEffect = TypeVar("AnyEffect", bound=Effect, covariant=True)
AnyCharm = TypeVar("AnyCharm", bound=RelicEffect, covariant=True)
AnyRule = TypeVar("AnyRule", bound=Rule, covariant=True)

SIDES = {"fixture": FIXTURE, "obstacle": OBSTACLE, "party": PARTY, "brood": BROOD, "hollow": HOLLOW}
Aim = Literal["self", "hands", "foe", "creature", "body", "light", "masonry", "floor", "bare", "tile"]


class Kind(Struct, Generic[AnyTrait], frozen=True, forbid_unknown_fields=True):
    """A class of explorer, a creature or an object. Its key in the catalog is also its sprite's name."""

    name: str
    side: Literal["fixture", "obstacle", "party", "brood", "hollow"]
    text: str
    glyph: str = ""  # in level maps
    hp: int = 1
    speed: int = 0
    bite: int = 0
    reach: int = 1  # steps along its path that it bites from
    most_press: int = 2  # that a queue behind it can add to its bite
    gait: Gait = "walk"
    abilities: tuple[str, ...] = ()  # basic, signature, and the third that a run can earn
    hazard: int = 0  # what an explorer loses by stepping here
    leapt: bool = False  # a walking explorer passes over it unharmed, and cannot stop on it
    admits_explorers: bool = False  # a body that they can walk through
    mouth: int = 0  # a nest's waves come out past a friend only within so many tiles of it; 0 for anywhere
    boss: bool = False
    guarded: bool = False  # its wounds cost embers, and its death fails the floor
    flies: bool = False  # over traps and water
    traits: tuple[AnyTrait, ...] = ()

    @property
    def is_friend(self) -> bool:
        """An explorer, or whatever they escort or guard."""
        return self.guarded or (bool(self.speed) and not self.is_creature)

    @property
    def is_creature(self) -> bool:
        return SIDES[self.side] >= BROOD


class Ability(Struct, Generic[AnyEffect], frozen=True, forbid_unknown_fields=True):
    name: str
    icon: str
    text: str
    aim: Aim
    effects: tuple[AnyEffect, ...]
    range: int = 1  # in steps, ignoring walls
    over_walls: bool = False
    straight: bool = False  # only along its row and column
    steers: bool = False  # changes where creatures go, instead of hurting them
    cooldown: int = 1  # 2 is every second round; 0, which only 0.1.0's tables have, is no limit at all
    free: bool = False  # does not use the explorer's action
    shared: bool = False  # every party has it, and one explorer's use is everyone's
    upgrades: str = ""  # the ability that this one replaces


class Relic(Struct, Generic[AnyCharm], frozen=True, forbid_unknown_fields=True):
    name: str
    build: str
    icon: str
    text: str
    charm: AnyCharm | None = None
    lends: str = ""  # a shared ability, which only its holders have
    rarity: Literal["common", "rare"] = "common"  # a rare one costs more, and a hard floor pays one
    prize: bool = False  # it is never sold or drawn: a boss leaves it, or it wakes
    needs_shrine: bool = False  # so it is not sold when only a boss is left
    wakes_at: int = 0  # a build's crown: it acts for a party that holds so many others of the build


class Objective(Struct, Generic[AnyRule], frozen=True, forbid_unknown_fields=True):
    name: str
    icon: str
    text: str
    rule: AnyRule
    guards: tuple[str, ...] = ()  # the kinds on the map that must live
    counts: tuple[str, ...] = ()  # the kinds on the map that make up the goal
    each: int = 1  # progress that one of them is worth
    most: int = 1_000_000  # progress that is enough, however many there are
    pays: bool = True  # embers; 0.1.0's floors did not
    prize: str = ""  # the relic that a run gains by winning it
    bounty: int = 0  # embers for finishing, and as many again for each round to spare
    stokes: bool = False  # with nothing to guard, an explorer may Stoke themself
    epitaph: str = ""  # said of a boss as it dies


@dataclass
class Catalog:
    kinds: Mapping[str, Kind[Trait]]
    abilities: Mapping[str, Ability[Effect]]
    objectives: Mapping[str, Objective[Rule]]
    relics: Mapping[str, Relic[RelicEffect]]
    sprites: Mapping[str, str] = field(default_factory=dict)  # a mod's: each a drawing, or a shipped sprite's name
    keys: list[str] = field(init=False)  # by the number in the KIND column
    by_number: list[Kind[Trait]] = field(init=False)
    rows: dict[str, Ints] = field(init=False)  # the columns of a new entity
    active: frozenset[str] = field(init=False)
    is_boss: Bools = field(init=False)  # by number

    def __post_init__(self) -> None:
        self.keys, self.by_number = list(self.kinds), list(self.kinds.values())
        self.rows = {key: _row(number, self.kinds[key]) for number, key in enumerate(self.keys)}
        self.is_boss = np.array([kind.boss for kind in self.by_number], np.bool_)
        self.active = frozenset(
            key for key in self.keys if _hooks(self.kinds[key], "before_flow", "after_flow", "after_bites")
        )

    @property
    def classes(self) -> list[str]:
        """The kinds that an explorer can be."""
        return [key for key, kind in self.kinds.items() if kind.abilities]

    def with_crowns(self, held: Sequence[str]) -> tuple[str, ...]:
        """These relics, and then the crowns that they wake."""
        builds = [self.relics[key].build for key in held]
        woken = (key for key, relic in self.relics.items() if 0 < relic.wakes_at <= builds.count(relic.build))
        return (*held, *(key for key in woken if key not in held))

    @property
    def shared_abilities(self) -> tuple[str, ...]:
        """Those that every party has."""
        lent = {relic.lends for relic in self.relics.values()}
        return tuple(key for key, one in self.abilities.items() if one.shared and not one.upgrades and key not in lent)


def _hooks(kind: Kind[Trait], *hooks: str) -> bool:
    return any(trait.overrides(*hooks) for trait in kind.traits)


def _row(number: int, kind: Kind[Trait]) -> Ints:
    row = np.zeros(len(COLUMNS), np.int32)
    row[[KIND, HP, SIDE, SPEED, BITE, REACH]] = number, kind.hp, SIDES[kind.side], kind.speed, kind.bite, kind.reach
    row[WATCHED] = _hooks(kind, "after_step", "on_entered")
    return row
