"""Edits to a level. Each gives a new level, with the party and the waves kept in step with the map."""

from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.content.assets import catalog
from game.content.files.problems import MAX_PARTY
from game.content.level import (
    DEFAULT_PARTY,
    EXPLORER,
    GROUND,
    MAX_ENTITIES,
    Level,
    catalog_of,
    character_for,
    characters,
    check_battle_size,
    drawing,
    glyphs_for,
    holds,
    legend_of,
    locate,
)
from game.files import InputError
from game.kernels import Bools, Bytes
from game.nav import Board, Point, distance_field
from game.rules.state import Wave
from game.session.editor.palette import FLOOR, WALL, Swatch, groups, landmarks, swatch_of

UNTITLED = "Untitled"


class Edit(NamedTuple):
    level: Level
    remark: str = ""  # why some of it was refused, or what else went with it


def size_of(level: Level) -> tuple[int, int]:
    width = level.map.index("\n")
    return width, len(level.map) // (width + 1)


def glyph_at(level: Level, point: Point) -> str:
    return level.map[point[1] * (level.map.index("\n") + 1) + point[0]]


def _places(level: Level, glyph: str) -> list[Point]:
    """In reading order. For a rare character, searching the text is far quicker than searching the grid."""
    stride, found, places = level.map.index("\n") + 1, -1, []
    while (found := level.map.find(glyph, found + 1)) >= 0:
        places.append((found % stride, found // stride))
    return places


def explorers(level: Level) -> dict[Point, str]:
    """The class that stands on each explorer's tile."""
    classes = chain(level.party, DEFAULT_PARTY[len(level.party) :], repeat(DEFAULT_PARTY[0]))
    return dict(zip(_places(level, EXPLORER), classes, strict=False))


def nests(level: Level) -> list[Point]:
    return [place for glyph in glyphs_for(level, ["nest"]) for place in _places(level, glyph)]


def swatch_at(level: Level, point: Point) -> Swatch:
    glyph = glyph_at(level, point)
    if glyph in GROUND:
        return next(swatch for swatch in groups(level)["Ground"] if swatch.glyph == glyph)
    kind = explorers(level)[point] if glyph == EXPLORER else legend_of(level)[glyph]
    return swatch_of(kind if kind in catalog_of(level).kinds else DEFAULT_PARTY[0], level)


def empty_room(width: int, height: int) -> Level:
    """The party at one end and the stairs at the other, so that it can be played at once. At least 5x5 tiles."""
    check_battle_size(width, height)
    grid = np.pad(np.full((height - 2, width - 2), ord(FLOOR.glyph), np.uint8), 1, constant_values=ord(WALL.glyph))
    grid[height // 2 - 1 : height // 2 + 2, 1] = ord(EXPLORER)
    grid[height // 2, -2] = ord(catalog().kinds["stairs"].glyph)
    return Level(name=UNTITLED, objective="escape", map=drawing(grid))


def region(level: Level, point: Point) -> Bools:
    """The tiles that are joined to this one by others like it."""
    return distance_field(Board(holds(characters(level.map), glyph_at(level, point))), [point]) >= 0


def paint(level: Level, tiles: Bools, swatch: Swatch) -> Edit:
    legend, glyph = legend_of(level), swatch.glyph
    if swatch.kind and swatch.kind not in catalog_of(level).kinds:
        return Edit(level, f"{swatch.name} belongs to another level.")
    if swatch.kind and glyph != EXPLORER and legend.get(glyph) != swatch.kind:
        try:
            glyph = character_for(swatch.kind, legend)
        except InputError:
            return Edit(level, f"The map has no character left for {swatch.name}.")
        level = replace(level, legend=level.legend | {glyph: swatch.kind})
    grid, remark = characters(level.map).copy(), ""
    kept = tiles.copy()
    kept[tiles] = holds(grid[tiles], landmarks(level))
    covered = kept & (grid != ord(glyph))
    if swatch != FLOOR and covered.any():
        y, x = np.argwhere(covered)[0].tolist()
        remark = f"{swatch.name} cannot cover the {swatch_at(level, (x, y)).name} at {x},{y}. Move or erase that first."
    grid[tiles & ~kept] = ord(glyph)
    if swatch.kind and np.count_nonzero(~holds(grid, "".join(GROUND))) > MAX_ENTITIES:
        return Edit(level, f"A map may hold {MAX_ENTITIES:,} creatures and objects.")
    return Edit(replace(level, map=drawing(grid)), remark)


def erase(level: Level, tiles: Bools) -> Edit:
    """Anything at all becomes floor. A nest takes its waves along."""
    grid, gone = characters(level.map).copy(), {(x, y) for x, y in nests(level) if tiles[y, x]}
    grid[tiles] = ord(FLOOR.glyph)
    waves = tuple(wave for wave in level.waves if wave.nest not in gone)
    remark = "The nest's waves went with it. Undo brings both back." if len(waves) < len(level.waves) else ""
    return Edit(_redrawn(replace(level, waves=waves), grid, explorers(level)), remark)


def place_explorer(level: Level, point: Point, swatch: Swatch) -> Edit:
    """A class that is on the map already moves here. On another explorer, it takes their place."""
    party = explorers(level)
    current = next((place for place, kind in party.items() if kind == swatch.kind), None)
    if point in party:
        swapped = {current: party[point]} if current else {}
        return Edit(_redrawn(level, characters(level.map), party | swapped | {point: swatch.kind}))
    if current:
        return move(level, current, point)
    if len(party) >= MAX_PARTY:
        return Edit(level, f"A party has {MAX_PARTY} explorers at most. Click one of them to change their class.")
    tiles = no_tiles(level)
    tiles[point[::-1]] = True
    placed = paint(level, tiles, swatch)
    return placed._replace(level=_redrawn(level, characters(placed.level.map), party | {point: swatch.kind}))


def move(level: Level, start: Point, end: Point) -> Edit:
    """Whatever is at `start`, onto any ground. A nest keeps its waves and an explorer their class."""
    if glyph_at(level, start) in GROUND:
        return Edit(level, "Move picks up explorers, creatures and objects. Paint the ground with the brush.")
    if start != end and glyph_at(level, end) not in GROUND:
        return Edit(level, f"The {swatch_at(level, end).name} at {end[0]},{end[1]} is in the way.")
    grid = characters(level.map).copy()
    grid[start[::-1]], grid[end[::-1]] = ord(FLOOR.glyph), ord(glyph_at(level, start))
    waves = tuple(replace(wave, nest=end) if wave.nest == start else wave for wave in level.waves)
    party = {end if place == start else place: kind for place, kind in explorers(level).items()}
    return Edit(_redrawn(replace(level, waves=waves), grid, party))


def resize(level: Level, width: int, height: int) -> Level:
    """Adds or removes tiles just inside the right and bottom edges, so that a closed border stays closed."""
    check_battle_size(width, height)
    grid, (old_width, old_height) = characters(level.map), size_of(level)

    def shifted(point: Point) -> Point:
        x, y = point
        return width - 1 if x == old_width - 1 else x, height - 1 if y == old_height - 1 else y

    cut = np.zeros(grid.shape, np.bool_)
    cut[height - 1 : -1] = cut[:, width - 1 : -1] = True
    for y, x in np.argwhere(cut & ~holds(grid, "".join(GROUND)))[:1].tolist():
        raise InputError(f"That would cut off the {swatch_at(level, (x, y)).name} at {x},{y}. Move it first.")
    waves = tuple(replace(wave, nest=shifted(wave.nest)) for wave in level.waves)
    return replace(level, map=drawing(_with_rows(_with_rows(grid, height).T, width).T), waves=waves)


def _with_rows(grid: Bytes, count: int) -> Bytes:
    """New rows carry on the walls of the last inner one."""
    inner = grid[max(0, len(grid) - 2)]
    walls = np.where(inner == ord(WALL.glyph), inner, ord(FLOOR.glyph))
    return np.vstack((grid[:-1][: count - 1], np.tile(walls, (max(0, count - len(grid)), 1)), grid[-1:]))


def no_tiles(level: Level) -> Bools:
    return np.zeros(size_of(level)[::-1], np.bool_)


def with_wave(level: Level, index: int, wave: Wave | None) -> Level:
    """Replace a wave, remove it with None, or add one at the index past the last."""
    return replace(level, waves=(*level.waves[:index], *([wave] if wave else []), *level.waves[index + 1 :]))


def _redrawn(level: Level, grid: Bytes, classes: dict[Point, str]) -> Level:
    """The party is listed in the order in which its tiles are read."""
    if classes == explorers(level) and all(grid[y, x] == ord(EXPLORER) for x, y in classes):
        return replace(level, map=drawing(grid))
    return replace(level, map=drawing(grid), party=tuple(classes[place] for place in locate(grid, EXPLORER)))


def showable(level: Level) -> Level:
    """Without whatever would stop a battle from starting. For looking at, not for playing."""
    classes, creatures = ({swatch.kind for swatch in groups(level)[group]} for group in ("Explorers", "Creatures"))
    party = [kind if kind in classes else DEFAULT_PARTY[0] for kind in explorers(level).values()]
    homes = set(nests(level))
    waves = tuple(wave for wave in level.waves if wave.nest in homes and creatures.issuperset(wave.creatures))
    return replace(level, objective="escape", party=tuple(party[:MAX_PARTY]), waves=waves)
