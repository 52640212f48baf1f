"""Work that runs beside the window, so that a large maze never stalls a frame."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

Result = TypeVar("Result")
Check = Callable[[], None]  # raises once the job is no longer wanted


class Worker:
    """One job at a time on a thread of its own. Starting a job abandons the one before."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._wanted: object = None
        self._job: tuple[Future[Any], Callable[[Any], object]] | None = None

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[Check], Result], done: Callable[[Result], object]) -> None:
        """`done` is called from `poll`, on the window's thread."""
        self.cancel()
        ticket = self._wanted = object()

        def check() -> None:
            if self._wanted is not ticket:
                raise CancelledError

        self._job = self._thread.submit(work, check), done

    def poll(self, patience: float | None = 0) -> None:
        """Hand over the result if it comes within that many seconds. The job's error, if any, is raised here."""
        if self._job and wait([self._job[0]], patience).done:
            (future, done), self._job = self._job, None
            done(future.result())

    def cancel(self) -> None:
        if self._job:
            self._job[0].cancel()
        self._wanted = self._job = None

    def close(self) -> None:
        self.cancel()
        self._thread.shutdown(wait=False)
