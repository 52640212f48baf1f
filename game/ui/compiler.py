"""The child process that fills the kernel cache.

A compiler keeps some 10 MB for every kernel that it has built, so each child builds a few and hands over to the next,
which finds those in the cache.
"""

import importlib
import os
from typing import Any

MORE_TO_DO = 75  # exit status
_KERNELS_EACH = 4


def compile_some(module: str) -> None:
    from numba.core import event

    built = 0

    def is_ours(happening: Any) -> bool:
        return bool(happening.data["dispatcher"].py_func.__module__.startswith("game."))

    class Counter(event.Listener):  # type: ignore[misc]
        def on_start(self, happening: Any) -> None:
            if built >= _KERNELS_EACH and is_ours(happening):
                os._exit(MORE_TO_DO)

        def on_end(self, happening: Any) -> None:
            nonlocal built
            built += is_ours(happening)

    event.register("numba:compile", Counter())
    importlib.import_module(module).warm_up()
