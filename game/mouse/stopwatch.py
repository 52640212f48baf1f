"""Times what a mouse really drives, as a contest's gates and maze clock would.

Only its path counts, and not how that was split into commands. It comes to rest in the middle of a cell: at the start,
where a run enters the goal, to turn about, and after a crash. Each stretch between two rests is timed as a whole.
"""

from bisect import bisect_right
from itertools import accumulate
from operator import itemgetter
from typing import Literal

import msgspec

from game.mazes.contest import Cell, ContestMaze
from game.mouse.contest_rules import REST_SECONDS, Allowance
from game.mouse.motion import Motion
from game.mouse.moves import Visit, time_drive, way_between

Outcome = Literal["goal", "returned", "reset", "unfinished"]


class Run(msgspec.Struct):
    """From leaving the start until the goal, or until it is given up."""

    number: int
    outcome: Outcome = "unfinished"
    seconds: float | None = None  # from gate to gate
    started: float = 0  # on the maze clock
    cells: int = 0
    searched: int = 0  # cells in which it read a wall for the first time
    crashes: int = 0
    ukmars_score: float | None = None  # None for a run that does not count
    apec_score: float | None = None
    began_at: int = 0  # half steps driven
    ended_at: int = 0


class Stopwatch:
    """`driven` is always the half steps travelled in all. Another thread may read `runs` and `clock_at`."""

    def __init__(self, maze: ContestMaze, motion: Motion, allowance: Allowance) -> None:
        self.start, self.goals = maze.start_cell, set(maze.goal_cells)
        self.motion, self.allowance = motion, allowance
        self.runs: list[Run] = []  # those that are over
        self.run: Run | None = None
        self.clock = 0.0  # when it last came to rest or set off
        self.here = Visit(self.start)
        self._stretch, self._edges = [self.here], list[int]()  # since the last rest; `driven` at each edge crossed
        self._splits = [(0, 0.0)]  # `driven` and the clock, for all stretches before that
        self._facing = 0
        self._touched = self._touched_before_run = False

    @property
    def latest_clock(self) -> float:
        """A quick bound on the maze clock."""
        return self.clock + len(self._stretch) * self.motion.slowest_cell_seconds

    def clock_at(self, driven: int) -> float:
        splits = self._splits
        if driven > splits[-1][0] and len(stretch := self._stretch.copy()) > 1:
            splits = [splits[-1], *self._time(stretch, self._edges)]
        return splits[bisect_right(splits, driven, key=itemgetter(0)) - 1][1]

    def enter(self, cell: Cell, driven: int) -> None:
        """It has crossed into the cell beside its last."""
        if len(self._stretch) > 1 and cell == self._stretch[-2].cell:
            self._rest()
        if len(self._stretch) == 1:
            self._set_off(way_between(self.here.cell, cell), driven)
        if self.run:
            self.run.cells += 1
            self.run.searched += self.here.searched
        self.here = Visit(cell)
        self._stretch.append(self.here)
        self._edges.append(driven)
        if cell == self.start:
            self.finish(driven + 1, "returned")
        elif self.run and cell in self.goals:
            self.finish(driven + 1, "goal")

    def crash(self) -> None:
        self._rest()
        self._touched = True
        if self.run:
            self.run.crashes += 1

    def lift(self, driven: int) -> None:
        """It is put back at the start."""
        self.finish(driven, "reset")
        self.here = Visit(self.start)
        self._stretch, self._facing, self._touched = [self.here], 0, True

    def finish(self, driven: int, outcome: Outcome = "unfinished") -> None:
        """Come to rest, and end the run if there is one."""
        self._rest()
        run, self.run = self.run, None
        if not run:
            return
        if outcome == "goal":
            seconds = self._splits[-2][1] - run.started
            if scores := self.allowance.scores(run.number, run.started, seconds, touched=self._touched_before_run):
                run.ukmars_score, run.apec_score = (round(score, 4) for score in scores)
            run.seconds = round(seconds, 4)
        run.outcome, run.ended_at, run.started = outcome, driven, round(run.started, 4)
        self.runs.append(run)

    def _set_off(self, way: int, driven: int) -> None:
        self.clock += self.motion.pivot_seconds * min((way - self._facing) % 4, (self._facing - way) % 4)
        if self.here.cell == self.start and self.start not in self.goals:
            self.clock += REST_SECONDS * bool(self.runs)
            self.run, self._touched_before_run = Run(len(self.runs) + 1, began_at=driven), self._touched

    def _rest(self) -> None:
        stretch = self._stretch
        if len(stretch) > 1:
            splits = self._time(stretch, self._edges)
            if self.run and stretch[0].cell == self.start:
                self.run.started = splits[0][1]
            self._facing = way_between(stretch[-2].cell, stretch[-1].cell)
            self._splits += splits
            self._stretch, self._edges, self.clock = [self.here], [], splits[-1][1]

    def _time(self, stretch: list[Visit], edges: list[int]) -> list[tuple[int, float]]:
        """The clock at each edge, and at the rest half a step after the last."""
        _, *times = accumulate(time_drive(stretch, self.motion)[1], initial=self.clock)
        return list(zip((*edges, *(edge + 1 for edge in edges[-1:])), times, strict=False))
