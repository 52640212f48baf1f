"""Something to play back on the board: a carving, or a search and then the walk along its route."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from game.kernels import Bools, Ints
from game.lab.figures import verdict
from game.lab.puzzle import Puzzle
from game.lab.runs import Run
from game.lab.solvers import SOLVERS
from game.lab.trace_cursor import TraceCursor
from game.mazes.generation import Generator
from game.nav import Board, Point, trace
from game.nav.searches.guided import HEURISTICS, STRAIGHT, estimate, heuristic_number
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
    guide: tuple[int, Point] | None = None  # the heuristic's number and the goal
    greedy: bool = False  # it ranks by h alone
    carving: bool = False

    @property
    def reveal(self) -> int:
        return self.replay.steps + 1 if self.ending else 0

    @property
    def walk_steps(self) -> int:
        return len(self.route) - 1 if self.walked and self.route is not None else 0

    def caption(self, step: int) -> str:
        if step < self.reveal or not self.ending:
            return self.captions[self.replay.current[1]] if self.replay.current else self.opening
        if 0 < step - self.reveal < self.walk_steps:
            return f"Walks the route: step {step - self.reveal:,} of {self.walk_steps:,}"
        return self.ending if self.replay.trace.complete else _CUT_SHORT + self.ending

    def scores(self, point: Point) -> tuple[float, float] | None:
        """g and h, on a tile that a ranking search has reached."""
        cost = self.replay.cost(point)
        if cost is None or self.guide is None:
            return None
        heuristic, (x, y) = self.guide
        return cost, estimate(heuristic, point[0] - x, point[1] - y) / STRAIGHT


def _legend(steps: Trace, names: Mapping[int, str]) -> dict[int, str]:
    marks = steps.events.astype(np.uint8) >> 4
    return {mark: name for mark, name in names.items() if mark in marks}


def still(board: Board, caption: str) -> Show:
    nothing = Trace(np.empty(0, np.uint32), board.stride)
    return Show(TraceCursor(nothing, board.width, board.height), board.passable, board.passable, caption)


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
        legend=_legend(steps, {trace.DONE: "Carved", trace.TRAIL: generator.trail, trace.ACTIVE: "Frontier"}),
        carving=True,
    )


def search(puzzle: Puzzle, run: Run, steps: Trace, options: Options, *, walked: bool) -> Show:
    board, solver = puzzle.board, SOLVERS[run.solver]
    heuristic = heuristic_number(options) if solver.guided else HEURISTICS.index("zero")
    names = {
        trace.DONE: "Visited",
        trace.ACTIVE: "Walks" if run.fitness else "Frontier",
        trace.TRAIL: solver.trail,
        trace.FAR_DONE: "From the goal",
        trace.FILLED: "Filled",
        trace.WALK_END: "Walkers",
    }
    return Show(
        TraceCursor(steps, board.width, board.height, costed=solver.diagonal),
        board.passable,
        board.passable,
        opening=f"{solver.title} is about to start",
        ending=f"{solver.title}: {verdict(run)}",
        captions=solver.captions,
        legend=_legend(steps, names),
        route=run.path,
        walked=walked,
        guide=(heuristic, puzzle.goal),
        greedy=run.solver == "greedy",
    )
