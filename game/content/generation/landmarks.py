"""The fixed points of a generated floor: the party, the cracked walls, the objective, the stairs and the nests."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.content.generation.draft import FloorDraft, NoRoomError
from game.content.generation.recipe import Recipe
from game.content.level import DEFAULT_PARTY, EXPLORER, points_where
from game.kernels import Bools
from game.nav import Point
from game.nav.board import DIRECTIONS
from game.nav.weighted import FAR

SHORTCUT_STEPS = 10


class Landmarks(NamedTuple):
    party: list[Point]  # in reading order, so the first is where the water comes in
    stairs: Point
    stops: list[Point]  # where the party must go on the way
    nests: list[Point]


def place(site: FloorDraft, recipe: Recipe, start: Point) -> Landmarks:
    party = sorted(site.nearest_empty(start, len(DEFAULT_PARTY)), key=lambda point: point[::-1])
    if len(party) < len(DEFAULT_PARTY):
        raise NoRoomError
    for point in party:
        site.draw(EXPLORER, point)
    _crack_walls(site, recipe)
    stairs, stops = _OBJECTIVES[recipe.objective](site, recipe, party[0])
    marks = Landmarks(party, stairs, stops, site.all_of("nest"))
    # A nest on the route would plug it afresh every round.
    aside = site.steps(*points_where(trodden(site, marks) & site.board.passable)) >= 2 * recipe.spacing
    for anchor in (stairs, *stops, *stops)[: 3 - len(marks.nests)]:
        spaced = site.steps(stairs, *stops, *marks.nests) >= 4 * recipe.spacing
        allowed = (site.steps(anchor) <= 9) & spaced & aside & (site.steps(*party) >= 6 * recipe.spacing)
        if recipe.objective == "cull" and anchor != stairs:  # these streams have the altar between them and the party
            allowed &= site.steps(anchor) + site.steps(anchor)[party[0][::-1]] <= site.steps(party[0]) + 2
        marks.nests.append(site.put("nest", site.pick(allowed, site.dead_ends, site.exits <= 2)))
    return marks


def trodden(site: FloorDraft, marks: Landmarks) -> Bools:
    """One shortest way from the party to each stop, and on to the stairs."""
    party, stairs, stops, _ = marks
    tiles = np.zeros(site.grid.shape, np.bool_)
    legs = [(start, stops[0]) for start in party[1:]] + [(stop, end) for stop in stops for end in (party[0], stairs)]
    for start, end in legs:
        for x, y in _one_route(site, start, end):
            tiles[y, x] = True
    return tiles


def _one_route(site: FloorDraft, start: Point, end: Point) -> list[Point]:
    lengths, route = np.pad(site.route(end), 1, constant_values=FAR), [start]
    while 0 < lengths[route[-1][1] + 1, route[-1][0] + 1] < FAR:
        x, y = route[-1]
        route.append(min(((x + dx, y + dy) for dx, dy in DIRECTIONS), key=lambda to: lengths[to[1] + 1, to[0] + 1]))
    return route


def _crack_walls(site: FloorDraft, recipe: Recipe) -> None:
    is_maze = recipe.layout == "maze"
    wanted, least = (max(7, site.grid.size // 35), SHORTCUT_STEPS) if is_maze else (6, 4)
    cracks: list[Point] = []
    for saved, (x, y) in site.shortcuts():
        worthwhile = saved >= max(1, least * recipe.spacing)
        if len(cracks) < wanted and worthwhile and all(abs(x - a) + abs(y - b) > 2 for a, b in cracks):
            cracks.append((x, y))
            site.draw("%", (x, y))
    if is_maze and recipe.spacing == 1 and len(cracks) < 3:
        raise NoRoomError


def _stairs_and_detours(site: FloorDraft, recipe: Recipe, start: Point) -> tuple[Point, Bools, Bools]:
    """The stairs; the tiles whose detour leaves the route short enough; and those that also make it long enough."""
    shortest, longest = recipe.route
    out = site.route(start)
    stairs = site.put(
        "stairs", site.pick((out >= shortest * 0.55) & (out <= longest * 0.8), site.dead_ends, site.exits <= 2)
    )
    back = site.route(stairs)
    allowed = (out + back <= longest) & (np.minimum(out, back) >= 6 * recipe.spacing)
    return stairs, allowed, allowed & (out + back >= shortest)


def _two_of(key: str) -> Callable[[FloorDraft, Recipe, Point], tuple[Point, list[Point]]]:
    def place_both(site: FloorDraft, recipe: Recipe, start: Point) -> tuple[Point, list[Point]]:
        stairs, allowed, far = _stairs_and_detours(site, recipe, start)
        first = site.put(key, site.pick(far, site.dead_ends, site.exits <= 2))
        distant = site.route(first) >= 10 * recipe.spacing
        return stairs, [first, site.put(key, site.pick(allowed & distant, far, site.dead_ends, site.exits <= 2))]

    return place_both


def _idol(site: FloorDraft, recipe: Recipe, start: Point) -> tuple[Point, list[Point]]:
    stairs, _, far = _stairs_and_detours(site, recipe, start)
    return stairs, [site.put("idol", site.pick(far & (site.route(stairs) >= 10), site.dead_ends, site.exits <= 2))]


def _altar(site: FloorDraft, recipe: Recipe, start: Point) -> tuple[Point, list[Point]]:
    """On a thoroughfare, with room to stand beyond it."""
    stairs, allowed, far = _stairs_and_detours(site, recipe, start)
    near_stairs = site.route(stairs) <= 9
    return stairs, [site.put("altar", site.pick(allowed & ~far & near_stairs & (site.exits >= 2), site.exits == 2))]


def _pilgrim(site: FloorDraft, recipe: Recipe, start: Point) -> tuple[Point, list[Point]]:
    """The pilgrim cannot dig, so the route is measured as it walks."""
    pilgrim = site.put("pilgrim", site.pick(site.steps(start) <= 3))
    out, shortest = site.steps(pilgrim), recipe.route[0]
    stairs = site.pick((out >= shortest - 4) & (out <= shortest) & (site.route(start) >= 14), site.dead_ends)
    on_the_way = out + site.steps(site.put("stairs", stairs)) == out[stairs[::-1]]
    return stairs, [site.pick(on_the_way & (abs(out - steps) <= 1)) for steps in (9, 15)]


_OBJECTIVES = {
    "seals": _two_of("seal"),
    "collapse": _two_of("nest"),
    "idol": _idol,
    "cull": _altar,
    "pilgrim": _pilgrim,
}
