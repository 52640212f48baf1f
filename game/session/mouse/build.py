"""A saved mouse's build command, run on a thread, with all that it prints."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from game.files import InputError
from game.mouse.log import Log
from game.mouse.process import MouseProcess
from game.mouse.program import Program
from game.session.mouse.saved import SavedMouse


class Build:
    """It starts at once. `log.entries` grows as it goes, and `verdict` is set last."""

    def __init__(self, mouse: SavedMouse, is_unwanted: Callable[[], bool] = lambda: False) -> None:
        if not mouse.build.strip():
            raise InputError(f"{mouse.name} has no build command.")
        program = Program.parse(mouse.build, mouse.directory)
        if sys.platform != "win32":  # *.c and && need a shell; on Windows, compilers expand their own wildcards
            program = replace(program, arguments=("sh", "-c", f"exec >&2 </dev/null; {mouse.build}"))
        self.mouse, self.log = mouse, Log()
        self.succeeded, self.verdict = False, ""
        self._stopped, self._is_unwanted = False, is_unwanted
        self._thread = threading.Thread(target=self._run, args=(program,), daemon=True)
        self._thread.start()

    def wait(self) -> bool:
        """Whether it succeeded."""
        self._thread.join()
        return self.succeeded

    def stop(self) -> None:
        """With whatever it has started."""
        self._stopped = True
        self.wait()

    def _should_stop(self) -> bool:
        return self._stopped or self._is_unwanted()

    def _run(self, program: Program) -> None:
        began = time.monotonic()
        try:
            with closing(MouseProcess(program, self.log, self._should_stop)) as process:
                self.log.copy(iter(process.read, b""))
                code = process.wait()
        except (OSError, ValueError) as error:
            self.verdict = f"The build cannot start: {getattr(error, 'strerror', None) or error}."
            return
        self.succeeded = code == 0
        failure = "The build was stopped." if self._should_stop() else f"The build failed, with exit code {code}."
        self.verdict = f"Built in {time.monotonic() - began:.1f} s." if self.succeeded else failure
