"""The child process that fills the kernel cache.

A compiler keeps some 10 MB for every kernel that it has built, so each child builds a few and hands over to the next,
which finds those in the cache.
"""

import importlib
import os

MORE_TO_DO = 75  # exit status
_KERNELS_EACH = 4


def compile_some(module: str) -> None:
    from numba.core import event

    built = depth = 0  # what a kernel calls is compiled inside it, and leaving then would waste that work

    class Counter(event.Listener):  # type: ignore[misc]
        def on_start(self, happening: object) -> None:
            nonlocal depth
            if built >= _KERNELS_EACH and not depth:
                os._exit(MORE_TO_DO)
            depth += 1

        def on_end(self, happening: object) -> None:
            nonlocal built, depth
            depth -= 1
            built += not depth

    event.register("numba:compile", Counter())
    importlib.import_module(module).warm_up()
