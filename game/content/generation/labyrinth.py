"""Passes for a floor of any size. Its route crosses the board, and everything else is laid out along that."""

import contextlib
from itertools import accumulate, islice
from math import ceil
from typing import NamedTuple

import numpy as np

from game.content.generation.draft import FloorDraft, NoRoomError, lots, within
from game.content.generation.recipe import Recipe
from game.content.generation.rivers import columns
from game.content.generation.traps import aim
from game.content.level import DEFAULT_PARTY, EXPLORER
from game.kernels import Bools
from game.nav import Board, Point
from game.nav.field import flat_field
from game.nav.fog import SPILL, FogOfWar, way_down
from game.rules.state import Wave
from game.rules.terrain import CRACKED, DIG_COST, WALL


class Danger(NamedTuple):
    about: str
    longer: float  # creatures added to each column
    waves: int  # from each nest
    pace: float  # steps of the route that the clock allows a round for
    worth: float  # multiplies the score


DANGERS = {
    "calm": Danger("A few creatures, and time to spare.", -1, 2, 2.4, 0.5),
    "normal": Danger("Every nest is a fight, and the water is never far behind.", 0, 2, 3.0, 1),
    "grim": Danger("More waves, and a shorter clock.", 0, 3, 3.3, 2),
    "deadly": Danger("Too many to fight: steer them, or drown.", 0.75, 4, 3.6, 3),
}
DEFAULT_DANGER = "normal"
# In the order that a descent meets them.
TWISTS = "hound", "husk", "spitter", "bloat", "mole", "shieldbearer", "moth", "slime", "wraith", "stalker"
SHORTEST, LONGEST = 16, 600  # steps between the entrance and the stairs, which also bounds the waves

_BLOCK, _SAVING = 6, 12  # each square of this many tiles a side gets a cracked wall that saves this many steps
_NEST_EVERY, _CHEST_EVERY = 14, 18  # steps of the route
_MARCH = 4.2  # steps a round that a party makes when little is in its way
_SPARE_ROUNDS, _DRY_ROUNDS = 4, 4
_ELBOW_ROOM = 8  # the fewest steps from the party to a nest
_NEARBY = 9  # tiles around a place on the route that its furniture is chosen from
_MOST_ALIVE = 16


