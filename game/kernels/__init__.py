"""Kernels: hot loops that run as plain Python until compiling pays, and compiled from then on, from one source.

Plain, a kernel sees each array as a memoryview, whose items are Python's own numbers. So it may use `len`, `shape`,
whole indices, slices of the first axis and `row`, and make arrays with `np.empty`, `np.zeros`, `np.full` and `np.copy`.
Arithmetic that should wrap round says so with `np.uint64`. Callers pass arguments by position.
"""

from collections.abc import Callable
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from game.kernels.forms import Kernel, kernel_behind

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]

Function = TypeVar("Function", bound=Callable[..., Any])
Scalar = TypeVar("Scalar", bound=np.generic)


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, cost: float = 0, inline: bool = False) -> Callable[[Function], Function]: ...
def kernel(function: Function | None = None, /, *, cost: float = 0, inline: bool = False) -> Any:
    """`cost` is about how many microseconds it takes plain for each item of its first argument, an array.

    With it, a large call is known beforehand and does not crawl. Without, only the time already spent counts.
    `inline` is for one that is called in a hot loop and makes no array: compiled, the call then costs nothing.
    """

    def decorate(source: Function) -> Any:
        return Kernel(source, cost, inline).entry

    return decorate(function) if function else decorate


@kernel
def row(table: NDArray[Scalar], index: int) -> NDArray[Scalar]:
    """For kernels, since a memoryview cannot give one of its rows."""
    items: NDArray[Scalar] = table[index]
    return items


kernel_behind(row).plain = lambda table, index: np.asarray(table)[index].data
