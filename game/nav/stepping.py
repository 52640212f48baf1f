"""The step down a field, for a user's own creatures."""

from collections.abc import Iterable, Sequence, Set, Sized
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.files import InputError
from game.kernels import Bools, Ints, kernel
from game.nav.board import Point
from game.nav.cheapest import SLANT, Floats
from game.nav.field import EightWayField
from game.nav.given import field_grid, point_on, point_rows, truth
from game.nav.slope import FREE, step_down

Points = Iterable[Sequence[int]] | NDArray[Any]


@kernel(cost=3)
def _step_each(
    tiles: Ints, heights: Floats, floor: Bools, costs: Ints, bodies: Ints, stride: int, diagonal: bool, solid: bool
) -> None:
    """Move each tile one step, in order. A diagonal is taken where it is the cheaper or, with no costs, the steeper."""
    for place in range(len(tiles)):
        tile = tiles[place]
        step = step_down(heights, 0, bodies, tile, (-stride, 1, stride, -1), np.inf)
        if diagonal:
            north, east, south, west = floor[tile - stride], floor[tile + 1], floor[tile + stride], floor[tile - 1]
            slants = (
                (1 - stride) * (north & east),
                (1 + stride) * (south & east),
                (stride - 1) * (south & west),
                (-1 - stride) * (north & west),
            )
            level, least = heights[0, tile], heights[0, tile + step] + 1e-6 if step else np.inf
            if len(costs):
                for slant in slants:
                    price = heights[0, tile + slant] + (SLANT - 1) * costs[tile + slant]
                    if price < least and heights[0, tile + slant] < level and bodies[tile + slant] == FREE:
                        step, least = slant, price - 1e-6
            else:
                slant = step_down(heights, 0, bodies, tile, slants, np.inf)
                if slant and level - heights[0, tile + slant] > (level - heights[0, tile + step]) * SLANT - 1e-9:
                    step = slant
        if solid:
            bodies[tile] -= 1
            bodies[tile + step] += 1
        tiles[place] = tile + step


@overload
def downhill(field: ArrayLike, at: Point, blocked: Points = (), *, diagonal: bool | None = None) -> Point | None: ...
@overload
def downhill(  # type: ignore[overload-overlap]
    field: ArrayLike, at: NDArray[Any], blocked: Points = (), *, diagonal: bool | None = None, solid: bool = False
) -> Ints: ...
@overload
def downhill(
    field: ArrayLike, at: Points, blocked: Points = (), *, diagonal: bool | None = None, solid: bool = False
) -> list[Point]: ...
def downhill(
    field: ArrayLike, at: Any, blocked: Points = (), *, diagonal: bool | None = None, solid: bool = False
) -> Point | list[Point] | Ints | None:
    """The next (x, y) down a field, or None at the bottom or with no way down. Ties go north, east, south, then west.

    Given many, it gives a list of points, or an array for an array; those with no way down stay put. If they are
    `solid`, the lowest move first and none steps onto another. `blocked` is (x, y) tiles not to step on, or a [y, x]
    array of truth values.
    """
    grid, solid = field_grid(field), truth(solid, "solid")
    diagonal = isinstance(field, EightWayField) if diagonal is None else truth(diagonal, "diagonal")
    is_one = np.iterable(at) and isinstance(at, Sized) and not np.iterable(next(iter(at), ()))
    points = np.array([point_on(at, grid.shape)]) if is_one else point_rows(at, "creatures", grid.shape)
    if not len(points):
        return points.astype(np.int32) if isinstance(at, np.ndarray) else []

    # Only the part that they can reach is laid out for the kernel, with a ring of wall.
    (left, top), (right, bottom) = (points.tolist() * 2) if is_one else (points.min(0).tolist(), points.max(0).tolist())
    left, top = max(0, left - 1), max(0, top - 1)
    part = np.s_[top : bottom + 2, left : right + 2]
    near = grid[part]
    shape = near.shape[0] + 2, near.shape[1] + 2
    heights, bodies = np.full(shape, np.inf), np.full(shape, FREE, np.int32)
    np.copyto(heights[1:-1, 1:-1], near, where=near >= 0)
    floor, costs = heights < np.inf, np.empty(0, np.int32)
    if diagonal and isinstance(field, EightWayField) and (board := field.board):
        floor[1:-1, 1:-1] |= board.passable[part]
        if board.costs is not None:
            costs = np.zeros(floor.size, np.int32)
            costs.reshape(shape)[1:-1, 1:-1] = board.costs[part]
    bodies[1:-1, 1:-1] += _blocked_in(part, near.shape, blocked, grid.shape)

    tiles = (points @ (1, shape[1]) + (1 - left + (1 - top) * shape[1])).astype(np.int32)
    levels = heights.take(tiles)
    order = np.flatnonzero(levels < np.inf)
    if solid:
        order = order[levels[order].argsort(kind="stable")]
        np.add.at(bodies.ravel(), tiles, np.int32(1))
    moved = tiles[order]
    _step_each(moved, heights.reshape(1, -1), floor.ravel(), costs, bodies.ravel(), shape[1], diagonal, solid)
    if is_one:
        row, column = divmod(moved.item(), shape[1]) if len(moved) and moved.item() != tiles.item() else (0, 0)
        return (column + left - 1, row + top - 1) if row else None
    tiles[order] = moved
    rows, columns = np.divmod(tiles, np.int32(shape[1]))
    xs, ys = columns + (left - 1), rows + (top - 1)
    if isinstance(at, np.ndarray):
        return np.stack((xs, ys), axis=-1)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _blocked_in(part: tuple[slice, slice], shape: tuple[int, ...], blocked: Any, whole: tuple[int, ...]) -> Bools:
    if isinstance(blocked, np.ndarray) and blocked.dtype == np.bool_:
        if blocked.shape != whole:
            raise InputError(f"a mask of blocked tiles must have the field's shape, {whole}, not {blocked.shape}")
        return blocked[part]
    mask, top, left = np.zeros(shape, np.bool_), part[0].start, part[1].start
    if isinstance(blocked, Set | dict) and len(blocked) > mask.size:  # asking it is quicker than reading it
        point_rows([next(iter(blocked))], "blocked tiles")
        mask.flat[:] = [(left + x, top + y) in blocked for y in range(shape[0]) for x in range(shape[1])]
    elif len(points := point_rows(blocked, "blocked tiles")):
        x, y = (points - (left, top)).T
        inside = (x >= 0) & (x < shape[1]) & (y >= 0) & (y < shape[0])
        mask[y[inside], x[inside]] = True
    return mask
