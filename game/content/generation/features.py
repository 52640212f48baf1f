"""Passes for each act's own rule: the Cellars' sluice, the Ossuary's bones and the Clockworks' pivots."""

from collections.abc import Iterator

import numpy as np

from game.content.generation.draft import FloorDraft, NoRoomError, within
from game.content.generation.recipe import Recipe
from game.content.generation.traps import FLARE_REACH
from game.content.level import EXPLORER, points_where
from game.kernels import Ints
from game.nav import Point, distance_field
from game.nav.weighted import FAR
from game.rules.terrain import FLOOR, WALL, Terrain
from game.rules.traits.pivots import swing_at

_CHANNEL = 3, 5  # tiles
_AT_HAND = 6  # steps from an anchor within which something can be worked without leaving the fight
_FURTHEST = 9  # and within which it is put when there is no such place
_PIVOTS = 2
_SHORTEST_RIVER = 6  # steps from a nest to its anchor, whichever way a pivot stands
_LONGEST_DETOUR = 6


def _off_course(draft: FloorDraft) -> Ints:
    """Steps from where the rivers are known to run."""
    return draft.steps(*points_where(draft.reserved & draft.board.passable))


def sluice(draft: FloorDraft, recipe: Recipe) -> None:
    """Whoever stands at the wheel and Flares has a river queue up the channel. It is best long and near."""
    options = draft.rng.shuffled(list(_channels(draft)))
    if not options:
        raise NoRoomError
    merit = 2 * (draft.steps(*draft.anchors) <= _AT_HAND) + draft.wished("sluice")
    wheel, *channel = max(options, key=lambda option: len(option) + 2 * merit[option[0][::-1]])
    draft.put("sluice", wheel)
    for point in channel:
        draft.put("channel", point)


def _channels(draft: FloorDraft) -> Iterator[list[Point]]:
    """Each is a place for the wheel, and then tiles upstream that a river must cross, whichever way ties fall."""
    to_anchor, empty = draft.steps(*draft.anchors), draft.empty
    wheels = empty & within(to_anchor, 2, _FURTHEST) & (_off_course(draft) > _CHANNEL[0])
    for nest in draft.all_of("nest") if wheels.any() else ():
        out = draft.steps(nest)
        furthest = (to_anchor[nest[::-1]] or _AT_HAND) + FLARE_REACH
        for wheel in points_where(wheels & within(out, _CHANNEL[0] + 2, furthest)):
            between = draft.between(nest, wheel)
            abreast = np.bincount(out[between])
            way = draft.way(wheel, nest)[: _CHANNEL[1] + 1]
            fits = [empty[point[::-1]] and abreast[out[point[::-1]]] == 1 for point in way]
            length = [*fits, False].index(False)
            if length > _CHANNEL[0] and not (between & draft.holding("shrine")).any():
                yield way[:length]


def bones(draft: FloorDraft, recipe: Recipe) -> None:
    """The charnel stands out of the way. The first pile lies where a river can be led over it as it bursts."""
    to_anchor, to_party = draft.steps(*draft.anchors), draft.steps(*draft.all_of(EXPLORER))
    if not draft.all_of("charnel"):
        draft.put("charnel", draft.pick(to_anchor >= 2, draft.dead_ends, to_anchor >= _AT_HAND))
    off_course = _off_course(draft)
    allowed = within(to_anchor, 3, _AT_HAND) & (to_party >= 2) & (off_course >= 2)
    draft.put("bone_pile", draft.pick(allowed, draft.wished("bone_pile"), ~draft.dead_ends, off_course == 2))


def pivots(draft: FloorDraft, recipe: Recipe) -> None:
    """Each changes the way that some river takes, and at best is near enough to the fight to be worked by hand."""
    for _ in range(_PIVOTS):
        terrain, to_anchor = Terrain(draft.ground), draft.steps(*draft.anchors)
        apart = draft.steps(*draft.all_of("pivot")) >= 4
        hubs = points_where(draft.bare & apart & within(to_anchor, 2, _FURTHEST))
        useful = [(x, y) for x, y in draft.rng.shuffled(hubs) if x % 2 and y % 2 and _reroutes(draft, terrain, (x, y))]
        if not useful:
            raise NoRoomError
        distances = np.where(draft.wished("pivot"), 0, np.maximum(_AT_HAND - 2, to_anchor))
        draft.put("pivot", min(useful, key=lambda hub: distances[hub[::-1]]))
    draft.reserved |= draft.steps(*draft.all_of("pivot")) <= 1


def _reroutes(draft: FloorDraft, terrain: Terrain, hub: Point) -> bool:
    board, (x, y) = terrain.board, hub
    swing = swing_at(terrain.at.tobytes(), board.steps, board.tile(hub), -1, frozenset())
    sides = np.s_[y, x - 1 : x + 2], np.s_[y - 1 : y + 2, x]
    if swing is None or any(((draft.ground[side] == FLOOR) & ~draft.bare[side]).any() for side in sides):
        return False
    turned = terrain.changed(swing.opens, FLOOR).changed(swing.shuts, WALL).board
    before, after = draft.steps(*draft.anchors), distance_field(turned, draft.anchors)
    # Where the nests are themselves the places to reach, the rivers run to the party.
    starts = [nest for nest in draft.all_of("nest") if 0 < before[nest[::-1]] < FAR] or draft.all_of(EXPLORER)
    lengths = [(int(before[start[::-1]]), int(after[start[::-1]])) for start in starts]
    is_fair = all(min(was, _SHORTEST_RIVER) <= now <= was + _LONGEST_DETOUR for was, now in lengths)
    return is_fair and any(was != now for was, now in lengths)


PASSES = sluice, bones, pivots
