"""Someone else's mouse as a child process: started with no shell, and stopped with all that it started."""

import contextlib
import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator

from game.mouse.log import Log
from game.mouse.program import Program

_TICK = 0.05  # seconds between looks at whether to stop


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    def _enclose(process: "subprocess.Popen[bytes]") -> Callable[[], None]:
        """Put the suspended process in a job, which its children join, and start it; returns the call that ends them.

        The job ends when its one handle closes, so also when we are killed.
        """
        kernel32 = ctypes.WinDLL("kernel32")
        kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel32.CreateJobObjectW(None, None))
        limits = (wintypes.DWORD * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which is class 9
        limits[4] = 0x2000  # LimitFlags: KILL_ON_JOB_CLOSE
        kernel32.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        rights = 0x0901  # SUSPEND_RESUME | SET_QUOTA | TERMINATE
        handle = wintypes.HANDLE(kernel32.OpenProcess(rights, False, process.pid))
        kernel32.AssignProcessToJobObject(job, handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        kernel32.CloseHandle(handle)

        def kill() -> None:
            kernel32.TerminateJobObject(job, 1)
            kernel32.CloseHandle(job)

        return kill

    def _is_ready(pipe: int, *, writing: bool) -> bool:
        return True  # Windows cannot poll a pipe; ending the job is what releases a blocked call

    _FLAGS = subprocess.CREATE_NO_WINDOW | 0x4  # CREATE_SUSPENDED, or a quick launcher's child would miss the job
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


@contextlib.contextmanager
def signals_held() -> Iterator[None]:
    """Ctrl+C and the like wait until the block ends, or one could come between starting a mouse and owning it."""
    is_main = threading.current_thread() is threading.main_thread()  # no other thread is ever interrupted
    handled = [number for number in signal.valid_signals() if is_main and callable(signal.getsignal(number))]
    caught: list[int] = []
    handlers = {number: signal.signal(number, lambda number, _: caught.append(number)) for number in handled}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for held in caught:
            signal.raise_signal(held)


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
        with contextlib.suppress(OSError):  # closed under us, while a daemon still wrote
            log.copy(iter(lambda: self._read(self._errors), b""))
