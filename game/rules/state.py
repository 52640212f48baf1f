"""Everything that is true of a battle at one moment, and the few edits that keep its parts in agreement."""

from collections import deque
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct

from game.kernels import Bools, Ints
from game.nav import Board, NavigationService, Point
from game.rules.catalog import Catalog, Kind, Objective
from game.rules.components import BROOD, FIXTURE, KIND, NOBODY, NOWHERE, SIDE, STILL, Active, Entities
from game.rules.events import Appeared, Died, Event, Reshaped
from game.rules.hooks import Rule, Trait
from game.rules.terrain import FLOOR, Gait, Terrain

Outcome = Literal["won", "survived", "lost"]  # survived: someone got out, but a friend or the objective was lost
BODIES, FIXTURES = range(2)  # the rows of `State.occupants`


class Member(Struct, frozen=True):
    """An explorer as they enter a floor. Their place in the party is their entity id and their light's slot."""

    kind: str
    name: str
    hp: int
    max_hp: int
    abilities: tuple[str, ...]


class Wave(Struct, frozen=True, forbid_unknown_fields=True):
    round: int  # it arrives as this round ends
    nest: Point
    creatures: tuple[str, ...]

    @property
    def swarm(self) -> str:
        """Its commonest creature."""
        return max(self.creatures, key=self.creatures.count)


class BattleConfig(Struct, frozen=True, kw_only=True):
    """The terms of a battle. Only stoking a shrine changes them."""

    party: tuple[Member, ...]
    objective: str
    goal: int  # the progress that the objective asks for
    entrance: Point  # where the water comes in
    flood_round: int | None = None
    flood_speed: int = 2
    last_round: int | None = None
    max_alive: int | None = None
    waves: tuple[Wave, ...] = ()
    relics: tuple[str, ...] = ()
    stoked_in: int = 0  # the round of the latest Stoke
    prolonged: bool = False  # a held floor was given one more round


class FieldKey(NamedTuple):
    """Which field a creature follows."""

    gait: Gait
    quarry: int = NOBODY  # the one entity that it counts; NOBODY for every light


