"""When compiling pays. A process starts plain and switches once, for every kernel, since numba is most of the price."""

import importlib
import importlib.util
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from game.resources import kernels_folder

Result = TypeVar("Result")


class Patience(NamedTuple):
    """The seconds of plain running that are put up with."""

    one_call: float
    in_all: float
    when_cold: float = 1  # times as much, while the cache is empty and each kernel would take a second to compile


PROGRAM = Patience(0.015, 0.3)  # somebody's own, where a large board is seldom used just once
COMMAND = Patience(0.6, 0.6, when_cold=3)  # it ends soon, and must win back the loading by then
WINDOW = Patience(0.015, 0.5)  # the thread that draws
BESIDE_WINDOW = Patience(1.0, 3.0)  # each of its other threads, which keep nobody waiting

_SPARE_SHARE = 0.25  # of its time, the window can give this much to kernels for ever
_LONGEST_STALL = 0.15  # seconds; rather than run a longer call plain, the window waits and says so
_FRAME = 1 / 60


class _ThreadsOwn(threading.local):
    spent = 0.0
    charged_at = 0.0
    meanwhile: Callable[[], None] | None = None  # set on the window's thread alone


class Switch:
    def __init__(self) -> None:
        self.patience = PROGRAM
        self.is_on = False
        self.kept_plain: set[int] = set()  # threads
        self._spent = 0.0
        self._thread = _ThreadsOwn()
        self._compiler: ThreadPoolExecutor | None = None  # while there is a window

    @cached_property
    def has_compiler(self) -> bool:
        return importlib.util.find_spec("numba") is not None

    @cached_property
    def _began_cold(self) -> bool:
        return not os.path.isdir(kernels_folder())  # noqa: PTH112 (it never raises)

    def turn_on(self) -> None:
        """Compile each kernel at its next call, if numba is there."""
        self.is_on = self.has_compiler

    @contextmanager
    def plain(self) -> Iterator[None]:
        """Within this the calling thread runs every kernel plain, to be timed beside other people's Python."""
        self.kept_plain.add(threading.get_ident())
        try:
            yield
        finally:
            self.kept_plain.discard(threading.get_ident())

    def pays(self, expected: float) -> bool:
        """Whether a call that would take this many seconds plain should be compiled."""
        patience, spent = self.patience, self._spent
        if self._compiler:
            patience, spent = WINDOW if self.in_window_thread() else BESIDE_WINDOW, self._thread.spent
        times = patience.when_cold if self._began_cold else 1
        if expected > times * patience.one_call or spent + expected > times * patience.in_all:
            self.turn_on()
        return self.is_on

    def charge(self, seconds: float) -> None:
        """Count a plain call."""
        own = self._thread
        self._spent += seconds
        own.spent += seconds
        if own.meanwhile:
            before, own.charged_at = own.charged_at, time.monotonic()
            own.spent = max(0, own.spent - _SPARE_SHARE * (own.charged_at - before))

    def load_compiler(self) -> bool:
        if self.has_compiler:
            try:
                self.has_compiler = not importlib.import_module("numba").config.DISABLE_JIT
            except (ImportError, OSError):  # installed, but not for this numpy or this system
                self.has_compiler = False
        self.turn_on()
        return self.is_on

    @contextmanager
    def window(self, meanwhile: Callable[[], None]) -> Iterator[None]:
        """Within this the calling thread never compiles. Where it has to wait, it calls `meanwhile` every frame."""
        compiler = self._compiler = ThreadPoolExecutor(1)
        self._thread.meanwhile = meanwhile
        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.0002)  # a frame gives up the GIL many times, and waits this long to get it back
        try:
            yield
        finally:
            sys.setswitchinterval(usual)
            self._compiler = self._thread.meanwhile = None
            compiler.shutdown(wait=False, cancel_futures=True)

    def in_window_thread(self) -> bool:
        return self._thread.meanwhile is not None

    def start_compiling(self, compile_one: Callable[[], Result]) -> Future[Result]:
        """With a window, on the one thread that the program waits for as it ends. With none, here and now."""
        if compiler := self._compiler:
            return compiler.submit(compile_one)
        done: Future[Result] = Future()
        done.set_result(compile_one())
        return done

    def waited_for(self, compiling: Future[Any], expected: float) -> bool:
        """False, at once, if the call is short enough to run plain."""
        if expected <= _LONGEST_STALL:
            return False
        assert self._thread.meanwhile
        while not wait([compiling], _FRAME).done:
            self._thread.meanwhile()
        compiling.result()
        return True


switch = Switch()
