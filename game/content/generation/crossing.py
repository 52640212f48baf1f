"""Passes for a crossing: three doors, the places that the party must reach, and what the water will take."""

import contextlib

from game.content.generation.draft import FloorDraft, NoRoomError, within
from game.content.generation.recipe import Recipe
from game.content.generation.rivers import rim
from game.content.level import DEFAULT_PARTY, EXPLORER


def doors(draft: FloorDraft, recipe: Recipe) -> None:
    for _ in DEFAULT_PARTY:
        apart = draft.steps(*draft.all_of(EXPLORER))
        allowed = rim(draft) & (apart >= 6 * recipe.spacing)
        draft.put(EXPLORER, draft.pick(allowed, apart <= 10, ~draft.dead_ends))


def wards(draft: FloorDraft, recipe: Recipe) -> None:
    out = draft.digging_steps(*draft.all_of(EXPLORER))
    for _ in range(3):
        allowed = within(out, 6 * recipe.spacing, 11) & (draft.steps(*draft.anchors) >= 5 * recipe.spacing)
        draft.anchors.append(draft.put("ward", draft.pick(allowed, out >= 8, draft.exits >= 2)))


def idol(draft: FloorDraft, recipe: Recipe) -> None:
    """Two moves in, and then three out, against the river of a nest that guards the stairs."""
    place = draft.put("idol", draft.pick(within(draft.digging_steps(*draft.all_of(EXPLORER)), 6, 8), draft.exits >= 2))
    stairs = draft.put("stairs", draft.pick(within(draft.digging_steps(place), 9, 10) & rim(draft)))
    way, to_party = draft.way(place, stairs), draft.steps(*draft.all_of(EXPLORER))
    is_beyond = (draft.steps(place) >= len(way) - 2) & (to_party >= 5 * recipe.spacing)
    draft.put("nest", draft.pick(within(draft.steps(stairs), 1, 3) & rim(draft) & is_beyond))
    draft.anchors = [place, way[len(way) // 2]]


def spring(draft: FloorDraft, recipe: Recipe) -> None:
    """The hoard is a move out of anyone's way, and under water soon after it can first be reached."""
    party, nests = draft.all_of(EXPLORER), draft.all_of("nest")
    aside = draft.steps(*draft.anchors, *draft.all_of("stairs"))
    allowed = (draft.steps(*nests) >= 6 * recipe.spacing) & (aside >= 4 * recipe.spacing)
    place = draft.put("spring", draft.pick(allowed & (draft.steps(*party) >= 3 * recipe.spacing)))
    draft.terms["flood_speed"] = 1
    with contextlib.suppress(NoRoomError):
        out = draft.digging_steps(*party)
        draft.put("hoard", draft.pick(within(draft.steps(place), 1, 2) & (out <= 9), out >= 5, aside >= 4))


PASSES = doors, wards, idol, spring
