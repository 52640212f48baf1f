"""All that touches numba. Importing this costs 100 MB, so nothing does until compiling pays."""

import pickle
import sys
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.extending import register_jitable

from game.kernels import cache


class _CheckedCache(NullCache):  # type: ignore[misc]
    """In place of numba's own, which needs the source files, misses changed constants and trusts damaged files."""

    def __init__(self, digest: str) -> None:
        self._version = digest, sys.version, numba.__version__, np.__version__

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        code = cache.read(self._key(signature, context))
        return code and CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses, which hold for this process alone
            cache.write(self._key(signature, result.target_context), dumps(result._reduce()))

    def _key(self, signature: Any, context: Any) -> str:
        fields = [getattr(kind, "fields", ()) for kind in signature]  # a named tuple's type does not print them
        return repr((self._version, signature, fields, context.codegen().magic_tuple()))


def callable_when_compiled(source: Callable[..., Any], inline: bool) -> Callable[..., Any]:
    """For one kernel to call another. A dispatcher would be built again for each constant that it is given."""
    register_jitable(forceinline=inline, _nrt=not inline)(source)  # _nrt counts references to each array passed
    return source


def dispatcher(source: Callable[..., Any], digest: str, for_new_types: Callable[..., Callable[..., Any]]) -> Any:
    """Where numba would stop to compile for a call, it asks `for_new_types` what to call instead."""
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True)(source)
    compiled._cache = _CheckedCache(digest)
    compiled._compile_for_args = for_new_types
    return compiled
