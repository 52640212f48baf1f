"""Several lights' fields as one landscape: heights, the way down, and the basin that each tile drains into."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints, kernel

NO_ROUTE = 2**30  # the height of a wall, or of a tile that no light reaches; real heights can be negative
FREE = -1  # in `bodies`, a tile that nobody stands on


@kernel(cost=0.2)
def add_light(heights: Ints, field: Ints, offset: int) -> None:
    """Lower `heights` wherever this light, with its offset, is the nearest so far."""
    for tile in range(len(heights)):
        heights[tile] = min(heights[tile], field[tile] + offset if field[tile] >= 0 else NO_ROUTE)


@kernel(inline=True)
def step_down(
    heights: NDArray[Any], course: Any, bodies: Ints, tile: int, steps: tuple[int, ...], enough: float
) -> int:
    """Of these steps, the one to the lowest free tile, and of equals the first; 0 if none leads down.

    `heights` is [course, tile]. It looks no further once it has found a drop of `enough`.
    """
    at = np.uint64  # an unsigned index spares numba's check for a negative one
    best = 0
    lowest = level = heights[course, at(tile)]
    for step in steps:
        if heights[course, at(tile + step)] < lowest and bodies[at(tile + step)] == FREE:
            best, lowest = step, heights[course, at(tile + step)]
            if level - lowest >= enough:
                break
    return best


@kernel
def first_downhill(heights: Ints, tile: int, stride: int) -> int:
    """The first of north, east, south and west that is lower, as 0-3; -1 at the bottom."""
    for direction, step in enumerate((-stride, 1, stride, -1)):
        if heights[tile + step] < heights[tile]:
            return direction
    return -1


@kernel(cost=0.6)
def drain(heights: Ints, stride: int, basins: Ints) -> Ints:
    """Spread the labels in `basins` from the lowest tiles to all that run down to them; returns each tile's way down.

    Tiles with no label yet hold -1, and keep it if no light reaches them.
    """
    steps = (-stride, 1, stride, -1)
    ways = np.full(len(heights), -1, np.int32)
    for tile in range(len(heights)):
        if heights[tile] != NO_ROUTE:
            ways[tile] = first_downhill(heights, tile, stride)
    for start in range(len(heights)):
        bottom = start
        while basins[bottom] < 0 and ways[bottom] >= 0:
            bottom += steps[ways[bottom]]
        tile = start
        while tile != bottom:
            basins[tile] = basins[bottom]
            tile += steps[ways[tile]]
    return ways
