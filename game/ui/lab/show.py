"""Something to play back on the board: a carving, or a search and then the walk along its route."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from game.kernels import Bools, Ints
from game.lab.explanation import GROUND_NAMES, Explanation
from game.lab.figures import verdict
from game.lab.methods import METHODS
from game.lab.puzzle import Puzzle
from game.lab.runs import Run, Search
from game.lab.solvers import SOLVERS
from game.lab.trace_cursor import TraceCursor
from game.mazes.generation import Generator
from game.nav import Board, trace
from game.nav.searches.request import Options
from game.nav.trace import Trace

_CUT_SHORT = "The rest took too many steps to show. "


@dataclass(frozen=True)
class Show:
    """Its steps are the replay's, one that reveals the result, and then one for each step of the walk."""

    replay: TraceCursor
    floor_before: Bools  # [y, x]; any tile that the replay marks is floor too
    floor_after: Bools
    opening: str
    ending: str = ""
    captions: Mapping[int, str] = field(default_factory=dict)
    legend: Mapping[int, str] = field(default_factory=dict)
    route: Ints | None = None
    walked: bool = False
    why: Explanation | None = None
    costed: Board | None = None  # the board, if it has mud or water
    carving: bool = False
    search: Search | None = None

    @property
    def reveal(self) -> int:
        return self.replay.steps + 1 if self.ending else 0

    @cached_property
    def prices(self) -> list[int]:
        """Those of mud and water that are on the board."""
        return [cost for cost in GROUND_NAMES if self.costed and cost in self.costed.flat_costs]

    @property
    def walk_steps(self) -> int:
        return len(self.route) - 1 if self.walked and self.route is not None else 0

    def caption(self, step: int) -> str:
        if step < self.reveal or not self.ending:
            if self.why and (sentence := self.why.reason().sentence):
                return sentence
            return self.captions[self.replay.current[1]] if self.replay.current else self.opening
        if 0 < step - self.reveal < self.walk_steps:
            return f"Walks the route: step {step - self.reveal:,} of {self.walk_steps:,}"
        return self.ending if self.replay.trace.complete else _CUT_SHORT + self.ending


def still(board: Board, caption: str) -> Show:
    nothing = Trace(np.empty(0, np.uint32), board.stride)
    replay = TraceCursor(nothing, board.width, board.height)
    return Show(replay, board.passable, board.passable, caption, costed=_if_costed(board))


def _if_costed(board: Board) -> Board | None:
    return None if board.costs is None else board


def carving(board: Board, steps: Trace, generator: Generator) -> Show:
    cells = np.zeros_like(board.passable)
    cells[1::2, 1::2] = True
    return Show(
        TraceCursor(steps, board.width, board.height),
        cells,
        board.passable,
        opening="Every cell begins walled in",
        ending="Finished: every cell is connected",
        captions={**generator.captions, trace.BRAID: "Braids: opens a dead end into a loop"},
        legend=steps.legend({trace.DONE: "Carved", trace.TRAIL: generator.trail, trace.ACTIVE: "Frontier"}),
        carving=True,
    )


def search(puzzle: Puzzle, run: Run, steps: Trace, options: Options, *, walked: bool) -> Show:
    """One that ends in a walk is there to be studied, so it goes line by line and gives its reasons."""
    board, solver = puzzle.board, SOLVERS[run.solver]
    method = METHODS.get(run.solver) if walked else None
    whole = Search(puzzle, run, steps, options)
    replay = TraceCursor(steps, board.width, board.height, fine=walked and whole.goes_by_line)
    return Show(
        replay,
        board.passable,
        board.passable,
        opening=f"{solver.title} is about to start",
        ending=f"{solver.title}: {verdict(run)}",
        captions=solver.captions,
        legend=whole.legend,
        search=whole,
        route=run.path,
        walked=walked,
        why=Explanation(replay, puzzle, run.solver, options) if method else None,
        costed=_if_costed(board),
    )
