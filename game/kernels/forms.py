"""A kernel's two forms, plain and compiled, and which of them takes each call."""

import hashlib
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import cached_property, partial, wraps
from threading import get_ident
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from game.compiling import switch
from game.kernels.plain import lowered, raised

KERNELS: dict[Callable[..., Any], "Kernel"] = {}  # by the function that callers see


def kernel_behind(entry: Callable[..., Any]) -> "Kernel":
    return KERNELS[entry]


class Kernel:
    def __init__(self, source: Callable[..., Any], cost: float, inline: bool) -> None:
        self.source, self._cost, self._inline = source, cost, inline
        self._run: Callable[..., Any] = self._choose  # until it is numba's dispatcher
        self._compiling: Future[Any] | None = None

        @wraps(source)
        def entry(*arguments: Any) -> Any:
            if switch.kept_plain and get_ident() in switch.kept_plain:
                return self.run_plain(*arguments)
            try:
                return self._run(*arguments)
            except SystemError as error:  # numba wraps a Ctrl+C, or the like, that comes as it hands back an array
                cause: BaseException | None = error
                while isinstance(cause, SystemError):
                    cause = cause.__cause__
                raise cause if isinstance(cause, KeyboardInterrupt | SystemExit) else error from None

        self.entry = entry
        KERNELS[entry] = self

    @cached_property
    def plain(self) -> Callable[..., Any]:
        """It takes and gives memoryviews, and calls other kernels' plain forms directly."""
        return self._bound(lambda value: value.plain if isinstance(value, Kernel) else lowered(value))

    @cached_property
    def compiled(self) -> Any:
        """numba's dispatcher, which compiles or loads the code for each new set of argument types."""
        from game.kernels.native import dispatcher

        return dispatcher(self._for_numba, self.digest, self._for_new_types)

    @cached_property
    def _for_numba(self) -> Callable[..., Any]:
        from game.kernels.native import callable_when_compiled

        source = self._bound(lambda value: value._for_numba if isinstance(value, Kernel) else value)
        return callable_when_compiled(source, self._inline)

    @cached_property
    def digest(self) -> str:
        """Of all that goes into the compiled code: the bytecode, and the constants and kernels that it names."""
        parts: list[object] = [self.source.__module__, self.source.__qualname__, self._inline]
        for code in _codes(self.source.__code__):
            constants = [each for each in code.co_consts if not isinstance(each, CodeType)]
            parts += code.co_code, code.co_names, constants
        for value in self._globals().values():
            match value:
                case Kernel():
                    parts.append(value.digest)
                case np.ndarray():
                    parts += value.dtype.str, value.tolist()
                case ModuleType():
                    parts.append(value.__name__)
                case _:
                    parts.append(value)
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def run_plain(self, *arguments: Any) -> Any:
        return raised(self.plain(*map(lowered, arguments)))

    def _globals(self) -> dict[str, Any]:
        module = self.source.__globals__
        names = (name for code in _codes(self.source.__code__) for name in code.co_names)
        used = {name: module[name] for name in names if name in module}
        return {name: KERNELS.get(value, value) if callable(value) else value for name, value in used.items()}

    def _bound(self, convert: Callable[[Any], Any]) -> Callable[..., Any]:
        """The same code, with other values for its globals."""
        names = {name: convert(value) for name, value in self._globals().items()}
        return FunctionType(self.source.__code__, names | {"__name__": self.source.__module__})

    def _plain_seconds(self, arguments: tuple[Any, ...]) -> float:
        return self._cost * 1e-6 * arguments[0].size if self._cost else 0

    def _choose(self, *arguments: Any) -> Any:
        if switch.pays(self._plain_seconds(arguments)):
            return self._for_new_types(*arguments)(*arguments)
        started = time.thread_time()
        result = self.run_plain(*arguments)
        switch.charge(time.thread_time() - started)
        return result

    def _for_new_types(self, *arguments: Any) -> Callable[..., Any]:
        """What to call with arguments that no compiled code is loaded for."""
        compile_one = partial(self.compile_for, arguments)
        if not switch.in_window_thread():
            return switch.start_compiling(compile_one).result()
        if self._compiling is None or self._compiling.done():
            self._compiling = switch.start_compiling(compile_one)
        return self.entry if switch.waited_for(self._compiling, self._plain_seconds(arguments)) else self.run_plain

    def compile_for(self, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        if not switch.load_compiler():
            return self.run_plain
        code: Callable[..., Any] = self.compiled.compile(tuple(map(self.compiled.typeof_pyval, arguments)))
        self._run = self.compiled
        return code


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)
