"""What would make a level unplayable, and what is allowed but probably not meant."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.content.level import (
    DEFAULT_PARTY,
    EXPLORER,
    GROUND,
    MAX_ENTITIES,
    MAX_TILES,
    Level,
    catalog_of,
    characters,
    glyphs_for,
    holds,
    kinds_on,
    legend_of,
    locate,
    points_where,
)
from game.content.shapes import Fault
from game.content.soundness import GLYPHS
from game.files import unknown
from game.kernels import Bools, Bytes
from game.nav import Board, Point, distance_field
from game.rules.catalog import Catalog

MAX_PARTY = 3
MAX_WAVES = 1000


class Problem(NamedTuple):
    cause: str
    key: str = "map"  # of the level file, as a path such as "waves[2].nest"
    point: Point | None = None
    missing: str = ""  # the kind that has to be put on the map


def problems(level: Level, known: Catalog | None = None) -> Iterator[Problem]:
    grid, known = characters(level.map), known or catalog_of(level)
    if grid.size > MAX_TILES:
        yield Problem(f"a battle's map may have {MAX_TILES:,} tiles, and this one has {grid.size:,}")
        return
    if faults := list(legend_faults(level, known)):
        yield from (Problem(*fault) for fault in faults)
        return
    for x, y in points_where(~holds(grid, "".join([*GROUND, EXPLORER, *legend_of(level, known)])))[:1]:
        yield Problem(f"{chr(grid[y, x])!r} is not a map character", "legend", (x, y))
        return
    if np.count_nonzero(holds(grid, "".join(legend_of(level, known)))) > MAX_ENTITIES:
        yield Problem(f"a map may hold {MAX_ENTITIES:,} creatures and objects")
        return
    if len(level.waves) > MAX_WAVES or sum(len(wave.creatures) for wave in level.waves) > MAX_ENTITIES:
        yield Problem(f"a level may have {MAX_WAVES:,} waves, with {MAX_ENTITIES:,} creatures in all", "waves")
        return
    yield from _party_problems(level, grid, known)
    yield from _wave_problems(level, grid, known)
    yield from _objective_problems(level, grid, known)


def legend_faults(level: Level, known: Catalog) -> Iterator[Fault]:
    placeable = [key for key, kind in known.kinds.items() if not kind.abilities]
    for glyph, key in level.legend.items():
        if len(glyph) != 1 or glyph not in GLYPHS:
            yield Fault(f"{glyph[:20]!r} cannot stand for a kind; use one of {GLYPHS}", f"legend.{glyph}")
        elif key not in placeable:
            yield Fault(unknown("kind", key[:40], placeable), f"legend.{glyph}")


def _named(level: Level, known: Catalog, key: str) -> str:
    glyphs = glyphs_for(level, [key], known)
    return f"{key} ({glyphs[0]})" if glyphs else key


def _party_problems(level: Level, grid: Bytes, known: Catalog) -> Iterator[Problem]:
    classes = known.classes
    for key in dict.fromkeys(level.party[:MAX_PARTY]):
        if key not in classes:
            yield Problem(unknown("class", key, classes), "party")
    if len(level.party) > MAX_PARTY:
        yield Problem(f"the party names {len(level.party):,} classes, and the most is {MAX_PARTY}", "party")
    count = level.map.count(EXPLORER)
    if not count:
        yield Problem(f"the map needs an explorer ({EXPLORER})", missing=DEFAULT_PARTY[0])
    elif count > MAX_PARTY:
        first_extra = _explorers(grid, MAX_PARTY + 1)[-1]
        yield Problem(f"the map has {count:,} explorers, and the most is {MAX_PARTY}", point=first_extra)
    elif count > len(level.party):
        yield Problem(f"the party must name a class for each of the map's explorers: {count}", "party")


def _explorers(grid: Bytes, most: int) -> list[Point]:
    return [divmod(tile, grid.shape[1])[::-1] for tile in np.flatnonzero(grid == ord(EXPLORER))[:most].tolist()]


def _wave_problems(level: Level, grid: Bytes, known: Catalog) -> Iterator[Problem]:
    creatures = [key for key, kind in known.kinds.items() if kind.is_creature]
    nests, nest = set(locate(grid, glyphs_for(level, ["nest"], known))), _named(level, known, "nest")
    for index, wave in enumerate(level.waves):
        if wave.round < 1:
            yield Problem("a wave's round counts from 1", f"waves[{index}].round")
        if wave.nest not in nests:
            yield Problem(f"there is no {nest} at {wave.nest[0]},{wave.nest[1]}", f"waves[{index}].nest")
        for key in dict.fromkeys(wave.creatures):
            if key not in creatures:
                yield Problem(unknown("creature", key, creatures), f"waves[{index}].creatures")


def _objective_problems(level: Level, grid: Bytes, known: Catalog) -> Iterator[Problem]:
    if level.objective not in known.objectives:
        yield Problem(unknown("objective", level.objective, known.objectives), "objective")
        return
    if known.objectives[level.objective].rule.is_held and not level.rounds:
        yield Problem("a floor that is held needs a number of rounds to hold it for", "objective")
    present = kinds_on(level, known)
    for key in _goal_kinds(level, known):
        if key not in present:
            cause = f"the map has no {_named(level, known, key)}, which the objective '{level.objective}' needs"
            yield Problem(cause, missing=key)
    stuck_gates = "" if "lever" in present else glyphs_for(level, ["portcullis"], known)
    for key, point in _out_of_reach(level, grid, known, "#" + stuck_gates):
        who = "this explorer has no way to the stairs" if key == EXPLORER else f"no explorer has a way to this {key}"
        yield Problem(f"{who}, even by digging", point=point)


def _goal_kinds(level: Level, known: Catalog) -> tuple[str, ...]:
    objective = known.objectives[level.objective]
    return *objective.guards, *objective.counts, *objective.rule.needs


def _out_of_reach(level: Level, grid: Bytes, known: Catalog, barred: str) -> Iterator[tuple[str, Point]]:
    """Each goal that nobody can get to, and each explorer who cannot get to any stairs."""
    starts = _explorers(grid, MAX_PARTY)
    if not starts or not _goal_kinds(level, known):
        return
    board = Board(~holds(grid, barred))
    areas: list[Bools] = []
    for x, y in starts:  # a party that stands together needs one search
        shared = next((area for area in areas if area[y, x]), None)
        areas.append(distance_field(board, [(x, y)]) >= 0 if shared is None else shared)
    for key in _goal_kinds(level, known):
        wanted = holds(grid, glyphs_for(level, [key], known))
        if key != "stairs":
            yield from ((key, point) for point in points_where(wanted & ~np.any(areas, axis=0)))
        elif wanted.any():
            yield from ((EXPLORER, start) for start, area in zip(starts, areas, strict=True) if not area[wanted].any())


def doubts(level: Level) -> Iterator[Problem]:
    """Of a level that has no problems."""
    known = catalog_of(level)
    peaceful = not any(known.kinds[key].is_creature for key in kinds_on(level))
    if peaceful and not level.waves and not _goal_kinds(level, known):
        yield Problem("there is no creature to clear, so the battle is won at once", "objective")
    if level.rounds and level.flood and level.flood >= level.rounds:
        yield Problem(f"the water hurts nobody: the floor collapses after round {level.rounds}", "flood")
    encore = int(known.objectives[level.objective].rule.is_held)  # the round that stoking adds
    for index, wave in enumerate(level.waves):
        if not wave.creatures:
            yield Problem(f"the wave of round {wave.round} has no creatures", f"waves[{index}].creatures")
        elif level.rounds and wave.round >= level.rounds + encore:
            cause = f"the wave of round {wave.round} is too late: the floor ends after round {level.rounds}"
            yield Problem(cause, f"waves[{index}].round")
