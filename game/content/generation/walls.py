"""Passes that change the walls: designed rooms, and cracks."""

from functools import cache
from itertools import filterfalse, islice

import numpy as np

from game.content.generation.draft import FloorDraft, NoRoomError
from game.content.generation.recipe import Recipe
from game.content.level import GROUND, characters, glyphs, holds
from game.kernels import Bools, Bytes
from game.mazes import measure
from game.nav import Board, Point
from game.rules.terrain import CRACKED, FLOOR, WALL

SHORTCUT_STEPS = 8  # the least that a cracked wall saves
_AS_FOUND = "?"  # in a room's drawing
_WISHED = "Y8^(:;{"  # in a room's drawing: not the thing itself, but where its own pass would best put it
_ROOMS = {"hall": (2, 1), "warren": (1, 1), "maze": (0, 1)}  # how many with loops, and how many without
_CRACKS = {"hall": 2, "warren": 3, "maze": 5}


@cache
def has_loops(drawing: str) -> bool:
    """A room that has none can go in a perfect maze."""
    return not measure(Board(~holds(characters(drawing), "#%" + _AS_FOUND))).perfect


def rooms(draft: FloorDraft, recipe: Recipe) -> None:
    """Each is turned and mirrored by lot and laid on the maze's cells, and the maze is then mended round them."""
    drawings, drawn = draft.rng.shuffled(recipe.rooms), np.zeros_like(draft.reserved)
    halls, passages = _ROOMS.get(recipe.layout, (0, 0))
    for drawing in (*islice(filter(has_loops, drawings), halls), *islice(filterfalse(has_loops, drawings), passages)):
        room = np.rot90(characters(drawing), draft.rng.below(4))[:: draft.rng.choice((1, -1))]
        _fit(draft, room.copy(), drawn)
    if drawn.any():
        _mend(draft, drawn, stays_perfect=not halls)


def _fit(draft: FloorDraft, room: Bytes, drawn: Bools) -> None:
    """Wherever it overlaps nothing that is `drawn`, and has no door in the outer wall; or else not at all."""
    (height, width), (rows, columns) = room.shape, drawn.shape
    own, is_open = ~holds(room, _AS_FOUND), ~holds(room, "#" + _AS_FOUND)
    outer = np.pad(np.zeros((rows - 2, columns - 2), np.bool_), 1, constant_values=True)
    corners = [(x, y) for y in range(0, rows - height + 1, 2) for x in range(0, columns - width + 1, 2)]
    for x, y in draft.rng.shuffled(corners):
        area = np.s_[y : y + height, x : x + width]
        if not (drawn[area] & own).any() and not (outer[area] & is_open).any():
            wished = holds(room, _WISHED)
            draft.wishes[area][wished] = room[wished]
            stamp(draft, np.where(wished, np.uint8(ord(".")), room), (x, y))
            drawn[area] |= own
            return


def _mend(draft: FloorDraft, drawn: Bools, *, stays_perfect: bool) -> None:
    """Kruskal's algorithm, which takes the rooms' passages first, then the maze's own, and digs only where it must."""
    ground, (rows, columns) = draft.ground, drawn.shape
    parts = {(x, y): {(x, y)} for y in range(1, rows, 2) for x in range(1, columns, 2)}
    gaps = draft.rng.shuffled([(x, y) for y in range(1, rows - 1) for x in range(1 + y % 2, columns - 1, 2)])
    for x, y in sorted(gaps, key=lambda gap: (ground[gap[::-1]] != FLOOR, not drawn[gap[::-1]])):
        one, other = (parts[x - 1, y], parts[x + 1, y]) if y % 2 else (parts[x, y - 1], parts[x, y + 1])
        if not drawn[y, x] and (stays_perfect or one is not other):
            ground[y, x] = WALL if one is other else FLOOR
        if ground[y, x] == FLOOR and one is not other:
            one |= other
            parts.update(dict.fromkeys(other, one))
    if len(parts[1, 1]) < len(parts):
        raise NoRoomError


def stamp(draft: FloorDraft, room: Bytes, corner: Point) -> None:
    """A drawing in a level's characters brings its ground and its furniture."""
    (height, width), (x, y) = room.shape, corner

    def showing(wanted: str) -> Bools:
        where = np.zeros(draft.ground.shape, np.bool_)
        where[y : y + height, x : x + width] = holds(room, wanted)
        return where

    for character in set(room.tobytes().decode()) - {_AS_FOUND}:
        where = showing(character)
        draft.ground[where] = GROUND.get(character, FLOOR)
        draft.fill("" if character in GROUND else glyphs().get(character, character), where)


def cracks(draft: FloorDraft, recipe: Recipe) -> None:
    chosen, pivots = list[Point](), draft.all_of("pivot")  # which cannot swing a cracked wall
    for saved, (x, y) in draft.shortcuts():
        is_apart = all(abs(x - a) + abs(y - b) > 2 for a, b in chosen + pivots)
        if len(chosen) < _CRACKS[recipe.layout] and saved >= SHORTCUT_STEPS * recipe.spacing and is_apart:
            chosen.append((x, y))
            draft.ground[y, x] = CRACKED


PASSES = rooms, cracks
