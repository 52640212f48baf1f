"""Asking for a floor: a new one, or one on given walls."""

import contextlib

from msgspec.structs import replace

from game.content.generation.acts import acts
from game.content.generation.draft import NoRoomError
from game.content.generation.labyrinth import DANGERS, DEFAULT_DANGER, TWISTS
from game.content.generation.layouts import LAYOUTS
from game.content.generation.pipeline import build
from game.content.generation.recipe import Recipe, recipes
from game.content.level import Level, check_battle_size
from game.files import InputError
from game.mazes import generate
from game.nav import Board
from game.rng import Rng

_ATTEMPTS = 2000  # far more than any shipped recipe has needed
_GENTLER = -0.6  # creatures in each column
_HELD_TILES = range(40, 160)  # of floor, in walls that a shrine can be held in
HALL, MAZE = "hall", "maze"


def floor_from(recipe: Recipe, seed: int) -> Level:
    return build(recipe, seed, LAYOUTS[recipe.layout], _ATTEMPTS)


def generate_floor(seed: int, layout: str = MAZE) -> Level:
    """A single battle, which may be someone's first: any kind that the first act holds."""
    act = acts()[0]
    kind = Rng(seed, "quick").choice([kind for kind in act.held if layout in act.layouts_for(kind)])
    return floor_from(replace(act.recipe(kind, layout), longer=_GENTLER), seed)


def maze_floor(width: int, height: int, seed: int) -> Level:
    """A battle in the maze that `generate` makes from the same size and seed."""
    check_battle_size(2 * width + 1, 2 * height + 1)
    return populate(generate(width, height, seed=seed), seed)


def populate(board: Board, seed: int, danger: str = DEFAULT_DANGER, depth: int = 1, *, dark: bool = False) -> Level:
    """A battle on these walls, whatever their size and shape: held if they are small, and otherwise crossed."""
    check_battle_size(board.width, board.height)
    peril, twists = DANGERS[danger], tuple(Rng(seed, "twists").shuffled(TWISTS[: 2 + depth])[:3])
    own = {"longer": peril.longer + (depth - 1) / 4, "twists": twists, "pace": peril.pace, "dark": dark}
    crossed = replace(recipes()["labyrinth"], waves=(1,) * peril.waves, **own)
    choices = [(crossed, 1), (replace(crossed, spacing=0), 1)]
    if not dark and board.passable.sum() in _HELD_TILES:
        choices[:0] = [(replace(recipes()["shrine"], **own), 6), (replace(recipes()["tucked"], **own), 40)]
    for recipe, attempts in choices:
        with contextlib.suppress(NoRoomError):
            return build(recipe, seed, lambda rng: board, attempts)
    raise InputError(
        f"{board.width}x{board.height} tiles has too little floor for a battle; 3x3 cells of maze is enough"
    )
