"""Spreading a batch over processes."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job], processes: int) -> Iterator[Result]:
    """Results in the order of `jobs`, so that they do not depend on the number of processes."""
    if processes == 1 or len(jobs) < 2:
        yield from map(work, jobs)
        return
    pool = ProcessPoolExecutor(min(processes, len(jobs)), get_context("spawn"))
    try:
        yield from pool.map(work, jobs, chunksize=max(1, min(16, len(jobs) // 100)))
    finally:
        pool.shutdown(cancel_futures=True)
