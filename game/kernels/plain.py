"""What lets a kernel run as plain Python with the results that it has compiled.

numpy's scalars are slow, and a uint8 among them overflows where numba would widen it. Python's own numbers do neither,
so arrays go in as memoryviews, and the kernel's `np` is a stand-in that makes those and casts to `int`.
"""

import operator
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np


def lowered(value: Any) -> Any:
    """An argument or a constant as a plain kernel sees it."""
    if type(value) is int:
        return value
    if isinstance(value, np.ndarray):
        return value.data
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(lowered, value))
    return _NUMPY if value is np else value


def raised(value: Any) -> Any:
    """A plain kernel's result as its caller expects it."""
    if isinstance(value, memoryview):
        return np.asarray(value)
    return tuple(map(raised, value)) if isinstance(value, tuple) else value


def _maker(make: Callable[..., Any]) -> Callable[..., memoryview]:
    return lambda *arguments: memoryview(make(*arguments))


def _cast(name: str) -> Callable[[int], int]:
    limits = np.iinfo(name)
    cast: Any = partial(operator.and_, limits.max) if limits.min == 0 else partial(int)
    cast.dtype = np.dtype(name)  # so that it still names the type of a new array
    return cast  # type: ignore[no-any-return]


_NUMPY = SimpleNamespace(
    inf=np.inf,
    bool_=np.bool_,
    float32=np.float32,
    float64=np.float64,
    **{name: _maker(getattr(np, name)) for name in ("empty", "zeros", "full", "copy")},
    **{name: _cast(name) for name in ("uint8", "uint32", "uint64", "int32", "int64")},
)
