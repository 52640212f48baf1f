"""The floors of a run: three acts, each two generated floors and a boss."""

from typing import NamedTuple

from msgspec.structs import replace

from game.content.files.level_file import read_level
from game.content.generation.floors import generate_floor
from game.content.generation.recipe import OBJECTIVES, Recipe, opening, ordinary
from game.content.level import Level, Scenery, characters, drawing
from game.files import Document
from game.resources import ASSETS
from game.rng import Rng

FLOORS_IN_ACT = 3  # the last is its boss
GENTLE = -1
# Each level of difficulty adds its line to those before it.
DIFFICULTIES = (
    "The game as it is meant.",
    "Waves are larger.",
    "There are fewer traps.",
    "The water comes a round sooner.",
    "Waves are larger again, and the floor holds more creatures.",
    "The floor collapses a round sooner.",
)


class Biome(NamedTuple):
    name: str
    scenery: Scenery
    about: str
    layouts: tuple[str, ...]
    creatures: tuple[str, ...]
    boss: str  # its kind, its objective, and its arena in assets/arenas
    extra_health: tuple[int, int]  # in each wave of its two floors, against an ordinary floor
    max_alive: int = 12


ACTS = (
    Biome(
        "Cellars",
        "cellars",
        "Damp halls, where the Brood swarms.",
        ("hall", "warren"),
        ("rat", "hound", "bloat", "spitter", "boar", "husk"),
        "minotaur",
        (0, 0),
    ),
    Biome(
        "Ossuary",
        "ossuary",
        "Narrow galleries, where the Hollow march.",
        ("warren", "maze"),
        ("husk", "shieldbearer", "wraith", "drummer", "slime", "moth", "rat"),
        "centipede",
        (-2, -1),
    ),
    Biome(
        "Clockworks",
        "clockworks",
        "Mazes that do not stay as you found them.",
        ("maze", "hall"),
        ("golem", "stalker", "drummer", "husk", "mole", "boar", "bloat", "hound"),
        "mouse",
        (2, 2),
        16,
    ),
)
DEPTHS = len(ACTS) * FLOORS_IN_ACT


def act_of(depth: int) -> Biome:
    """Depths count from 0."""
    return ACTS[depth // FLOORS_IN_ACT]


def is_boss(depth: int) -> bool:
    return depth % FLOORS_IN_ACT == FLOORS_IN_ACT - 1


def floors_at(seed: int, depth: int, difficulty: int = 0) -> list[Level]:
    """What is behind each door: two floors that differ in layout and objective, or one boss."""
    act, rng = act_of(depth), Rng(seed, "doors", depth)
    if is_boss(depth):
        return [_mirrored(_arena(act, difficulty), rng.below(4))]
    recipes = [opening(layout) for layout in act.layouts]
    if depth:
        pairs = zip(act.layouts, rng.shuffled(OBJECTIVES), strict=False)
        recipes = [_in_act(ordinary(layout, objective), act, depth) for layout, objective in pairs]
    floors = (generate_floor(rng.below(10**6), _harder(recipe, difficulty)) for recipe in recipes)
    return [replace(floor, name=act.name, scenery=act.scenery) for floor in floors]


def _in_act(recipe: Recipe, act: Biome, depth: int) -> Recipe:
    health = recipe.health + act.extra_health[depth % FLOORS_IN_ACT]
    return replace(recipe, creatures=act.creatures, health=health, max_alive=act.max_alive)


def _harder(recipe: Recipe, difficulty: int) -> Recipe:
    if difficulty == GENTLE:
        return replace(recipe, health=max(1, recipe.health * 3 // 5), flood=recipe.flood + 2, rounds=recipe.rounds + 3)
    return replace(
        recipe,
        health=recipe.health + (difficulty >= 1) + (difficulty >= 4),
        traps=recipe.traps - 3 * (difficulty >= 2),
        flood=recipe.flood - (difficulty >= 3),
        max_alive=recipe.max_alive + 3 * (difficulty >= 4),
        rounds=recipe.rounds - (difficulty >= 5),
    )


def _mirrored(level: Level, way: int) -> Level:
    """One of four reflections. Creatures prefer north and east, so each plays differently."""
    grid, across, down = characters(level.map), way & 1, way >> 1
    height, width = grid.shape
    waves = [
        replace(wave, nest=(abs(across * (width - 1) - wave.nest[0]), abs(down * (height - 1) - wave.nest[1])))
        for wave in level.waves
    ]
    return replace(level, map=drawing(grid[:: 1 - 2 * down, :: 1 - 2 * across]), waves=tuple(waves))


def _arena(act: Biome, difficulty: int) -> Level:
    level = read_level(Document.read(ASSETS / "arenas" / f"{act.boss}.toml"))
    if difficulty == GENTLE:
        return replace(level, waves=level.waves[::2], rounds=level.rounds and level.rounds + 4)
    extra = tuple(
        replace(wave, round=wave.round + 1) for wave in level.waves[: (difficulty >= 1) + 2 * (difficulty >= 4)]
    )
    return replace(level, waves=level.waves + extra, rounds=level.rounds and level.rounds - (difficulty >= 5))