def long_route(draft: FloorDraft, recipe: Recipe) -> None:
    """The party and the stairs, about as far apart as any two tiles, with seals between and a clock to suit."""
    board = draft.board
    floor = np.flatnonzero(board.cells)
    if floor.size < SHORTEST * recipe.spacing or floor.size <= len(DEFAULT_PARTY):
        raise NoRoomError
    # A map may have pockets that are cut off, so the best connected of a few tiles is taken.
    fields = (flat_field(board, [floor.item(draft.rng.below(floor.size))]) for _ in range(4))
    steps = max(fields, key=lambda field: np.count_nonzero(field >= 0))
    draft.ground[_worth_digging(draft, board.unpad(steps))] = CRACKED
    direct = _crossing(draft, int(steps.argmax()))
    if len(direct) <= max(len(DEFAULT_PARTY), SHORTEST * recipe.spacing):
        raise NoRoomError

    draft.put("stairs", direct[-1])
    door = draft.window(direct[0], _NEARBY)
    for place in door.nearest_bare(door.inside(direct[0]), len(DEFAULT_PARTY)):
        door.put(EXPLORER, place)
    _reserve(draft, direct)
    seals = _place_seals(draft, direct)
    draft.route = _explore(draft, direct[0], seals, direct[-1], dark=recipe.dark)
    _reserve(draft, draft.route)

    rounds = ceil(_costs(draft)[-1] / recipe.pace) + _SPARE_ROUNDS
    # The water takes the direct way, and reaches the stairs as the floor collapses.
    speed = ceil(len(direct) / (rounds - _DRY_ROUNDS))
    draft.terms |= {"objective": "seals" if seals else "escape", "rounds": rounds, "max_alive": _MOST_ALIVE}
    draft.terms |= {"flood": max(_DRY_ROUNDS, rounds - len(direct) // speed + 1), "flood_speed": speed}


def _worth_digging(draft: FloorDraft, field: np.ndarray) -> Bools:
    """In each block, one wall whose sides differ so much in one field that the way round must be long."""
    steps, (height, width) = np.pad(field, 1, constant_values=-1), field.shape
    pairs = (steps[1:-1, :-2], steps[1:-1, 2:]), (steps[:-2, 1:-1], steps[2:, 1:-1])
    saves = [(np.minimum(*pair) >= 0) & (abs(pair[0] - pair[1]) >= _SAVING) for pair in pairs]
    walled = [np.maximum(*pair) < 0 for pair in pairs]
    suitable = (draft.ground == WALL) & ((saves[0] & walled[1]) | (saves[1] & walled[0]))
    draws = np.zeros((ceil(height / _BLOCK) * _BLOCK, ceil(width / _BLOCK) * _BLOCK), np.uint32)
    draws[:height, :width][suitable] = lots(draft.rng, int(suitable.sum()))
    blocks = draws.reshape(-1, _BLOCK, draws.shape[1] // _BLOCK, _BLOCK)
    drawn = (blocks == blocks.max(axis=(1, 3), keepdims=True)).reshape(draws.shape)
    return np.asarray(drawn[:height, :width] & suitable)


def _crossing(draft: FloorDraft, end: int) -> list[Point]:
    """The way, digging, between two far tiles."""
    board, dug = draft.board, Board(draft.ground != WALL)
    for _ in range(2):
        field = flat_field(dug, [end])
        end = int(np.where(board.cells, field, -1).argmax())
    way = way_down(board, field, end, LONGEST)
    while not board.cells[way[-1]]:
        way.pop()
    return [board.point(tile) for tile in way]


def _reserve(draft: FloorDraft, points: list[Point]) -> None:
    x, y = np.transpose(points)
    draft.reserved[y, x] = True


def _place_seals(draft: FloorDraft, direct: list[Point]) -> list[Point]:
    """A short way off the direct route, spread along it."""
    count, seals = 2 if len(direct) < 80 else 3, []
    for number in range(1, count + 1):
        onward = direct[len(direct) * number // (count + 1) :]
        point = next(point for point in onward if draft.ground[point[::-1]] != CRACKED)
        near = draft.window(point, _NEARBY)
        steps = near.steps(near.inside(point))
        with contextlib.suppress(NoRoomError):
            seals.append(near.outside(near.put("seal", near.pick(steps <= 8, near.dead_ends, steps >= 3))))
    return seals


def _explore(draft: FloorDraft, start: Point, seals: list[Point], stairs: Point, *, dark: bool) -> list[Point]:
    """Where exploring leads: to each nearest seal in turn, and then to the stairs."""
    dug = Board(draft.ground != WALL)  # so that no step is planned beyond what has been seen
    fog, route, left = FogOfWar(dug, dark=dark), [dug.tile(start)], list(map(dug.tile, seals))
    while left or route[-1] != dug.tile(stairs):
        fog.look(dug, route[-1:])
        field = fog.flood(dug, dug.cells > 0, left or [dug.tile(stairs)])
        route += way_down(dug, field, route[-1], SPILL if dark else None)[1:]
        left = [seal for seal in left if seal != route[-1]]
    return [dug.point(tile) for tile in route]


def _costs(draft: FloorDraft) -> list[int]:
    return list(accumulate(DIG_COST if draft.ground[point[::-1]] == CRACKED else 1 for point in draft.route))


def wayside_nests(draft: FloorDraft, recipe: Recipe) -> None:
    """Up side passages. Each wakes as a party on the march comes near, and the first is awake already."""
    party, due = draft.all_of(EXPLORER), _NEST_EVERY * 2 // 3
    is_first = True
    for point, cost in zip(draft.route, _costs(draft), strict=True):
        if cost < due or draft.ground[point[::-1]] == CRACKED:
            continue
        near = draft.window(point, _NEARBY)
        here = near.inside(point)
        to_route = near.steps(here)
        from_party = near.steps(*filter(near.board.contains, map(near.inside, party)))
        try:
            nest = near.pick((from_party >= _ELBOW_ROOM) & within(to_route, 2, 8), to_route >= 4, near.dead_ends)
        except NoRoomError:
            if cost < due + _NEST_EVERY // 2 or not near.bare[here[::-1]]:
                continue
            nest = here  # with no side passage for so long, the route itself must do
        near.put("nest", nest)
        brood = columns(draft.rng.choice(recipe.swarms), recipe, draft.rng)
        if is_first:
            places = (place for place in near.nearest_bare(nest, 16) if from_party[place[::-1]] > _ELBOW_ROOM // 2)
            for key, place in zip(next(brood), places, strict=False):
                near.put(key, place)
        wakes = max(1, round(cost / _MARCH) - 1)
        for number, column in enumerate(islice(brood, len(recipe.waves) - is_first)):
            if wakes + 2 * number < draft.terms["rounds"]:
                draft.waves.append(Wave(wakes + 2 * number, near.outside(nest), column))
        _lay_traps(near, recipe, nest, here)
        due, is_first = cost + _NEST_EVERY, False


def _lay_traps(near: FloorDraft, recipe: Recipe, nest: Point, junction: Point) -> None:
    """Past the junction, where the river goes only after someone. Explorers leap them, so the route may have some."""
    reserved = near.reserved.copy()
    near.reserved[...] = near.between(nest, junction)
    aim(near, recipe.traps, [nest], [junction])
    near.reserved[...] = reserved


def chests(draft: FloorDraft, recipe: Recipe) -> None:
    """On the route itself: a long floor is won or lost by attrition."""
    bare = draft.bare
    for start in range(_CHEST_EVERY, len(draft.route) - _CHEST_EVERY // 3, _CHEST_EVERY):
        for point in [point for point in draft.route[start : start + _CHEST_EVERY // 2] if bare[point[::-1]]][:1]:
            draft.put("chest", point)


PASSES = long_route, wayside_nests, chests
