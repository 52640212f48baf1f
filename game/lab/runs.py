"""Running one solver on one puzzle, and measuring it."""

import math
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from game.compiling import switch
from game.files import InputError
from game.kernels import Ints
from game.lab.judging import Failure, Fault, route_fault, time_limit
from game.lab.methods import METHODS
from game.lab.puzzle import Puzzle
from game.lab.solvers import SOLVERS, check_options, solver_name
from game.lab.student_host import clock
from game.nav import Board, shortest_path, trace
from game.nav.searches.request import Evolution, Options, SearchRequest, SearchResult
from game.nav.trace import MAX_TRACED_TILES, Trace, blank_tape

Status = Literal["found", "no-path", "gave-up"] | Failure
Pulse = Callable[[], object] | None  # called now and then in a long search; it may raise to cancel

_REPEATS, _REPEAT_SECONDS = 25, 0.002
_LEAST_SECONDS = 1e-7  # the clock cannot tell less from nothing
# To solve these is to do nothing but make the call: one that reads off a route, and one that does not.
_NEXT_DOOR, _WALLED_OFF = Puzzle.across(Board([[1, 1]])), Puzzle.across(Board([[1, 0, 1]]))


@dataclass(frozen=True)
class Run:
    solver: str
    status: Status
    path: Ints | None
    length: float | None  # the route's cost
    optimum: float | None  # the least that a route costs; None where there is none
    expanded: int
    seconds: float | None  # None, like the memory, if it never finished
    peak_bytes: int | None
    fitness: tuple[tuple[float, float], ...]
    compiled: bool  # times of plain and of compiled runs cannot be compared
    fault: Fault | None = None
    printed: str = ""  # by a student's solver
    costed: bool = False  # the board has mud or water

    @property
    def ignored_costs(self) -> bool:
        return self.costed and not SOLVERS[self.solver].weighted

    @property
    def steps(self) -> int | None:
        return None if self.path is None else len(self.path) - 1


class Search(NamedTuple):
    """A run with all that it takes to draw it."""

    puzzle: Puzzle
    run: Run
    trace: Trace
    options: Options
    subject: str = ""  # what was solved

    @property
    def goes_by_line(self) -> bool:
        """Whether a step is a line of its pseudocode, as it is wherever steps are numbered for a reader."""
        return self.run.solver in METHODS and bool(METHODS[self.run.solver].figures)

    @property
    def legend(self) -> dict[int, str]:
        return self.trace.legend(
            {
                trace.DONE: "Visited",
                trace.ACTIVE: "Walks" if self.run.fitness else "Frontier",
                trace.TRAIL: SOLVERS[self.run.solver].trail,
                trace.FAR_DONE: "From the goal",
                trace.FILLED: "Filled",
                trace.SCANNED: "Scanned",
                trace.WALK_END: "Walkers",
            }
        )


def route_length(board: Board, path: Ints | None) -> float | None:
    """Each step costs what the tile stepped onto does, and a diagonal one sqrt(2) times that."""
    if path is None:
        return None
    diagonal = (path[1:, 0] != path[:-1, 0]) & (path[1:, 1] != path[:-1, 1])
    costs = np.ones(len(path) - 1, np.int8) if board.costs is None else board.costs[path[1:, 1], path[1:, 0]]
    total, slanting = int(costs.sum(dtype=np.int64)), int(costs[diagonal].sum(dtype=np.int64))
    return total + slanting * (math.sqrt(2) - 1) if slanting else total


def _quest(puzzle: Puzzle, options: Options, pulse: Pulse) -> SearchRequest:
    board = puzzle.board
    return SearchRequest(board, board.tile(puzzle.start), board.tile(puzzle.goal), options, on_generation=pulse)


class _SwitchedError(Exception):
    """Kernels began to be compiled in the middle of a run, so its time means nothing."""


class _Measured(NamedTuple):
    result: SearchResult
    seconds: float
    fault: Fault | None = None
    printed: str = ""
    compiled: bool = False


@cache
def _rehearse(solver: str, diagonal: bool, heuristic: str | None, compiled: bool) -> None:
    """Load a solver's kernels, in either form, on a small room with a winding way, so that no clock includes that."""
    room = Board([[1, 1, 1, 0, 1], [1, 1, 1, 0, 1], [1, 1, 1, 1, 1]])
    SOLVERS[solver].search(_quest(Puzzle(room, (0, 0), (4, 0)), Options(diagonal, heuristic), None))


