"""The floors of a run: in each act, two generated floors and a boss."""

from msgspec.structs import replace

from game.content.arenas import MIRRORS, arena
from game.content.assets import catalog
from game.content.generation.acts import GENTLE, Biome, Difficulty, acts, difficulties
from game.content.generation.floors import floor_from
from game.content.level import Level
from game.rng import Rng

__all__ = ["GENTLE"]

FLOORS_IN_ACT = 3  # the last is its boss
ACTS = acts()
DEPTHS = len(ACTS) * FLOORS_IN_ACT
DIFFICULTIES = tuple(difficulty.about for number, difficulty in difficulties().items() if number != GENTLE)
_FIRST_FLOOR = -1  # creatures in each column


def act_of(depth: int) -> Biome:
    """Depths count from 0."""
    return ACTS[depth // FLOORS_IN_ACT]


def is_boss(depth: int) -> bool:
    return depth % FLOORS_IN_ACT == FLOORS_IN_ACT - 1


def floors_at(seed: int, depth: int, difficulty: int = 0) -> list[Level]:
    """What is behind each door: two floors that differ in kind, or one boss."""
    act, rng, peril = act_of(depth), Rng(seed, "doors", depth), difficulties()[difficulty]
    if is_boss(depth):
        return [arena(act.boss_for(seed), rng.below(MIRRORS), peril)]
    kinds = rng.shuffled(act.held)[:2]
    if depth % FLOORS_IN_ACT:
        kinds[1] = rng.choice(act.crossings)
    if not depth:
        peril = replace(peril, longer=peril.longer + _FIRST_FLOOR)
    return [floor_of(act, kind, rng.choice(act.layouts_for(kind)), rng.below(10**6), peril) for kind in kinds]


def floor_of(act: Biome, kind: str, layout: str, seed: int, peril: Difficulty) -> Level:
    recipe = act.recipe(kind, layout)
    recipe = peril.applied_to(recipe, is_held=catalog().objectives[recipe.objective].rule.is_held)
    return replace(floor_from(recipe, seed), name=act.name, scenery=act.scenery)
