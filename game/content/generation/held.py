"""Passes for a held floor: what is guarded, and where the party starts."""

import numpy as np

from game.content.generation.draft import FloorDraft, within
from game.content.generation.recipe import Recipe
from game.content.level import DEFAULT_PARTY, EXPLORER, points_where
from game.kernels import Bools

_WALK = 13, 16  # steps of a procession's way: more than six rounds take


def _middle(draft: FloorDraft, across: float, down: float) -> Bools:
    """These shares of the width and the height."""
    rows, columns = (np.abs(np.linspace(-1, 1, side)) for side in draft.ground.shape)
    return np.asarray((rows[:, None] <= down) & (columns <= across))


def shrine(draft: FloorDraft, recipe: Recipe) -> None:
    place = draft.pick(_middle(draft, 0.45, 0.45) & (draft.exits >= 2), draft.wished("shrine"), draft.exits == 3)
    draft.anchors = [draft.put("shrine", place)]


def tucked_shrine(draft: FloorDraft, recipe: Recipe) -> None:
    """For walls with few junctions: up a side passage, so that each river can be led past its mouth."""
    to_junction = draft.steps(*points_where(draft.board.passable & (draft.exits >= 3)))
    draft.anchors = [draft.put("shrine", draft.pick(within(to_junction, 1, 3)))]


def two_shrines(draft: FloorDraft, recipe: Recipe) -> None:
    allowed = _middle(draft, 0.6, 0.65) & (draft.exits >= 2)
    first = draft.put("shrine", draft.pick(allowed & ~_middle(draft, 0.2, 1), draft.exits >= 3))
    draft.anchors = [first, draft.put("shrine", draft.pick(allowed & within(draft.steps(first), 5, 7)))]


def procession(draft: FloorDraft, recipe: Recipe) -> None:
    start = draft.pick(_middle(draft, 0.75, 0.65) & ~_middle(draft, 0.3, 1) & (draft.exits >= 2))
    stairs = draft.pick(within(draft.steps(start), *_WALK), ~_middle(draft, 0.8, 0.75))
    draft.put("reliquary", start)
    draft.put("stairs", stairs)
    draft.anchors = draft.way(start, stairs)[:11:5]


def party_apart(draft: FloorDraft, recipe: Recipe) -> None:
    """Near enough to help, off the rivers' course, and each on a different side."""
    to_shrine = draft.steps(*draft.all_of("shrine", "reliquary"))
    allowed = within(to_shrine, 2, 6) & (draft.steps(*draft.all_of("nest")) >= 5 * recipe.spacing)
    fields = [draft.steps(nest) for nest in draft.all_of("nest")]
    unnoticed = np.all([steps > steps[to_shrine == 0].min() for steps in fields], axis=0)  # no river comes unasked
    for _ in DEFAULT_PARTY:
        apart = draft.steps(*draft.all_of(EXPLORER))
        draft.put(
            EXPLORER,
            draft.pick(
                allowed & (apart >= 3 * recipe.spacing), unnoticed, to_shrine <= 5, apart >= 5, ~draft.dead_ends
            ),
        )


PASSES = shrine, tucked_shrine, two_shrines, procession, party_apart
