"""The one way that a floor is generated: a draft goes through a recipe's passes, and is begun again if one fails."""

from collections.abc import Callable

from game.content.generation import crossing, features, held, labyrinth, rivers, siege, traps, walls
from game.content.generation.draft import FloorDraft, NoRoomError
from game.content.generation.recipe import LAYOUT_NAMES, Recipe
from game.content.level import Level
from game.nav import Board
from game.rng import Rng

# A perfect maze has few side passages. After so many attempts, one goes without what competes for them.
_PATIENCE = {"rooms": 15, "sluice": 45, "pivots": 250}

Pass = Callable[[FloorDraft, Recipe], None]

PASSES: dict[str, Pass] = {
    step.__name__: step
    for module in (walls, features, held, crossing, rivers, traps, labyrinth, siege)
    for step in module.PASSES
}


def build(recipe: Recipe, seed: int, carve: Callable[[Rng], Board], attempts: int) -> Level:
    """`carve` gives the bare walls for each attempt. Raises NoRoomError when the attempts run out."""
    rng = Rng(seed, "floor", recipe.layout, recipe.objective, *recipe.passes)
    for attempt in range(attempts):
        draft = FloorDraft(carve(rng), rng)
        draft.terms |= {"name": LAYOUT_NAMES.get(recipe.layout, ""), "about": recipe.about, "seed": seed}
        draft.terms |= {"objective": recipe.objective, "rounds": recipe.rounds, "flood": recipe.flood}
        try:
            for name in recipe.passes:
                if recipe.layout != "maze" or attempt < _PATIENCE.get(name, attempts):
                    PASSES[name](draft, recipe)
        except NoRoomError:
            continue
        return draft.level()
    raise NoRoomError(f"no floor fits in {attempts} attempts")
