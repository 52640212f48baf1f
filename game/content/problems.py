"""What would make a level unplayable."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.content.assets import catalog
from game.content.level import (
    EXPLORER,
    MAX_ENTITIES,
    MAX_TILES,
    Level,
    characters,
    glyphs,
    holds,
    locate,
)
from game.files import unknown
from game.kernels import Bytes
from game.nav import Board, Point, distance_field

MAX_PARTY = 3


class Problem(NamedTuple):
    cause: str
    key: str = "map"  # of the level file, as a path such as "waves[2].nest"
    point: Point | None = None


def problems(level: Level) -> Iterator[Problem]:
    grid = characters(level.map)
    if grid.size > MAX_TILES:
        yield Problem(f"a battle's map may have {MAX_TILES:,} tiles, and this one has {grid.size:,}")
        return
    if np.count_nonzero(holds(grid, "".join(glyphs()))) > MAX_ENTITIES:
        yield Problem(f"a map may hold {MAX_ENTITIES:,} creatures and objects")
        return
    yield from _party_problems(level, grid)
    yield from _wave_problems(level, grid)
    yield from _objective_problems(level, grid)


def _party_problems(level: Level, grid: Bytes) -> Iterator[Problem]:
    classes = [key for key, kind in catalog().kinds.items() if kind.abilities]
    for key in level.party:
        if key not in classes:
            yield Problem(unknown("class", key, classes), "party")
    places = locate(grid, EXPLORER)
    if not places:
        yield Problem(f"the map has no explorer; mark one with {EXPLORER}")
    elif len(places) > MAX_PARTY:
        yield Problem(f"the map has {len(places)} explorers, and the most is {MAX_PARTY}", point=places[MAX_PARTY])
    elif len(places) > len(level.party):
        yield Problem(f"the map has {len(places)} explorers, but the party names {len(level.party)}", "party")


def _wave_problems(level: Level, grid: Bytes) -> Iterator[Problem]:
    creatures = [key for key, kind in catalog().kinds.items() if kind.is_creature]
    glyph = catalog().kinds["nest"].glyph
    nests = set(locate(grid, glyph))
    for index, wave in enumerate(level.waves):
        if wave.round < 1:
            yield Problem("a wave's round counts from 1", f"waves[{index}].round")
        if wave.nest not in nests:
            yield Problem(f"there is no nest ({glyph}) at {wave.nest[0]},{wave.nest[1]}", f"waves[{index}].nest")
        for key in wave.creatures:
            if key not in creatures:
                yield Problem(unknown("creature", key, creatures), f"waves[{index}].creatures")


def _objective_problems(level: Level, grid: Bytes) -> Iterator[Problem]:
    kinds, objectives = catalog().kinds, catalog().objectives
    if level.objective not in objectives:
        yield Problem(unknown("objective", level.objective, objectives), "objective")
        return
    if level.objective == "clear":
        return
    barred = "#" + "".join(kind.glyph for kind in kinds.values() if kind.bars_explorers)
    board = Board(~holds(grid, barred))
    reached = [distance_field(board, [start]) >= 0 for start in locate(grid, EXPLORER)[:MAX_PARTY]]
    for key in *objectives[level.objective].counts, "stairs":
        places = locate(grid, kinds[key].glyph)
        if not places:
            yield Problem(f"the objective '{level.objective}' needs {kinds[key].glyph} ({key}) on the map")
        elif key == "stairs":
            if not all(any(area[y, x] for x, y in places) for area in reached):
                yield Problem("an explorer has no way to the stairs, even by digging", point=places[0])
        elif reached:
            for x, y in places:
                if not any(area[y, x] for area in reached):
                    yield Problem(f"no explorer has a way to this {key}, even by digging", point=(x, y))
