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
_GLANCES = 40  # at the pipe, before sleeping on it
_CAN_POLL = sys.platform != "win32"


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

    def _is_ready(pipe: int, *, writing: bool, patience: float = _TICK) -> bool:
        return True  # Windows cannot poll a pipe; ending the job is what releases a blocked call

    def _is_prompt(pipe: int) -> bool:
        return False

    _FLAGS = subprocess.CREATE_NO_WINDOW | 0x4  # CREATE_SUSPENDED, or a quick launcher's child would miss the job
else:

    def _enclose(process: "subprocess.Popen[bytes]") -> Callable[[], None]:
        """The process leads its own group, which its children join; returns the call that ends them all."""

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS gives the latter for zombies
                os.killpg(process.pid, signal.SIGKILL)

        return kill

    def _is_ready(pipe: int, *, writing: bool, patience: float = _TICK) -> bool:
        # A daemon that left the group can hold a pipe open for ever, so no call may block without a limit.
        return any(select.select([] if writing else [pipe], [pipe] if writing else [], [], patience))

    def _is_prompt(pipe: int) -> bool:
        """Whether a command comes within moments. Waking an idle core takes longer than a quick mouse's reply."""
        for _ in range(_GLANCES):
            if select.select([pipe], [], [], 0)[0]:
                return True
            os.sched_yield()
        return False

    _FLAGS = 0


def exit_cleanly_on_signals() -> None:
    """A mouse has its own process group, so only our own clean-up can end it."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

    def leave(number: int, _: object) -> None:
        for other in numbers:  # a second one must not cut the clean-up short
            signal.signal(other, signal.SIG_IGN)
        sys.exit(128 + number)

    for number in numbers:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, leave)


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
            program.to_start(),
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
        self.pid, self._log = process.pid, log
        if _CAN_POLL:
            os.set_blocking(self._replies, False)
        self._killing, self._logging = threading.Lock(), threading.Lock()
        self._ended = threading.Event()
        self._deaf = False
        self.writing = False  # True while a reply waits for room in the pipe
        self._threads = [
            threading.Thread(target=self._watch, args=(should_stop,), daemon=True),
            threading.Thread(target=self._copy_errors, daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def read(self) -> bytes:
        """Whatever it has written; empty at the end."""
        return os.read(self._commands, 2**16) if _is_prompt(self._commands) or self._awaits(self._commands) else b""

    def write(self, replies: bytes) -> None:
        while replies and not self._deaf and not self._ended.is_set():
            self.writing = True
            try:
                replies = replies[os.write(self._replies, replies) :]
            except BlockingIOError:
                _is_ready(self._replies, writing=True)
            except OSError:  # it closed its input or exited, but may have sent more commands ahead
                self._deaf = True
        self.writing = False

    def catch_up_log(self) -> None:
        """Take in what it has written to stderr so far, which places that among its commands. Not on Windows."""
        if _CAN_POLL:
            self._take_errors()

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

    def _awaits(self, pipe: int) -> bool:
        """Until there is something to read; False if there never will be."""
        while True:
            ended = self._ended.is_set()  # before looking, so that its last words are not missed
            if _is_ready(pipe, writing=False):
                return True
            if ended:
                return False

    def _watch(self, should_stop: Callable[[], bool]) -> None:
        while not self._ended.wait(_TICK):
            if self._process.poll() is not None or should_stop():
                self.kill()

    def _copy_errors(self) -> None:
        with contextlib.suppress(OSError):  # closed under us, while a daemon still wrote
            while self._awaits(self._errors) and self._take_errors():
                pass
        with self._logging:
            self._log.take(b"")

    def _take_errors(self) -> bool:
        """False at the end of its stderr."""
        with self._logging:
            if not _is_ready(self._errors, writing=False, patience=0):
                return True
            chunk = os.read(self._errors, 2**16)
            self._log.take(chunk)
            return bool(chunk)
