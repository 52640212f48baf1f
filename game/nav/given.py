"""Numbers that a user's program gives, made safe for kernels, which check nothing."""

import operator
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.files import InputError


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
