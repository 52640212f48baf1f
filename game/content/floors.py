"""Generated floors: walls from a layout, furnished until the floor passes the filter."""

from dataclasses import dataclass, replace

import numpy as np

from game.content.assets import catalog
from game.content.layouts import LAYOUTS
from game.content.level import DEFAULT_PARTY, EXPLORER, MAX_TILES, Level, drawing, holds, points_where
from game.content.site import FAR, NoRoomError, Site
from game.content.waves import choose_cast, packs
from game.files import InputError
from game.kernels import Bools, Ints
from game.mazes import generate
from game.nav import Board, Point
from game.rng import Rng
from game.rules.state import Wave

ROUNDS, FLOOD_ROUND = 12, 4
SHORTCUT_STEPS = 10


@dataclass(frozen=True)
class Recipe:
    """What a floor is to be like."""

    layout: str = "maze"
    health: int = 5  # of new creatures, each round
    starting_waves: int = 2
    max_alive: int = 12
    route: tuple[int, int] = (24, 28)  # the longest way from the start, by an objective, to the stairs
    spacing: float = 1  # shrinks every least distance, for a board that has no room for them


HALL, MAZE = Recipe("hall", health=7), Recipe("maze")


def generate_floor(seed: int, recipe: Recipe = MAZE) -> Level:
    rng = Rng(seed, "floor", recipe.layout)
    while True:
        try:
            return _furnish(LAYOUTS[recipe.layout](rng), recipe, seed, rng)
        except NoRoomError:
            continue


def maze_floor(width: int, height: int, seed: int) -> Level:
    """A battle in the maze that `generate` makes from the same size and seed."""
    _check_size(2 * width + 1, 2 * height + 1)
    return populate(generate(width, height, seed=seed), seed)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_TILES:
        raise InputError(f"{width}x{height} tiles is past a battle's limit of {MAX_TILES:,}")


def populate(board: Board, seed: int, recipe: Recipe = MAZE) -> Level:
    """A battle on these walls, whatever their size and shape."""
    _check_size(board.width, board.height)
    rng = Rng(seed, "populate")
    for spacing in (1, 0.7, 0.4, 0) if board.passable.any() else ():
        cramped = replace(recipe, spacing=spacing, route=(int(recipe.route[0] * spacing), recipe.route[1]))
        for _ in range(40):
            try:
                return _furnish(board, cramped, seed, rng)
            except NoRoomError:
                continue
    raise InputError(
        f"{board.width}x{board.height} tiles has too little floor for a battle; a maze of 3x3 cells is enough"
    )


def _furnish(board: Board, recipe: Recipe, seed: int, rng: Rng) -> Level:
    grid = np.where(board.passable, np.uint8(ord(".")), np.uint8(ord("#")))
    # Nothing beyond the route's length matters, so a huge board costs no more than the part around the start.
    floor = np.flatnonzero(board.passable)
    y, x = divmod(floor.item(rng.below(floor.size)), board.width)
    left, top = max(0, x - recipe.route[1]), max(0, y - recipe.route[1])
    site = Site(grid[top : y + recipe.route[1] + 1, left : x + recipe.route[1] + 1], rng)
    party = _place_party(site, (x - left, y - top))
    _crack_walls(site, recipe)
    goals = _place_goals(site, recipe, party[0])
    nests = _place_nests(site, recipe, party, goals)
    _place_traps(site, party, goals, nests)
    waves = _place_creatures(site, recipe, party, nests)
    _fill_dead_ends(site)
    return Level(
        name={"hall": "The Halls", "maze": "The Maze"}[recipe.layout],
        seed=seed,
        objective="seals",
        rounds=ROUNDS,
        flood=FLOOD_ROUND,
        max_alive=recipe.max_alive,
        map=drawing(grid),
        waves=tuple(Wave(wave.round, (wave.nest[0] + left, wave.nest[1] + top), wave.creatures) for wave in waves),
    )


def _place_party(site: Site, start: Point) -> list[Point]:
    """In reading order, so the first is where the water will come in."""
    party = site.nearest_empty(start, len(DEFAULT_PARTY))
    if len(party) < len(DEFAULT_PARTY):
        raise NoRoomError
    for point in party:
        site.draw(EXPLORER, point)
    return sorted(party, key=lambda point: point[::-1])


