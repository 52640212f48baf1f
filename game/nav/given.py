"""Numbers that a user's program gives, made safe for kernels, which check nothing."""

import operator
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.files import InputError

MAX_COST = 1_000_000


def whole(value: Any, what: str) -> int:
    """As Python's own int, since arithmetic on a narrow numpy one overflows."""
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {value!r}") from None


def real(value: Any, what: str) -> float:
    if not isinstance(value, Real):
        raise InputError(f"{what} must be a number, not {value!r}")
    return float(value)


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


def truth_grid(passable: ArrayLike) -> NDArray[Any]:
    """A 2-D array of numbers, in which all but zero is true."""
    if hasattr(passable, "mask") and np.ma.is_masked(passable):
        raise InputError("a board cannot have masked tiles; say what they are, as with .filled(False)")
    try:
        grid = np.asarray(passable)
    except ValueError:
        raise InputError("every row of a board must be the same length") from None
    if grid.dtype.kind in "SUT":
        raise InputError('a board is made of truth values, not characters; compare them first, as in grid != "#"')
    if grid.ndim != 2:
        raise InputError(f"a board is a 2-D grid, not {grid.ndim}-D")
    if grid.dtype.kind not in "biuf":
        raise InputError(f"a board is made of truth values or plain numbers, not of {grid.dtype.name} values")
    if grid.dtype.kind == "f" and not np.isfinite(grid).all():
        raise InputError("a board cannot hold inf or nan; say which tiles are floor, as with np.isfinite(grid)")
    return grid.view(np.uint8) if grid.dtype.kind == "b" else grid  # Pillow stores True as 255
