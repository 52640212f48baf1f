"""Someone else's mouse as a child process: started with no shell, and stopped with all that it started."""

import contextlib
import os
import select
import shlex
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.files import InputError
from game.resources import ASSETS

EXAMPLE = ASSETS / "mouse" / "example_mouse.py"
LOG_LINES = 200
_LOG_WIDTH = 500
_TICK = 0.05  # seconds between looks at whether to stop


@dataclass(frozen=True)
class Program:
    arguments: tuple[str, ...]
    directory: Path | None = None

    @classmethod
    def parse(cls, command: str, directory: Path | None = None) -> "Program":
        """Quotes group words. The path of an existing file needs none, even with spaces in it."""
        if directory and not os.path.isdir(directory):  # noqa: PTH112 - Path.is_dir raises for an over-long name
            raise InputError("there is no such folder to run the mouse in", directory)
        whole = (directory or Path()) / command.strip()
        if os.path.isfile(whole):  # noqa: PTH113
            return cls((str(whole.absolute()),), directory)
        words = shlex.shlex(command, posix=True)
        words.whitespace_split, words.commenters = True, ""
        if sys.platform == "win32":  # a backslash divides a path there, and only double quotes quote
            words.escape, words.quotes = "", '"'
        try:
            arguments = list(words)
        except ValueError as error:
            raise InputError(f"cannot split the command into words: {str(error).lower()}") from None
        if not arguments:
            raise InputError("the mouse's command is empty")
        if directory and any(slash in arguments[0] for slash in "/\\"):  # Windows would look beside us instead
            arguments[0] = str((directory / arguments[0]).absolute())
        return cls(tuple(arguments), directory)

    @classmethod
    def example(cls) -> "Program":
        return cls((sys.executable, "-I", str(EXAMPLE)))

    def __str__(self) -> str:
        return subprocess.list2cmdline(self.arguments) if sys.platform == "win32" else shlex.join(self.arguments)


def printable(text: str, width: int = _LOG_WIDTH) -> str:
    """A mouse's words, unable to steer a terminal."""
    shown = text[:width].expandtabs(4)
    return (shown if shown.isprintable() else "".join(c if c.isprintable() else "?" for c in shown)) + "…" * (
        len(text) > width
    )


class Log:
    """The newest lines of a mouse's stderr, with our remarks on its commands."""

    def __init__(self) -> None:
        self.count = 0
        self._lines: deque[str] = deque(maxlen=LOG_LINES)
        self._lock = threading.Lock()

    def add(self, line: str) -> None:
        with self._lock:
            self._lines.append(line)
            self.count += 1

    def lines(self) -> list[str]:
        with self._lock:
            lines, dropped = list(self._lines), self.count - len(self._lines)
        return [f"… {dropped:,} earlier lines left out"] * bool(dropped) + [printable(line) for line in lines]


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    def _enclose(process: "subprocess.Popen[bytes]") -> Callable[[], None]:
        """Put the process in a job, which its children join; returns the call that ends them all."""
        kernel32 = ctypes.WinDLL("kernel32")
        kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel32.CreateJobObjectW(None, None))
        handle = wintypes.HANDLE(kernel32.OpenProcess(0x0101, False, process.pid))  # SET_QUOTA | TERMINATE
        kernel32.AssignProcessToJobObject(job, handle)
        kernel32.CloseHandle(handle)

        def kill() -> None:
            kernel32.TerminateJobObject(job, 1)
            kernel32.CloseHandle(job)

        return kill

    def _is_ready(pipe: int, *, writing: bool) -> bool:
        return True  # Windows cannot poll a pipe; ending the job is what releases a blocked call

    _FLAGS = subprocess.CREATE_NO_WINDOW
else:

    def _enclose(process: "subprocess.Popen[bytes]") -> Callable[[], None]:
        """The process leads its own group, which its children join; returns the call that ends them all."""

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS gives the latter for zombies
                os.killpg(process.pid, signal.SIGKILL)

        return kill

    def _is_ready(pipe: int, *, writing: bool) -> bool:
        # A daemon that left the group can hold a pipe open for ever, so no call may block without a limit.
        return any(select.select([] if writing else [pipe], [pipe] if writing else [], [], _TICK))

    _FLAGS = 0


class MouseProcess:
    """Reads and writes block the caller, which keeps a round trip quick.

    A watchdog thread asks `should_stop` a few times a second, and ends the process when it says so.
    """

    def __init__(self, program: Program, log: Log, should_stop: Callable[[], bool]) -> None:
        """Raises OSError or ValueError if the program cannot be started."""
        pipe = subprocess.PIPE
        self._process = process = subprocess.Popen(
            program.arguments,
            bufsize=0,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            cwd=program.directory,
            start_new_session=True,
            creationflags=_FLAGS,
        )
        assert process.stdin and process.stdout and process.stderr
        self._pipes = process.stdin, process.stdout, process.stderr
        self._replies, self._commands, self._errors = (pipe.fileno() for pipe in self._pipes)
        self._kill_all = _enclose(process)
        self._killing = threading.Lock()
        self._ended = threading.Event()
        self._deaf = False
        self.writing = False  # True while a reply waits for room in the pipe
        self._threads = [
            threading.Thread(target=self._watch, args=(should_stop,), daemon=True),
            threading.Thread(target=self._copy_errors, args=(log,), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def read(self) -> bytes:
        """Whatever it has written; empty at the end."""
        return self._read(self._commands)

    def write(self, reply: bytes) -> None:
        self.writing = True
        while not self._deaf and not self._ended.is_set():
            if _is_ready(self._replies, writing=True):
                try:
                    os.write(self._replies, reply)
                except OSError:  # it closed its input or exited, but may have sent more commands ahead
                    self._deaf = True
                break
        self.writing = False

    def wait(self) -> int:
        """The exit code, once it exits or the watchdog ends it."""
        return self._process.wait()

    def kill(self) -> None:
        """Safe from any thread, any number of times."""
        with self._killing:
            if not self._ended.is_set():
                self._kill_all()
                self._process.kill()
                self._ended.set()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for thread in self._threads:
            thread.join(1)
        for pipe in self._pipes:
            pipe.close()

    def _read(self, pipe: int) -> bytes:
        while True:
            ended = self._ended.is_set()  # before looking, so that its last words are not missed
            if _is_ready(pipe, writing=False):
                return os.read(pipe, 2**16)
            if ended:
                return b""

    def _watch(self, should_stop: Callable[[], bool]) -> None:
        while not self._ended.wait(_TICK):
            if self._process.poll() is not None or should_stop():
                self.kill()

    def _copy_errors(self, log: Log) -> None:
        unfinished = b""
        with contextlib.suppress(OSError):  # closed under us, while a daemon still wrote
            while chunk := self._read(self._errors):
                *lines, unfinished = (unfinished + chunk).split(b"\n")
                unfinished = unfinished[: 4 * _LOG_WIDTH]
                for line in lines:
                    log.add(line[: 4 * _LOG_WIDTH].rstrip(b"\r").decode(errors="replace"))
        if unfinished:
            log.add(unfinished.decode(errors="replace"))
