"""Distances where tiles differ in cost. Only floor generation and bots need them; creatures never do."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints
from game.nav.board import Point

FAR = 100_000_000  # no route; small enough to add a few together


def weighted_field(costs: NDArray[Any], sources: Iterable[Point]) -> Ints:
    """`costs` is [y, x], with 0 where there is no way through."""
    import tcod.path  # tcod takes 0.1 s to import, which most commands can skip

    lengths = np.full(costs.shape, FAR, np.int32)
    for x, y in sources:
        lengths[y, x] = 0
    tcod.path.dijkstra2d(lengths, costs.astype(np.int8), 1, None, out=lengths)
    return lengths
