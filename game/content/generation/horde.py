"""Asking for a horde."""

from math import isqrt

from msgspec.structs import replace

from game.content.generation import siege
from game.content.generation.layouts import WILDS
from game.content.generation.pipeline import build
from game.content.generation.recipe import recipes
from game.content.level import Level
from game.files import InputError
from game.rng import Rng

MAX_CREATURES = 200_000
NAMES = {"cave": "Cave Horde", "hall": "Hall Horde", "maze": "Maze Horde"}


def horde(creatures: int, seed: int, layout: str = "cave", *, rivals: bool = False) -> Level:
    """Husks, on a board that is 256x256 for 10,000. With `rivals`, part of the horde is Brood, and the two fight."""
    check_count(creatures)
    side = max(72, isqrt(creatures * 256**2 // 10_000))
    recipe = replace(recipes()["horde"], layout=layout, creatures=creatures, feud=rivals)
    return replace(build(recipe, seed, lambda rng: WILDS[layout](rng, side, side), 50), name=NAMES[layout])


def with_horde(level: Level, creatures: int, seed: int) -> Level:
    check_count(creatures)
    return siege.crowded(level, creatures, Rng(seed, "horde"))


def check_count(creatures: int) -> None:
    if not 1 <= creatures <= MAX_CREATURES:
        raise InputError(f"a horde has from 1 to {MAX_CREATURES:,} creatures, not {creatures:,}")
