"""Getting a screen's kernels ready while the window keeps running."""

import atexit
import contextlib
import gc
import hashlib
import importlib
import importlib.util
import sys
import threading
from functools import cache
from pathlib import Path

from game.resources import PACKAGE, cache_folder
from game.ui.child import start_child
from game.ui.compiler import MORE_TO_DO, compile_some

BATTLE_KERNELS = "game.ui.warmup"

_one_at_a_time = threading.Lock()  # two compilers at once would double the memory


class Preparation:
    """Runs a module's `warm_up()`, which calls each kernel that a screen needs.

    Compiling holds the GIL for long stretches and keeps its memory, so a child process fills the cache first and
    this process only loads from it. A stamp in the cache folder says when the child can be skipped.
    """

    def __init__(self, module: str) -> None:
        self.module = module
        self.compiling = False
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None = None) -> bool:
        """True once the kernels are loaded."""
        self._thread.join(seconds)
        if self._error:
            raise self._error
        return not self._thread.is_alive()

    def _run(self) -> None:
        try:
            stamp, version = cache_folder() / f"{self.module}-{_digest(PACKAGE, sys.version)}.stamp", _source_version()
            self.compiling = _read(stamp) != version
            with _one_at_a_time:
                if self.compiling and self._compile_in_child():
                    with contextlib.suppress(OSError):  # with no cache folder, every launch compiles
                        stamp.write_text(version)
                importlib.import_module(self.module).warm_up()
            gc.freeze()  # numba's many objects last for good, and walking them would stall a frame
        except Exception as error:
            self._error = error

    def _compile_in_child(self) -> bool:
        # A failure here is not reported, because this process then runs the same code and meets it itself.
        while True:
            cached = _newest_cached()
            child = start_child(compile_some, self.module)
            atexit.register(child.kill)
            child.communicate()
            if child.returncode != MORE_TO_DO or _newest_cached() == cached:  # with no cache, none gets further
                return child.returncode == 0


@cache
def prepare(module: str) -> Preparation:
    """Start preparing, unless that has begun already."""
    return Preparation(module)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _source_version() -> str:
    numba = importlib.util.find_spec("numba")
    sources = sorted(PACKAGE.rglob("*.py"))
    sources += [Path(numba.origin)] if numba and numba.origin else []
    return _digest(*((path, path.stat().st_mtime_ns) for path in sources))


def _newest_cached() -> int:
    return max((path.stat().st_mtime_ns for path in cache_folder().rglob("*.nbc")), default=0)


def _read(stamp: Path) -> str | None:
    try:
        return stamp.read_text()
    except OSError:
        return None
