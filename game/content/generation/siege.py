"""Passes for a horde: a keep in the middle of a large board, with altars in its gates and creatures all around."""

import numpy as np
from msgspec.structs import replace

from game.content.assets import catalog
from game.content.generation.draft import FloorDraft, NoRoomError, lots, within
from game.content.generation.layouts import noise
from game.content.generation.recipe import Recipe
from game.content.generation.walls import stamp
from game.content.level import EXPLORER, Level, character_for, characters, drawing, holds, legend_of, locate
from game.files import InputError
from game.kernels import Bools, Bytes, Ints
from game.nav import Board, distance_field
from game.rng import Rng
from game.rules.terrain import FLOOR, WALL

# A digit is an altar in a horde that is large enough to spare the creatures, and floor in a smaller one.
_KEEP = """
###################################
########,,.....##$##.....,,########
########,..!...........!..,########
]13OOOO^....0.........0....^OOO531[
########...................########
###############.@/@.###############
########.........@.........########
]12457O^....0....>....0....^OO6421[
########,..!...........!..,########
########,,.....##$##.....,,########
###################################
"""
_RANKS = "1234567"
_CREATURES_A_RANK = 60
_YARD = 4  # tiles of open ground around the keep
_HEAD_START = 7  # steps from its walls to the nearest creature
_TRAPPED = 30  # steps from its walls within which traps lie
_BROOD = "rat", "rat", "rat", "rat", "rat", "rat", "hound", "spitter"


def keep(draft: FloorDraft, recipe: Recipe) -> None:
    """In a cleared yard. Whatever cannot reach it is filled in."""
    draft.ground[_middle(draft.ground, _YARD)] = FLOOR
    draft.ground[_from_keep(draft) < 0] = WALL
    room = characters(_KEEP.lstrip())[:: draft.rng.choice((1, -1)), :: draft.rng.choice((1, -1))].copy()
    room[holds(room, _RANKS[: recipe.creatures // _CREATURES_A_RANK])] = ord(catalog().kinds["altar"].glyph)
    room[holds(room, _RANKS)] = ord(".")
    rows, columns = _middle(draft.ground)
    stamp(draft, room, (columns.start, rows.start))
    if not draft.holding("altar").any():
        draft.terms |= {"objective": "clear", "about": ""}


def besiegers(draft: FloorDraft, recipe: Recipe) -> None:
    """Husks, and beds of traps on their way that are never enough to starve the altars. In a feud, some are Brood."""
    from_keep, count, shape, rng = _from_keep(draft), recipe.creatures, draft.ground.shape, draft.rng
    if np.count_nonzero(from_keep >= _HEAD_START) < 2 * count:
        raise NoRoomError
    near = draft.bare & within(from_keep, 1, _TRAPPED)
    lie, beds = noise(rng, shape, 5), min(count // 12, int(near.sum()) // 14)
    draft.fill("pit", _most(near, lie, beds))
    draft.fill("spikes", _most(near, -lie, beds * 3 // 5))

    room = draft.bare & (from_keep >= _HEAD_START)
    chosen = _drawn(_most(room, noise(rng, shape, 11) - from_keep / (2 * max(shape)), 3 * count // 2), count, rng)
    draft.fill("husk", chosen)
    if recipe.feud:
        brood = _most(chosen, noise(rng, shape, 30), 2 * count // 5)
        draws = lots(rng, brood.size).reshape(shape) % len(_BROOD)
        for number, key in enumerate(_BROOD):
            draft.fill(key, brood & (draws == number))


def crowded(level: Level, count: int, rng: Rng) -> Level:
    """The same walls and goal, with this many husks in place of its creatures, starting far from the party."""
    grid, kinds, legend = characters(level.map).copy(), catalog().kinds, legend_of(level)
    common = [glyph for glyph, key in legend.items() if key in kinds and kinds[key].is_creature and not kinds[key].boss]
    grid[holds(grid, "".join(common))] = ord(".")
    room, husk = holds(grid, "."), character_for("husk", legend)
    if np.count_nonzero(room) < count:
        raise InputError(f"this board has room for {np.count_nonzero(room):,} creatures, not {count:,}")
    steps = distance_field(Board(~holds(grid, "#%")), locate(grid, EXPLORER))
    at_a_distance = int(np.sum(room & (steps >= _HEAD_START)))
    grid[_drawn(_most(room, steps, min(3 * count // 2, max(count, at_a_distance))), count, rng)] = ord(husk)
    limit = level.max_alive and level.max_alive + count
    return replace(level, map=drawing(grid), legend=level.legend | {husk: "husk"}, max_alive=limit)


def _middle(grid: Bytes, margin: int = 0) -> tuple[slice, slice]:
    """Where the keep stands."""
    sizes = characters(_KEEP.lstrip()).shape
    rows, columns = (
        slice((whole - size) // 2 - margin, (whole + size) // 2 + margin)
        for whole, size in zip(grid.shape, sizes, strict=True)
    )
    return rows, columns


def _from_keep(draft: FloorDraft) -> Ints:
    inside = np.zeros(draft.ground.shape, np.bool_)
    inside[_middle(draft.ground)] = True
    return distance_field(Board((draft.ground == FLOOR) | inside), np.argwhere(inside)[:, ::-1])


def _most(allowed: Bools, merit: np.ndarray, count: int) -> Bools:
    """The `count` allowed tiles of the greatest merit."""
    tiles, chosen = np.flatnonzero(allowed), np.zeros(allowed.shape, np.bool_)
    chosen.flat[tiles[np.argsort(merit[allowed], kind="stable")[::-1][:count]]] = True
    return chosen


def _drawn(allowed: Bools, count: int, rng: Rng) -> Bools:
    return _most(allowed, lots(rng, allowed.size).reshape(allowed.shape), count)


PASSES = keep, besiegers
