"""Hordes: a keep in the middle of a large board, with altars in its gates and creatures all around."""

from math import isqrt

import numpy as np
from msgspec.structs import replace

from game.content.assets import catalog
from game.content.generation.draft import lots
from game.content.generation.layouts import WILDS, noise
from game.content.level import EXPLORER, Level, bare_grid, characters, drawing, glyphs, holds, locate
from game.files import InputError
from game.kernels import Bools, Bytes, Ints
from game.nav import Board, distance_field
from game.rng import Rng

MAX_CREATURES = 200_000
NAMES = {"cave": "Cave Horde", "hall": "Hall Horde", "maze": "Maze Horde"}
ABOUT = (
    "Each altar takes four. Stand behind the hungrier gate, and the river turns to it. "
    "The lever shuts one end of the keep and opens the other."
)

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
_BROOD = "r" * 6 + "d" + "s"


def horde(creatures: int, seed: int, layout: str = "cave", *, rivals: bool = False) -> Level:
    """Husks, on a board that is 256x256 for 10,000. With `rivals`, part of the horde is Brood, and the two fight."""
    check_count(creatures)
    rng, side = Rng(seed, "horde", layout), max(72, isqrt(creatures * 256**2 // 10_000))
    while True:
        grid, from_keep = _ground(WILDS[layout](rng, side, side))
        if np.count_nonzero(from_keep >= _HEAD_START) >= 2 * creatures:
            break
    _build_keep(grid, creatures, rng)
    _lay_traps(grid, from_keep, creatures, rng)
    room = holds(grid, ".") & (from_keep >= _HEAD_START)
    crowded = _most(room, noise(rng, grid.shape, 11) - from_keep / (2 * side), 3 * creatures // 2)
    chosen = _drawn(crowded, creatures, rng)
    grid[chosen] = ord(catalog().kinds["husk"].glyph)
    if rivals:
        brood = _most(chosen, noise(rng, grid.shape, 30), 2 * creatures // 5)
        grid[brood] = np.frombuffer(_BROOD.encode(), np.uint8)[lots(rng, int(brood.sum())) % len(_BROOD)]
    objective = "cull" if holds(grid, catalog().kinds["altar"].glyph).any() else "clear"
    about = ABOUT if objective == "cull" else ""
    return Level(name=NAMES[layout], about=about, seed=seed, objective=objective, rounds=40, map=drawing(grid))


def with_horde(level: Level, creatures: int, seed: int) -> Level:
    """The same walls and goal, with this many husks in place of its creatures, starting far from the party."""
    check_count(creatures)
    grid, kinds = characters(level.map).copy(), catalog().kinds
    common = "".join(glyph for glyph, key in glyphs().items() if kinds[key].is_creature and not kinds[key].boss)
    grid[holds(grid, common)] = ord(".")
    room = holds(grid, ".")
    if np.count_nonzero(room) < creatures:
        raise InputError(f"this board has room for {np.count_nonzero(room):,} creatures, not {creatures:,}")
    steps = distance_field(Board(~holds(grid, "#%")), locate(grid, EXPLORER))
    at_a_distance = int(np.sum(room & (steps >= _HEAD_START)))
    far = _most(room, steps, min(3 * creatures // 2, max(creatures, at_a_distance)))
    grid[_drawn(far, creatures, Rng(seed, "horde"))] = ord(kinds["husk"].glyph)
    return replace(level, map=drawing(grid), max_alive=level.max_alive and level.max_alive + creatures)


def check_count(creatures: int) -> None:
    if not 1 <= creatures <= MAX_CREATURES:
        raise InputError(f"a horde has from 1 to {MAX_CREATURES:,} creatures, not {creatures:,}")


def _middle(grid: Bytes | Bools, margin: int = 0) -> tuple[slice, slice]:
    """Where the keep stands."""
    sizes = characters(_KEEP.lstrip()).shape
    rows, columns = (
        slice((whole - size) // 2 - margin, (whole + size) // 2 + margin)
        for whole, size in zip(grid.shape, sizes, strict=True)
    )
    return rows, columns


def _ground(wilds: Board) -> tuple[Bytes, Ints]:
    """The walls with a yard cleared and the unreachable filled in, and each tile's steps from the keep."""
    passable = wilds.passable.copy()
    passable[_middle(passable, _YARD)] = True
    keep = np.zeros_like(passable)
    keep[_middle(keep)] = True
    steps = distance_field(Board(passable), np.argwhere(keep)[:, ::-1])
    return bare_grid(Board(steps >= 0)), steps


def _build_keep(grid: Bytes, creatures: int, rng: Rng) -> None:
    keep = characters(_KEEP.lstrip())[:: rng.choice((1, -1)), :: rng.choice((1, -1))].copy()
    keep[holds(keep, _RANKS[: creatures // _CREATURES_A_RANK])] = ord(catalog().kinds["altar"].glyph)
    keep[holds(keep, _RANKS)] = ord(".")
    grid[_middle(grid)] = keep


def _lay_traps(grid: Bytes, from_keep: Ints, creatures: int, rng: Rng) -> None:
    """Beds of pits and spikes on the approaches, never enough to starve the altars."""
    near = holds(grid, ".") & (from_keep >= 1) & (from_keep <= _TRAPPED)
    lie, count = noise(rng, grid.shape, 5), min(creatures // 12, int(near.sum()) // 14)
    for key, beds in ("pit", lie), ("spikes", -lie):
        grid[_most(near, beds, count)] = ord(catalog().kinds[key].glyph)


def _most(allowed: Bools, merit: np.ndarray, count: int) -> Bools:
    """The `count` allowed tiles of the greatest merit."""
    tiles, chosen = np.flatnonzero(allowed), np.zeros(allowed.shape, np.bool_)
    chosen.flat[tiles[np.argsort(merit[allowed], kind="stable")[::-1][:count]]] = True
    return chosen


def _drawn(allowed: Bools, count: int, rng: Rng) -> Bools:
    return _most(allowed, lots(rng, allowed.size).reshape(allowed.shape), count)
