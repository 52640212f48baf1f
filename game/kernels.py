"""How hot loops are compiled and cached."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from game.resources import PACKAGE, cache_folder

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def _borrowed_version(source: Path) -> str:
    """A digest of the modules that a file imports from, and of theirs in turn where they hold kernels.

    numba notices a change to a kernel's own file, but not to the constants and kernels that it has compiled in.
    """
    digest = hashlib.sha256()
    for module in re.findall(rb"(?m)^from game\.([\w.]+) import", source.read_bytes()):
        path = PACKAGE.joinpath(*module.decode().split(".")).with_suffix(".py")
        if path.exists() and b"\n@kernel" in path.read_bytes():
            digest.update(_borrowed_version(path).encode())
        digest.update(path.read_bytes() if path.exists() else module)
    return digest.hexdigest()[:12]


def kernel(function: Function) -> Function:
    """Compile on first call, release the GIL while running, and keep the code in the user's cache folder."""
    theirs = numba.config.CACHE_DIR  # it is read while decorating, so a host program keeps its own setting
    numba.config.CACHE_DIR = str(cache_folder() / _borrowed_version(Path(function.__code__.co_filename)))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # no folder at all is writable
        return cast(Function, numba.njit(nogil=True)(function))
    finally:
        numba.config.CACHE_DIR = theirs