def _timed(puzzle: Puzzle, solver: str, options: Options, pulse: Pulse, repeats: int, plain: bool) -> _Measured:
    """The best time, less the best time of a call that has nothing to do, which is most of a small search's."""
    compiled, search = switch.is_on and not plain, SOLVERS[solver].search

    def check() -> None:
        if switch.is_on != compiled and not plain:
            raise _SwitchedError

    def each_generation() -> None:
        check()
        if plain and clock() > deadline:
            raise TimeoutError
        if pulse:
            pulse()

    request, times, calls = _quest(puzzle, options, each_generation), list[float](), list[float]()
    least = replace(options, evolution=Evolution(population=2, generations=1))
    next_door, walled_off = _quest(_NEXT_DOOR, least, None), _quest(_WALLED_OFF, least, None)
    deadline = clock() + time_limit(puzzle.board)
    try:
        with switch.plain() if plain else nullcontext():
            _rehearse(solver, options.diagonal, options.heuristic, compiled)
            while True:
                started = clock()
                outcome = search(request)
                between = clock()
                search(walled_off if outcome.path is None else next_door)
                calls.append(clock() - between)
                times.append(between - started)
                check()
                if not compiled or len(times) == repeats or sum(times) > _REPEAT_SECONDS:
                    return _Measured(outcome, max(min(times) - min(calls), _LEAST_SECONDS), compiled=compiled)
    except _SwitchedError:
        return _timed(puzzle, solver, options, pulse, repeats, plain)
    except TimeoutError:
        cause = f"as plain Python, it was still running after {time_limit(puzzle.board):g} s"
        return _Measured(SearchResult(None, 0, 0), 0, Fault("timeout", cause))


def solve(
    puzzle: Puzzle,
    solver: str = "astar",
    options: Options | None = None,
    pulse: Pulse = None,
    repeats: int = _REPEATS,
    *,
    plain: bool = False,
) -> Run:
    """A compiled search too quick to time well is repeated. With `plain` it is never compiled, like a student's.

    The optimum is found afterwards, off the clock. It also tells a solver that gave up from a goal with no route.
    """
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"expected a Puzzle, not {type(puzzle).__name__}; make one with Puzzle(board, start, goal)")
    solver, options, board = solver_name(solver), options or Options(), puzzle.board
    check_options(solver, options)
    if student := SOLVERS[solver].student:
        outcome, seconds, fault, printed, compiled = _Measured(*student.attempt(_quest(puzzle, options, pulse)))
    else:
        outcome, seconds, fault, printed, compiled = _timed(puzzle, solver, options, pulse, repeats, plain)
    if outcome.path is not None and (fault := route_fault(puzzle, outcome.path, diagonal=options.diagonal)):
        fault = fault._replace(file=student.file if student else None)
    path = None if fault else outcome.path
    optimum = route_length(board, shortest_path(board, puzzle.start, puzzle.goal, options.diagonal))
    status: Status = "found" if path is not None else "no-path" if optimum is None else "gave-up"
    ended = not fault or fault.status == "invalid"
    spent = seconds if ended else None, outcome.peak_bytes if ended else None
    figures = route_length(board, path), optimum, outcome.expanded, *spent, outcome.fitness
    return Run(
        solver, fault.status if fault else status, path, *figures, compiled, fault, printed, board.costs is not None
    )


def skipped(solver: str) -> Run:
    """One endless loop is reported in seconds. One on each maze of a sweep would take minutes."""
    fault = Fault("skipped", "it ran out of time on an earlier maze")
    return Run(solver, "skipped", None, None, None, 0, None, None, (), compiled=False, fault=fault)


def trace_search(puzzle: Puzzle, solver: str, options: Options, pulse: Pulse = None) -> Trace:
    """The search that `solve` measures, run once more with its tape on."""
    request, chosen = _quest(puzzle, options, pulse)._replace(tape=blank_tape()), SOLVERS[solver]
    if puzzle.board.cells.size > MAX_TRACED_TILES:
        raise InputError(f"a search can be drawn on a board of up to {MAX_TRACED_TILES:,} tiles")
    if chosen.trace:
        return chosen.trace(request)
    chosen.search(request)
    return Trace.of(request.tape, puzzle.board.stride)
