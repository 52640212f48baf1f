"""Work that runs beside its caller: on a thread, or in a process where it needs a core or must stop in mid-thought."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, Generic, TypeVar

from game.files import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")
Check = Callable[[], None]  # raises once the job is no longer wanted


class Worker:
    """One job at a time, on a thread. Starting a job abandons the one before."""

    def __init__(self) -> None:
        self._turn = threading.Lock()  # so that abandoned jobs do not pile up side by side
        self._job: tuple[Future[Any], Callable[[Any], object]] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Check], Result], done: Callable[[Result], object]) -> None:
        """`done` is called from `poll`, on the caller's thread."""
        future: Future[Result] = Future()
        job = self._job = future, done

        def check() -> None:
            if self._job is not job:
                raise CancelledError

        def run() -> None:
            try:
                with self._turn:
                    check()
                    future.set_result(work(check))
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()

    def poll(self, patience: float | None = 0) -> None:
        """Hand over the result if it comes within that many seconds. The job's error, if any, is raised here."""
        if self._job and wait([self._job[0]], patience).done:
            (future, done), self._job = self._job, None
            done(future.result())

    def cancel(self) -> None:
        self._job = None


class Child(Generic[Result]):
    """A process that sends back each thing that `work` yields. `work` must be picklable."""

    def __init__(self, work: Callable[[], Iterable[Result]]) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy the window
        self._results, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_serve, args=(work, sender), daemon=True)
        with sender, _sheltered():
            self._process.start()

    @property
    def pid(self) -> int | None:
        return self._process.pid

    @property
    def has_news(self) -> bool:
        """Whether `take` would not wait."""
        return self._results.poll()

    def take(self, check: Check | None = None) -> Result:
        """The next result. The work's error, if any, is raised here."""
        try:
            while check and not self._results.poll(0.1):
                check()
            result: Result | Exception = self._results.recv()
        except (EOFError, OSError):
            raise InputError("a worker process was stopped, perhaps for lack of memory") from None
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        self._process.terminate()  # work that has processes of its own catches this, to end them
        self._process.join(1)
        self._process.kill()
        self._process.join()
        self._results.close()


def in_parallel(
    work: Callable[[Job], Result], jobs: Sequence[Job], processes: int, check: Check | None = None
) -> Generator[Result, None, None]:
    """Results in the order of `jobs`, so that they do not depend on the number of processes."""
    count = min(processes, len(jobs))
    if count < 2 and not check:  # work done in this process could not be abandoned
        yield from map(work, jobs)
        return
    with ExitStack() as stack:
        shares = (partial(map, work, jobs[first::count]) for first in range(count))
        children: list[Child[Result]] = [stack.enter_context(closing(Child(share))) for share in shares]
        for place in range(len(jobs)):
            yield children[place % count].take(check)


def _serve(work: Callable[[], Iterable[object]], parent: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which then stops this
    with suppress(BrokenPipeError):  # the parent has gone
        try:
            for result in work():
                parent.send(result)
        except Exception as error:
            error.add_note("".join(["In a worker process:\n", *traceback.format_tb(error.__traceback__)]))
            parent.send(error)


@contextmanager
def _sheltered() -> Iterator[None]:
    """A process started in here imports nothing from the current folder, and Ctrl+C cannot catch it starting up."""
    with ExitStack() as undo:
        if not os.environ.get("PYTHONSAFEPATH"):
            os.environ["PYTHONSAFEPATH"] = "1"
            undo.callback(os.environ.pop, "PYTHONSAFEPATH")
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # first, because starting it unblocks the signal
            undo.callback(
                signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            )
        yield