class State:
    __slots__ = (
        "body_at",
        "catalog",
        "chain",
        "charms",
        "courses",
        "dying",
        "embers",
        "entities",
        "escaped",
        "events",
        "failed",
        "fixture_at",
        "navigation",
        "occupants",
        "outcome",
        "progress",
        "round",
        "setup",
        "terrain",
        "water",
    )

    def __init__(self, setup: BattleConfig, terrain: Terrain, catalog: Catalog, navigation: NavigationService) -> None:
        self.setup, self.catalog = setup, catalog
        self.navigation = navigation  # shared by every copy, and no part of what the state is
        self.charms = tuple(charm for key in setup.relics if (charm := catalog.relics[key].charm))
        self.terrain = terrain
        self.entities = Entities()
        self.courses: tuple[FieldKey, ...] = (FieldKey("walk"),)
        self.water: Bools | None = None  # by tile; replaced, never edited
        self.round = 1
        self.progress = 0
        self.embers = 0  # earned on this floor
        self.chain = 0  # creatures that the ruin has killed this round
        self.failed = False  # the objective can no longer be done
        self.escaped: tuple[int, ...] = ()
        self.outcome: Outcome | None = None
        self._begin(np.full((2, terrain.board.cells.size), NOBODY, np.int32))

    def _begin(self, occupants: Ints) -> None:
        self.occupants = occupants
        self.body_at, self.fixture_at = occupants[BODIES].data, occupants[FIXTURES].data
        self.events: list[Event] = []  # of the command being applied
        self.dying: deque[Died] = deque()  # deaths whose consequences are still to come

    def copy(self) -> "State":
        twin = object.__new__(State)
        twin.setup, twin.catalog, twin.navigation = self.setup, self.catalog, self.navigation
        twin.charms, twin.embers, twin.chain = self.charms, self.embers, self.chain
        twin.terrain, twin.entities, twin.courses = self.terrain, self.entities.copy(), self.courses
        twin.water, twin.round, twin.progress = self.water, self.round, self.progress
        twin.escaped, twin.failed, twin.outcome = self.escaped, self.failed, self.outcome
        twin._begin(self.occupants.copy())
        return twin

    @property
    def board(self) -> Board:
        return self.terrain.board

    @property
    def objective(self) -> Objective[Rule]:
        return self.catalog.objectives[self.setup.objective]

    @property
    def stairs_open(self) -> bool:
        return self.objective.rule.opens_stairs(self)

    @property
    def party(self) -> range:
        """Every explorer's id, whether they are on the board or not."""
        return range(len(self.setup.party))

    def goals(self) -> list[int]:
        return self.objective.rule.goals(self)

    def guarded(self) -> list[int]:
        """The shrines that still stand."""
        return [entity for key in self.objective.guards for entity in self.find(key)]

    def survivors(self) -> list[int]:
        """The explorers who are standing or have got out."""
        return [explorer for explorer in self.party if self.entities.hp[explorer]]

    def kind(self, entity: int) -> Kind[Trait]:
        return self.catalog.by_number[self.entities.kind[entity]]

    def key(self, entity: int) -> str:
        return self.catalog.keys[self.entities.kind[entity]]

    def max_hp(self, entity: int) -> int:
        return (
            self.setup.party[entity].max_hp
            if entity in self.party
            else max(self.kind(entity).hp, self.entities.hp[entity])
        )

    def explorers(self) -> list[int]:
        """Those still on the board."""
        tiles = self.entities.tile
        return [explorer for explorer in self.party if tiles[explorer]]

    def creatures(self) -> Ints:
        return np.flatnonzero(self.entities.table[SIDE] >= BROOD).astype(np.int32)

    def creature_count(self) -> int:
        return int(np.count_nonzero(self.entities.table[SIDE] >= BROOD))

    def find(self, key: str) -> list[int]:
        """Every entity of one kind that is on the board."""
        table, number = self.entities.table, self.catalog.keys.index(key)
        return [entity for entity in np.flatnonzero(table[KIND] == number).tolist() if self.entities.tile[entity]]

    def is_free(self, tile: int) -> bool:
        return self.terrain.at[tile] == FLOOR and self.body_at[tile] == NOBODY

    def is_bare(self, tile: int) -> bool:
        return self.is_free(tile) and self.fixture_at[tile] == NOBODY

    def create(self, key: str, tile: int) -> int:
        kind, entities = self.catalog.kinds[key], self.entities
        entity = entities.create(self.catalog.rows[key])
        entities.tile[entity] = tile
        entities.course[entity] = self.course_number(FieldKey(kind.gait)) if kind.is_creature else STILL
        (self.fixture_at if entities.side[entity] == FIXTURE else self.body_at)[tile] = entity
        if key in self.catalog.active:
            entities.set(entity, Active())
        self.events.append(Appeared(entity, tile))
        for trait in kind.traits:
            trait.on_created(self, entity)
        return entity

    def course_number(self, course: FieldKey) -> int:
        if course not in self.courses:
            self.courses += (course,)
        return self.courses.index(course)

    def relocate(self, entity: int, tile: int) -> None:
        self._lift(entity)[tile] = entity
        self.entities.tile[entity] = tile

    def _lift(self, entity: int) -> memoryview:
        """Take it off its layer of the grid, and return that layer."""
        layer: memoryview = self.fixture_at if self.entities.side[entity] == FIXTURE else self.body_at
        if layer[self.entities.tile[entity]] == entity:  # not so while passing an ally, or trading places
            layer[self.entities.tile[entity]] = NOBODY
        return layer

    def remove(self, entity: int) -> None:
        """Take it off the board. Its kind and health stay readable."""
        entities = self.entities
        self._lift(entity)
        entities.tile[entity], entities.side[entity], entities.course[entity] = NOWHERE, FIXTURE, STILL
        entities.strip(entity)

    def reshape(self, tile: int, ground: int) -> None:
        self.terrain = self.terrain.changed(tile, ground)
        self.events.append(Reshaped(tile))