def _crack_walls(site: Site, recipe: Recipe) -> None:
    is_maze = recipe.layout == "maze"
    wanted = max(5, site.grid.size // 50) if is_maze else 3
    cracks: list[Point] = []
    for saved, (x, y) in site.shortcuts():
        worthwhile = saved >= (SHORTCUT_STEPS if is_maze else 4) * recipe.spacing and saved > 0
        if len(cracks) < wanted and worthwhile and all(abs(x - a) + abs(y - b) > 3 for a, b in cracks):
            cracks.append((x, y))
            site.draw("%", (x, y))
    if is_maze and recipe.spacing == 1 and len(cracks) < 3:
        raise NoRoomError


def _place_goals(site: Site, recipe: Recipe, start: Point) -> list[Point]:
    """The stairs, then two seals far from each other."""
    (shortest, longest), spacing = recipe.route, recipe.spacing
    out, tucked_away = site.route(start), site.exits <= 2
    stairs = site.pick((out >= shortest * 0.55) & (out <= longest * 0.8), site.dead_ends, tucked_away)
    back = site.route(stairs)
    allowed = (out + back <= longest) & (np.minimum(out, back) >= 6 * spacing)
    first = site.put("seal", site.pick(allowed & (out + back >= shortest), site.dead_ends, tucked_away))
    site.put("stairs", stairs)
    distant = site.route(first) >= 10 * spacing
    second = site.pick(allowed & distant, out + back >= shortest - 4, site.dead_ends, tucked_away)
    return [stairs, first, site.put("seal", second)]


def _place_nests(site: Site, recipe: Recipe, party: list[Point], goals: list[Point]) -> list[Point]:
    nests: list[Point] = []
    clear_of_party = site.steps(*party) >= 6 * recipe.spacing
    for goal in goals:
        allowed = (site.steps(goal) <= 9) & clear_of_party & (site.steps(*goals, *nests) >= 4 * recipe.spacing)
        nests.append(site.put("nest", site.pick(allowed, site.dead_ends, site.exits <= 2)))
    return nests


def _between(one: Ints, other: Ints) -> Bools:
    """The tiles on a shortest way between the sources of two fields."""
    total = one + other
    between: Bools = total == total.min()
    return between


def _place_traps(site: Site, party: list[Point], goals: list[Point], nests: list[Point]) -> None:
    """Where creatures will stream past, and the party need not tread."""
    start, (stairs, *seals) = site.route(party[0]), map(site.route, goals)
    trodden = np.any([_between(end, seal) for seal in seals for end in (start, stairs)], axis=0)
    streams = np.any(
        [_between(site.steps(nest), site.steps(goal)) for nest in nests for goal in [*goals, party[0]]], axis=0
    )
    allowed = ~trodden & (site.steps(*nests) >= 2) & (site.steps(*party, *goals) >= 2) & (start < FAR)
    for key in "pit", "spikes", "pit", "spikes", "pit":
        apart = site.steps(*points_where(holds(site.grid, "O^"))) >= 3
        if (allowed & apart & site.empty).any():
            site.put(key, site.pick(allowed & apart, streams))


def _place_creatures(site: Site, recipe: Recipe, party: list[Point], nests: list[Point]) -> list[Wave]:
    kinds = catalog().kinds
    cast = choose_cast([key for key, kind in kinds.items() if kind.is_creature], site.rng)
    families = [kinds[key].side for key in (*cast[:2], site.rng.choice(cast))]
    from_party = site.steps(*party)
    opening = packs(cast, families, max(recipe.health, 3), site.rng)
    for _ in range(recipe.starting_waves):
        nest, creatures = next(opening)
        places = [(x, y) for x, y in site.nearest_empty(nests[nest], 12) if from_party[y, x] >= 5 * recipe.spacing]
        for key, point in zip(creatures, places, strict=False):
            site.put(key, point)
    later = zip(range(1, ROUNDS), packs(cast, families, recipe.health, site.rng), strict=False)
    return [Wave(number, nests[nest], creatures) for number, (nest, creatures) in later if creatures]


def _fill_dead_ends(site: Site) -> None:
    for x, y in points_where(site.dead_ends):
        around = site.grid[max(0, y - 1) : y + 2, x], site.grid[y, max(0, x - 1) : x + 2]
        if not any(holds(tiles, "%").any() for tiles in around):  # a cracked wall is reason enough to come
            site.put(site.rng.choice(("pit", "spikes")), (x, y))
