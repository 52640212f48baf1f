"""Running the rows of a Moving AI scenario."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from threading import Event

from game.files import InputError
from game.lab.puzzle import Puzzle
from game.lab.runs import Run, skipped, solve
from game.lab.solvers import SOLVERS
from game.mazes.formats.movingai import Problem
from game.nav.searches.request import Options

TOLERANCE = 0.006  # some files list their lengths to two decimals
_BATCH = 64  # rows in flight, so that a slow reader never has every route waiting in memory

Answer = tuple[Problem, Run | str]  # the text says why a row cannot be run


def no_path(solver: str) -> Run:
    """For ends that are known to have no route without a search: one on land and one on water."""
    return Run(solver, "no-path", None, None, None, 0, 0.0, 0, (), compiled=False)


def answer_all(problems: Sequence[Problem], solver: str, options: Options) -> Iterator[Answer]:
    """In the file's order, on every core."""
    late = Event()

    def answer(problem: Problem) -> Answer:
        if problem.parted:
            return problem, no_path(solver)
        try:
            puzzle = Puzzle(problem.board, problem.start, problem.goal)
        except InputError as error:
            return problem, error.cause
        run = skipped(solver) if late.is_set() else solve(puzzle, solver, options, repeats=1)
        if run.status == "timeout":
            late.set()
        return problem, run

    with ThreadPoolExecutor(1 if SOLVERS[solver].student else cpu_count()) as pool:
        for first in range(0, len(problems), _BATCH):
            yield from pool.map(answer, problems[first : first + _BATCH])
