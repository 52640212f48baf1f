"""Passes for aimed traps: each lies where a river can be led, and none where it runs if left alone."""

import contextlib

import numpy as np

from game.content.generation.draft import FloorDraft, NoRoomError, within
from game.content.generation.recipe import Recipe
from game.content.level import EXPLORER, points_where
from game.kernels import Bools, Ints
from game.nav import Board, Point, distance_field
from game.nav.board import DIRECTIONS
from game.nav.weighted import FAR
from game.rules.terrain import FLOOR

_NEAR = 7  # steps from an anchor within which an explorer can stand and still matter
FLARE_REACH = 3  # steps further than the anchor that a Flare still wins a river from, with no tie
_BEHIND = 4  # steps beyond a trap that its lure may stand
_ENOUGH = 3  # places to lure from; more make a trap no better
_FOUND = 2 / 3  # of a recipe's traps must find a place
_ROLL = 3  # the least that a boulder must be able to roll down a river


def lure_counts(draft: FloorDraft, nest: Point, anchors: list[Point]) -> Ints:
    """For each tile, the places to stand from which this nest's river must cross it, whichever way ties fall."""
    out, to_anchor, shrines = draft.steps(nest), draft.steps(*anchors), draft.all_of("shrine")
    reached = within(out, 1, (to_anchor[nest[::-1]] or _NEAR) + FLARE_REACH)
    counts = np.zeros(out.shape, np.int32)
    crossed, spoilt = {nest: {nest}}, set(shrines)  # a river stops at a shrine, to bite it
    for x, y in sorted(points_where(reached), key=lambda point: out[point[::-1]]):
        around = ((x + dx, y + dy) for dx, dy in DIRECTIONS)
        upstream = [point for point in around if point in crossed and out[point[::-1]] < out[y, x]]
        certain = set.intersection(*(crossed[point] for point in upstream))
        crossed[x, y] = certain | {(x, y)}
        if spoilt.intersection(upstream):
            spoilt.add((x, y))
        if (x, y) not in spoilt and to_anchor[y, x] <= _NEAR and out[y, x] >= 3:
            for point in certain:
                counts[point[::-1]] += out[y, x] - out[point[::-1]] <= _BEHIND
    return np.minimum(counts, _ENOUGH)


def can_be_led(draft: FloorDraft, nests: list[Point]) -> bool:
    """Whether each river has somewhere for a trap, off the ways that any of them take to their nearest anchors."""
    aside = draft.empty & ~np.any([draft.between(nest, draft.nearest_anchor(nest)) for nest in nests], axis=0)
    return all(lure_counts(draft, nest, draft.anchors)[aside].sum() >= _ENOUGH for nest in reversed(nests))


def aim(draft: FloorDraft, keys: tuple[str, ...], nests: list[Point], anchors: list[Point]) -> list[int]:
    """Each trap goes to the nest that has fewest, where the others can use it too. Returns each nest's count."""
    counts = {nest: lure_counts(draft, nest, anchors) for nest in nests}
    served = {nest: int(counts[nest][draft.holding("channel")].any()) for nest in nests}
    everyones, placed = sum(counts.values()), list[Point]()
    clear = draft.steps(*draft.all_of("nest", "shrine", "reliquary")) >= 2
    beside = (
        draft.steps(*points_where(draft.reserved & draft.board.passable)) <= 1
    )  # a whole column can turn in at once
    for key in keys:
        allowed = clear & draft.empty & (draft.steps(*placed) >= 2)
        spots = {nest: allowed & (counts[nest] > 0) for nest in nests}
        if key == "boulder":
            spots = {nest: spots[nest] & _rolls_upstream(draft, nest) for nest in nests}
        nest = min((nest for nest in nests if spots[nest].any()), key=served.__getitem__, default=None)
        if nest is not None:
            merit = np.where(spots[nest], counts[nest] + everyones, 0)
            apart, designed = draft.steps(*placed) >= 3, draft.wished("deep_pit", "spikes")
            place = draft.pick(merit > 0, designed, apart, beside, merit >= merit.max() - 2, draft.exits == 2)
            placed.append(draft.put(key, place))
            for other in nests:
                served[other] += int(counts[other][place[::-1]] > 0)
    return list(served.values())


def traps(draft: FloorDraft, recipe: Recipe) -> None:
    before = np.count_nonzero(draft.bare)
    if not all(aim(draft, recipe.traps, draft.all_of("nest"), draft.anchors)) and not recipe.feud:
        raise NoRoomError  # a river with nowhere to be led can only be endured
    placed = before - np.count_nonzero(draft.bare) + len(draft.all_of("sluice"))
    lacks_its_point = any(len(draft.all_of(key)) < min(2, recipe.traps.count(key)) for key in ("altar", "boulder"))
    if placed < len(recipe.traps) * recipe.spacing * _FOUND or lacks_its_point or _is_dammed(draft):
        raise NoRoomError


def _is_dammed(draft: FloorDraft) -> bool:
    """Whether boulders shut the party out of anywhere, such as the place to push one from."""
    way = Board(draft.board.passable & ~draft.holding("boulder"))
    return bool((distance_field(way, draft.all_of(EXPLORER)[:1])[way.passable] < 0).any() and draft.all_of("boulder"))


def _rolls_upstream(draft: FloorDraft, nest: Point) -> Bools:
    """Tiles that this nest's river comes straight at, with room behind to push from."""
    out = np.pad(draft.steps(nest), _ROLL, constant_values=FAR)
    aims = np.zeros(out.shape, np.bool_)
    for dx, dy in DIRECTIONS:
        line = [np.roll(out, (-dy * far, -dx * far), (0, 1)) == out - far for far in (-1, *range(1, _ROLL + 1))]
        aims |= np.logical_and.reduce(line)
    return aims[_ROLL:-_ROLL, _ROLL:-_ROLL]


def portcullises(draft: FloorDraft, recipe: Recipe) -> None:
    """One pull shuts the way that a river takes, and opens another that leads it over a pit."""
    nest, shrine = draft.rng.choice(draft.all_of("nest")), draft.anchors[0]
    to_shrine, direct = draft.steps(shrine), draft.between(nest, shrine)
    corridors = points_where(direct & draft.bare & (draft.exits == 2) & within(to_shrine, 2, 5))
    lever = draft.pick(within(to_shrine, 2, 4), draft.steps(*draft.all_of(EXPLORER)) <= 4, draft.exits <= 2)
    draft.put("lever", lever)
    for corridor in draft.rng.shuffled(corridors)[:2]:
        for _, wall in draft.shortcuts():
            with contextlib.suppress(NoRoomError):
                return _swap_routes(draft, nest, corridor, wall)
    raise NoRoomError


def _swap_routes(draft: FloorDraft, nest: Point, corridor: Point, wall: Point) -> None:
    was = draft.ground[wall[::-1]]
    draft.ground[wall[::-1]] = FLOOR
    draft.put("portcullis", corridor)
    out, detour = draft.steps(nest), draft.between(nest, draft.anchors[0])
    draft.fill("", draft.holding("portcullis"))
    draft.ground[wall[::-1]] = was
    if not detour[wall[::-1]] or out[draft.anchors[0][::-1]] >= FAR:
        raise NoRoomError
    alone = np.bincount(out[detour])[np.where(detour, out, 0)] == 1
    pit = draft.pick(detour & alone & (out >= 3))
    draft.ground[wall[::-1]] = FLOOR
    for key, point in ("deep_pit", pit), ("archway", corridor), ("portcullis", wall):
        draft.put(key, point)


PASSES = traps, portcullises
