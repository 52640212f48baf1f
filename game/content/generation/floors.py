"""Generated floors: walls from a layout, furnished until the floor passes the filter."""

import numpy as np
from msgspec.structs import replace

from game.content.generation import landmarks, traps, waves
from game.content.generation.draft import FloorDraft, NoRoomError
from game.content.generation.labyrinth import DANGERS, DEFAULT_DANGER, labyrinth
from game.content.generation.layouts import LAYOUTS
from game.content.generation.recipe import HALL, LAYOUT_NAMES, MAZE, Recipe
from game.content.level import Level, bare_grid, check_battle_size, drawing
from game.files import InputError
from game.mazes import generate
from game.nav import Board
from game.rng import Rng

__all__ = ["HALL", "MAZE", "generate_floor", "maze_floor", "populate"]


def generate_floor(seed: int, recipe: Recipe = MAZE) -> Level:
    rng = Rng(seed, "floor", recipe.layout, recipe.objective)
    while True:
        try:
            return _furnish(LAYOUTS[recipe.layout](rng), recipe, seed, rng)
        except NoRoomError:
            continue


def maze_floor(width: int, height: int, seed: int) -> Level:
    """A battle in the maze that `generate` makes from the same size and seed."""
    check_battle_size(2 * width + 1, 2 * height + 1)
    return populate(generate(width, height, seed=seed), seed)


def populate(board: Board, seed: int, danger: str = DEFAULT_DANGER, depth: int = 1, *, dark: bool = False) -> Level:
    """A battle on these walls, whatever their size and shape."""
    check_battle_size(board.width, board.height)
    try:
        return labyrinth(board, seed, danger, depth, dark=dark)
    except NoRoomError:
        return _squeeze_in(board, seed, replace(MAZE, health=DANGERS[danger].health))


def _squeeze_in(board: Board, seed: int, recipe: Recipe) -> Level:
    rng = Rng(seed, "populate")
    for spacing in (1, 0.7, 0.4, 0) if board.passable.any() else ():
        cramped = replace(recipe, spacing=spacing, route=(int(recipe.route[0] * spacing), recipe.route[1]))
        for _ in range(40):
            try:
                return _furnish(board, cramped, seed, rng)
            except NoRoomError:
                continue
    raise InputError(
        f"{board.width}x{board.height} tiles has too little floor for a battle; 3x3 cells of maze is enough"
    )


def _furnish(board: Board, recipe: Recipe, seed: int, rng: Rng) -> Level:
    grid = bare_grid(board)
    # Nothing beyond the route's length matters, so a huge board costs no more than the part around the start.
    floor, reach = np.flatnonzero(board.passable), recipe.route[1]
    y, x = divmod(floor.item(rng.below(floor.size)), board.width)
    left, top = max(0, x - reach), max(0, y - reach)
    site = FloorDraft(grid[top : y + reach + 1, left : x + reach + 1], rng)
    marks = landmarks.place(site, recipe, (x - left, y - top))
    traps.place(site, recipe, marks)
    schedule = waves.place(site, recipe, marks)
    traps.fill_dead_ends(site)
    return Level(
        name=LAYOUT_NAMES[recipe.layout],
        seed=seed,
        objective=recipe.objective,
        rounds=recipe.rounds,
        flood=recipe.flood,
        max_alive=recipe.max_alive,
        map=drawing(grid),
        waves=tuple(replace(wave, nest=(wave.nest[0] + left, wave.nest[1] + top)) for wave in schedule),
    )
