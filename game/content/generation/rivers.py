"""Passes for the rivers: their nests, their waves, and the course that they take if the party does nothing."""

from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np

from game.content.assets import catalog
from game.content.generation.draft import FloorDraft, NoRoomError, within
from game.content.generation.recipe import Recipe
from game.content.generation.traps import FLARE_REACH, can_be_led
from game.content.level import EXPLORER, points_where, start_battle
from game.kernels import Bools
from game.nav import Point
from game.rng import Rng
from game.rules.commands import EndTurn, perform
from game.rules.components import NOBODY
from game.rules.events import Flowed, Hurt, Slid, Turned
from game.rules.state import Wave

_HEAD_STARTS = 5, 8  # steps from its light to the head of each column that is on the board at the start
_ABREAST = 6, 6  # the same, in a feud
_SHARED = 3  # steps that two rivers must run together, to mix
_HOARDS = 2
_ELBOW_ROOM = 3  # and from any explorer or shrine to any of it


def rim(draft: FloorDraft) -> Bools:
    """The tiles next to the outer wall."""
    edge = np.ones(draft.ground.shape, np.bool_)
    edge[2:-2, 2:-2] = False
    return edge


def nests(draft: FloorDraft, recipe: Recipe) -> None:
    """On the rim, where their plaques can stand, and coming at the fight from different sides."""
    out, party = draft.steps(*draft.anchors), draft.steps(*draft.all_of(EXPLORER, "stairs"))
    sides = np.zeros_like(draft.reserved)
    sides[:, [1, -2]] = True
    reach = (8, 12) if len(draft.anchors) == 1 else (6, 11)
    hopeless = np.zeros_like(sides)
    while len(draft.all_of("nest")) < recipe.nests:
        apart = draft.steps(*draft.all_of("nest"))
        allowed = within(out, reach[0], reach[1] / recipe.spacing) & (rim(draft) | (recipe.spacing < 1))
        allowed &= ~hopeless & (apart >= 7 * recipe.spacing) & (party >= 5 * recipe.spacing)
        nest = draft.pick(allowed, rim(draft), party >= 7, apart >= 12, out <= 11, sides, draft.dead_ends)
        if recipe.feud or can_be_led(draft, [*draft.all_of("nest"), nest]):
            draft.put("nest", nest)
        else:
            hopeless |= draft.steps(nest) <= 3


def far_nests(draft: FloorDraft, recipe: Recipe) -> None:
    """The nests are themselves the places to reach."""
    out = draft.digging_steps(*draft.all_of(EXPLORER))
    for _ in range(recipe.nests):
        allowed = within(out, 7 * recipe.spacing, 10) & rim(draft) & (draft.steps(*draft.anchors) >= 7 * recipe.spacing)
        draft.anchors.append(draft.put("nest", draft.pick(allowed, ~draft.dead_ends)))


def columns(swarm: str, recipe: Recipe, rng: Rng) -> Iterator[tuple[str, ...]]:
    """One nest's waves, each rear first. The one with a twist is the rear, where it holds nobody up."""
    kinds = catalog().kinds
    twists = [key for key in recipe.twists if kinds[key].side == kinds[swarm].side] or [swarm]
    twist, owed = rng.choice(twists), rng.below(100) / 100
    while True:
        owed += recipe.column_length
        length, owed = int(owed), owed % 1
        yield twist if length > 2 else swarm, *[swarm] * (length - 1)


def waves(draft: FloorDraft, recipe: Recipe) -> None:
    """The nests take turns. Two columns are already on their way."""
    homes = draft.rng.shuffled(draft.all_of("nest"))
    swarms = ("rat", "rattle") if recipe.feud else recipe.swarms
    broods = {home: columns(swarm, recipe, draft.rng) for home, swarm in zip(homes, cycle(swarms))}
    turns = cycle(homes)
    for head_start, home in zip(_ABREAST if recipe.feud else _HEAD_STARTS, turns, strict=False):
        _set_out(draft, home, next(broods[home]), round(head_start * recipe.spacing))
    for number, amount in enumerate(recipe.waves, 1):
        for home in islice(turns, int(amount)):
            column = next(broods[home])
            draft.waves.append(Wave(number, home, column + column[-1:] * round(amount % 1 * len(column))))


