"""Running one solver on one puzzle, and measuring it."""

import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from game.compiling import switch
from game.files import InputError
from game.kernels import Ints
from game.lab.puzzle import Puzzle
from game.lab.solvers import SOLVERS, check_options, solver_name
from game.nav import Board, shortest_path
from game.nav.searches.request import Options, SearchRequest, SearchResult
from game.nav.trace import Trace, blank_tape

Status = Literal["found", "no-path", "gave-up"]
Pulse = Callable[[], object] | None  # called after each generation of the genetic solver; it may raise to cancel

_REPEATS, _REPEAT_SECONDS = 9, 0.005
# This thread's own time leaves out waits for the window and other programs. Windows counts it too coarsely to use.
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time


@dataclass(frozen=True)
class Run:
    solver: str
    status: Status
    path: Ints | None
    length: float | None  # a diagonal step counts sqrt(2)
    optimum: float | None  # the shortest length; None where there is no route
    expanded: int
    seconds: float
    peak_bytes: int
    fitness: tuple[tuple[float, float], ...]
    compiled: bool  # times of plain and of compiled runs cannot be compared

    @property
    def steps(self) -> int | None:
        return None if self.path is None else len(self.path) - 1


def route_length(path: Ints | None) -> float | None:
    if path is None:
        return None
    diagonals = int(np.count_nonzero((path[1:, 0] != path[:-1, 0]) & (path[1:, 1] != path[:-1, 1])))
    return len(path) - 1 + diagonals * (math.sqrt(2) - 1) if diagonals else len(path) - 1


def _quest(puzzle: Puzzle, options: Options, pulse: Pulse) -> SearchRequest:
    board = puzzle.board
    return SearchRequest(board, board.tile(puzzle.start), board.tile(puzzle.goal), options, on_generation=pulse)


class _SwitchedError(Exception):
    """Kernels began to be compiled in the middle of a run, so its time means nothing."""


@cache
def _rehearse(solver: str, diagonal: bool, heuristic: str | None, compiled: bool) -> None:
    """Load a solver's kernels, in either form, on a small room with a winding way, so that no clock includes that."""
    room = Board([[1, 1, 1, 0, 1], [1, 1, 1, 0, 1], [1, 1, 1, 1, 1]])
    SOLVERS[solver].search(_quest(Puzzle(room, (0, 0), (4, 0)), Options(diagonal, heuristic), None))


def _timed(
    puzzle: Puzzle, solver: str, options: Options, pulse: Pulse, repeats: int
) -> tuple[SearchResult, float, bool]:
    """The result, the best time, and whether that was compiled."""
    compiled = switch.is_on

    def check() -> None:
        if switch.is_on != compiled:
            raise _SwitchedError

    def each_generation() -> None:
        check()
        if pulse:
            pulse()

    _rehearse(solver, options.diagonal, options.heuristic, compiled)
    request, times = _quest(puzzle, options, each_generation), list[float]()
    try:
        while True:
            started = _clock()
            outcome = SOLVERS[solver].search(request)
            times.append(_clock() - started)
            check()
            if not compiled or len(times) == repeats or sum(times) > _REPEAT_SECONDS:
                return outcome, min(times), compiled
    except _SwitchedError:
        return _timed(puzzle, solver, options, pulse, repeats)


def solve(
    puzzle: Puzzle, solver: str = "astar", options: Options | None = None, pulse: Pulse = None, repeats: int = _REPEATS
) -> Run:
    """A compiled search too quick to time well is repeated, and the best time kept.

    The optimum is found afterwards, off the clock. It also tells a solver that gave up from a goal with no route.
    """
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"expected a Puzzle, not {type(puzzle).__name__}; make one with Puzzle(board, start, goal)")
    solver, options = solver_name(solver), options or Options()
    check_options(solver, options)
    outcome, seconds, compiled = _timed(puzzle, solver, options, pulse, repeats)
    optimum = length = route_length(outcome.path)
    if solver != "astar" or options.heuristic:  # otherwise it is the shortest already
        optimum = route_length(shortest_path(puzzle.board, puzzle.start, puzzle.goal, options.diagonal))
    status: Status = "found" if length is not None else "no-path" if optimum is None else "gave-up"
    figures = outcome.expanded, seconds, outcome.peak_bytes, outcome.fitness
    return Run(solver, status, outcome.path, length, optimum, *figures, compiled)


def trace_search(puzzle: Puzzle, solver: str, options: Options, pulse: Pulse = None) -> Trace:
    """The search that `solve` measures, run once more with its tape on."""
    request = _quest(puzzle, options, pulse)._replace(tape=blank_tape())
    SOLVERS[solver].search(request)
    return Trace.of(request.tape, puzzle.board.stride)
