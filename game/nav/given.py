"""Numbers that a user's program gives, made safe for kernels, which check nothing."""

import operator
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.files import InputError

MAX_COST = 1_000_000
MAX_DISTANCE = 500_000_000  # with an offset as large, still below NO_ROUTE


def whole(value: Any, what: str) -> int:
    """As Python's own int, since arithmetic on a narrow numpy one overflows."""
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {value!r}") from None


def real(value: Any, what: str) -> float:
    if not isinstance(value, Real):
        raise InputError(f"{what} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError:
        raise InputError(f"{what} is too large") from None


def truth(value: Any, what: str) -> bool:
    if value is False or value is True:
        return value
    if not isinstance(value, int | np.integer | np.bool_) or value not in (0, 1):
        raise InputError(f"{what} must be True or False, not {value!r}")
    return bool(value)


def range_limit(limit: Any) -> float:
    """Infinite for None."""
    if limit is not None and not real(limit, "limit") >= 0:
        raise InputError(f"limit must be 0 or more, not {limit}")
    return inf if limit is None else float(limit)


def cost_grid(costs: ArrayLike, passable: NDArray[np.bool_]) -> NDArray[np.int32]:
    """Whole numbers from 1 on the floor, and 0 on walls, whatever was given there."""
    if hasattr(costs, "mask") and np.ma.is_masked(costs):
        raise InputError("costs cannot have masked tiles; say what they are, as with .filled(1)")
    try:
        grid = np.asarray(costs)
    except ValueError:
        raise InputError("every row of the costs must be the same length") from None
    if grid.shape != passable.shape:
        raise InputError(f"the costs must have the board's shape, {passable.shape} as [y, x], not {grid.shape}")
    if grid.dtype.kind not in "biuf":
        raise InputError(f"costs are plain whole numbers, not {grid.dtype.name} values")
    grid = grid.astype(np.float64) if grid.dtype.kind == "f" else grid  # MAX_COST is too large for a float16
    sound = (grid >= 1) & (grid <= MAX_COST)
    if grid.dtype.kind == "f":
        sound &= grid == np.floor(grid)
    if (unsound := passable & ~sound).any():
        y, x = np.argwhere(unsound)[0]
        raise InputError(f"tile {x},{y} costs {grid[y, x]}; floor must cost a whole number from 1 to {MAX_COST:,}")
    return np.where(passable, grid, 0).astype(np.int32)


def _as_array(rows: ArrayLike, name: str, filler: str) -> NDArray[Any]:
    if hasattr(rows, "mask") and np.ma.is_masked(rows):
        raise InputError(f"a {name} cannot have masked tiles; say what they are, as with .filled({filler})")
    try:
        return np.asarray(rows)
    except ValueError:
        raise InputError(f"every row of a {name} must be the same length") from None


def truth_grid(passable: ArrayLike) -> NDArray[Any]:
    """A 2-D array of numbers, in which all but zero is true."""
    grid = _as_array(passable, "board", "False")
    if grid.dtype.kind in "SUT":
        raise InputError('a board is made of truth values, not characters; compare them first, as in grid != "#"')
    if grid.ndim != 2:
        raise InputError(f"a board is a 2-D grid, not {grid.ndim}-D")
    if grid.dtype.kind not in "biuf":
        raise InputError(f"a board is made of truth values or plain numbers, not of {grid.dtype.name} values")
    if grid.dtype.kind == "f" and not np.isfinite(grid).all():
        raise InputError("a board cannot hold inf or nan; say which tiles are floor, as with np.isfinite(grid)")
    return grid.view(np.uint8) if grid.dtype.kind == "b" else grid  # Pillow stores True as 255


def field_grid(field: ArrayLike) -> NDArray[Any]:
    """A 2-D array of heights, in which whatever is negative or not finite has no route."""
    grid = _as_array(field, "field", "-1")
    if grid.ndim != 2 or grid.dtype.kind not in "iuf" or not grid.size:
        raise InputError(f"a field is a 2-D grid of numbers, as distance_field gives, not this {type(field).__name__}")
    return grid


def _coordinate(value: Any) -> int:
    """A float counts if it is whole, since a pygame.Vector2 holds nothing else."""
    return int(value) if isinstance(value, float | np.floating) and value.is_integer() else operator.index(value)


def point_on(point: Any, shape: tuple[int, ...]) -> tuple[int, int]:
    """An (x, y) that lies on a [y, x] array of this shape."""
    try:
        x, y = point
        x, y = (x, y) if type(x) is type(y) is int else (_coordinate(x), _coordinate(y))
    except (TypeError, ValueError):
        raise InputError(f"a tile is a pair of whole numbers (x, y), not {point!r}") from None
    if not (0 <= x < shape[1] and 0 <= y < shape[0]):
        raise InputError(f"tile {x},{y} is outside the {shape[1]}x{shape[0]} board")
    return x, y


def point_rows(points: Any, what: str, shape: tuple[int, ...] | None = None) -> NDArray[np.int64]:
    """Many (x, y) as rows, which must all lie on an array of `shape`, if that is given."""
    problem = f"the {what} are a list of (x, y) pairs of whole numbers"
    try:
        rows = np.asarray(points if isinstance(points, np.ndarray) else list(points))
    except (TypeError, ValueError):
        raise InputError(problem) from None
    if rows.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if rows.dtype.kind == "f" and (np.abs(rows) < np.float64(2**53)).all() and (rows == np.floor(rows)).all():
        rows = rows.astype(np.int64)
    if rows.ndim != 2 or rows.shape[1] != 2 or rows.dtype.kind not in "iu":
        raise InputError(problem)
    if shape:
        for extreme in rows[:, 0].argmin(), rows[:, 0].argmax(), rows[:, 1].argmin(), rows[:, 1].argmax():
            point_on(rows[extreme], shape)
    return rows.astype(np.int64)