def _set_out(draft: FloorDraft, nest: Point, column: tuple[str, ...], head_start: int) -> None:
    """In file along its way, with whatever does not fit crowded round the nest."""
    party = draft.all_of(EXPLORER)
    lights = draft.all_of("shrine", "reliquary") or party
    to_light, to_party = draft.steps(*lights), draft.steps(*party)
    way = draft.way(nest, min(lights, key=lambda light: draft.steps(light)[nest[::-1]]))
    file = [point for point in reversed(way) if to_light[point[::-1]] >= head_start]
    places = dict.fromkeys([*file, *draft.nearest_bare(nest, 3 * len(column))])
    aloof = np.minimum(to_party, to_light) >= min(_ELBOW_ROOM, head_start)
    free = (point for point in places if draft.bare[point[::-1]] and aloof[point[::-1]])
    for key, point in zip(reversed(column), free, strict=False):
        draft.put(key, point)


def direct_course(draft: FloorDraft, recipe: Recipe) -> None:
    """Reserves every shortest way from a nest to its nearest anchor, so that no tie decides what lies on it."""
    for nest in draft.all_of("nest"):
        draft.reserved |= draft.between(nest, draft.nearest_anchor(nest))


def confluence(draft: FloorDraft, recipe: Recipe) -> None:
    """Keeps a floor whose rivers reach the shrine apart, and can be led to run in together, level with each other.

    Two columns that merge in step interleave, and then each creature has a rival in front of it.
    """
    (one, other), shrine = draft.all_of("nest"), draft.anchors[0]
    if np.count_nonzero(draft.between(one, shrine) & draft.between(other, shrine)) > 1:
        raise NoRoomError
    out, back, to_shrine = draft.steps(one), draft.steps(other), draft.steps(shrine)
    in_reach = (out <= out[shrine[::-1]] + FLARE_REACH) & (back <= back[shrine[::-1]] + FLARE_REACH)
    lures = points_where(in_reach & (abs(out - back) <= 2) & within(to_shrine, 2, 5))
    shared = (draft.between(one, lure) & draft.between(other, lure) for lure in lures)
    if sum(np.count_nonzero(way) > _SHARED for way in shared) < 2:
        raise NoRoomError


def idle_course(draft: FloorDraft, recipe: Recipe) -> None:
    """Plays the floor with a party that waits, and reserves the tiles that the rivers then run over.

    A floor is given up if waiting wins it, holds it for all but its last rounds, or gets any use from its fixtures;
    or if waiting loses it at once, or one of its pivots never turns.
    """
    state = start_battle(draft.level())
    trodden, stuck = np.zeros(state.board.cells.size, np.bool_), set(state.find("pivot"))
    while not state.outcome and len(state.explorers()) == len(state.party):
        for event in perform(state, EndTurn()):
            if isinstance(event, Flowed):
                trodden[event.trails] = True
            elif isinstance(event, Slid):
                trodden[event.end] = True
            elif isinstance(event, Turned):
                stuck.discard(event.entity)
            elif isinstance(event, Hurt) and event.source != NOBODY and state.kind(event.source).side == "fixture":
                raise NoRoomError
    course = state.board.unpad(trodden)
    is_easy = state.outcome == "won" or state.round > recipe.rounds - 2
    if is_easy or state.round == 1 or stuck or (course & draft.holding("channel")).any():
        raise NoRoomError
    draft.reserved |= course


def hoards(draft: FloorDraft, recipe: Recipe) -> None:
    """In the rivers' way, so that whoever stands on one is asking to be bitten; the first, from the first round."""
    ways = np.any([draft.between(nest, draft.nearest_anchor(nest)) for nest in draft.all_of("nest")], axis=0)
    to_party = draft.steps(*draft.all_of(EXPLORER))
    to_river = draft.steps(*draft.all_of(*recipe.swarms, "rat", "rattle"))
    for _ in range(_HOARDS - len(draft.all_of("hoard"))):
        apart = draft.steps(*draft.all_of("hoard", "nest"))
        exposed = ways & draft.bare & (draft.steps(*draft.anchors) >= 2) & within(to_party, 2, 7) & (apart >= 3)
        exposed &= draft.steps(*draft.all_of("pivot")) >= 2  # it would stop the wall
        if exposed.any():
            draft.reserved &= ~exposed  # the course is kept clear of traps, not of these
            draft.put("hoard", draft.pick(exposed, to_party <= 4, to_river <= 4, apart >= 5))


PASSES = nests, far_nests, waves, direct_course, confluence, idle_course, hoards
