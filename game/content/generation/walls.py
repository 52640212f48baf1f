"""Passes that change the walls: designed rooms, and cracks."""

import numpy as np

from game.content.generation.draft import FloorDraft, NoRoomError
from game.content.generation.recipe import Recipe
from game.content.level import GROUND, characters, glyphs, holds
from game.kernels import Bools, Bytes
from game.nav import Point
from game.nav.weighted import FAR
from game.rules.terrain import CRACKED, FLOOR

SHORTCUT_STEPS = 8  # the least that a cracked wall saves
_AS_FOUND = "?"  # in a room's drawing
_ROOMS = {"hall": 3, "warren": 1}  # a perfect maze has none
_CRACKS = {"hall": 2, "warren": 3, "maze": 5}


def rooms(draft: FloorDraft, recipe: Recipe) -> None:
    """Each is turned and mirrored by lot, and laid on the maze's cells, apart from the others."""
    taken = np.zeros_like(draft.reserved)
    for drawing in draft.rng.shuffled(recipe.rooms)[: _ROOMS.get(recipe.layout, 0)]:
        room = np.rot90(characters(drawing.strip() + "\n"), draft.rng.below(4))[:: draft.rng.choice((1, -1))]
        (height, width), (rows, columns) = room.shape, taken.shape
        corners = [(x, y) for y in range(1, rows - height, 2) for x in range(1, columns - width, 2)]
        for x, y in draft.rng.shuffled(corners):
            if not taken[y : y + height, x : x + width].any():
                stamp(draft, room, (x, y))
                taken[y : y + height, x : x + width] = True
                break
    y, x = np.argwhere(draft.ground == FLOOR)[0].tolist()
    if (draft.digging_steps((x, y))[draft.board.passable] >= FAR).any():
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
    chosen: list[Point] = []
    for saved, (x, y) in draft.shortcuts():
        is_apart = all(abs(x - a) + abs(y - b) > 2 for a, b in chosen)
        if len(chosen) < _CRACKS[recipe.layout] and saved >= SHORTCUT_STEPS * recipe.spacing and is_apart:
            chosen.append((x, y))
            draft.ground[y, x] = CRACKED


PASSES = rooms, cracks
