"""A race on one clock. Expanding a tile takes one tick, and a step takes `pace` ticks for each unit that it costs."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

from game.lab.puzzle import WALL, Puzzle
from game.lab.runs import Run
from game.nav import Point

USUAL_PACE = 4
PLACES = "1st", "2nd", "3rd", "4th"


class Walk:
    """One racer's way over the board. Step N leaves `points[N]` at `left[N]`, and ends at `arrived[N]`."""

    def __init__(self, puzzle: Puzzle, pace: int, run: Run | None = None) -> None:
        """With no `run` it is walked by hand, a `step` at a time."""
        self.puzzle, self.pace, self.run = puzzle, pace, run
        self.thinking = run.expanded if run else 0
        self.points: list[Sequence[int]] = [puzzle.start]
        self.left: list[float] = []
        self.arrived: list[float] = []
        if run and run.path is not None:
            path, board = run.path, puzzle.board
            tolls = 1 if board.costs is None else board.costs[path[1:, 1], path[1:, 0]]
            times = self.thinking + pace * np.cumsum(np.hypot(*np.diff(path, axis=0).T) * tolls)
            self.points, self.arrived = path.tolist(), times.tolist()
            self.left = [self.thinking, *self.arrived][:-1]

    @property
    def end(self) -> Point:
        return self.points[-1][0], self.points[-1][1]

    @property
    def last_tick(self) -> float:
        return self.arrived[-1] if self.arrived else self.thinking

    @property
    def finish(self) -> int | None:
        """The tick on which it is at the goal, if it gets there."""
        has_route = self.run is None or self.run.path is not None
        return math.ceil(self.last_tick - 1e-6) if has_route and self.end == self.puzzle.goal else None

    def steps_by(self, tick: float) -> int:
        return bisect_right(self.arrived, tick + 1e-6)

    def progress(self, tick: float) -> float:
        """Steps taken, with the share of one that is under way."""
        done = self.steps_by(tick)
        if done == len(self.arrived):
            return done
        return done + max(0.0, (tick - self.left[done]) / (self.arrived[done] - self.left[done]))

    def cost_by(self, tick: float) -> float:
        done = self.steps_by(tick)
        if self.run:
            return (self.arrived[done - 1] - self.thinking) / self.pace if done else 0
        return round((sum(self.arrived[:done]) - sum(self.left[:done])) / self.pace)

    def step(self, way: Point, tick: float) -> bool:
        """After any steps that are still to be finished. False at a wall, or once at the goal."""
        to = self.end[0] + way[0], self.end[1] + way[1]
        if self.finish is not None or not self.puzzle.board.contains(to) or self.puzzle.cost_at(to) == WALL:
            return False
        self.left.append(max(tick, self.last_tick))
        self.arrived.append(self.left[-1] + self.pace * self.puzzle.cost_at(to))
        self.points.append(to)
        return True

    def forget_after(self, tick: float) -> None:
        """Drop the steps that have not begun by then."""
        begun = bisect_left(self.left, tick)
        del self.left[begun:], self.arrived[begun:], self.points[begun + 1 :]


def place_of(walk: Walk, everyone: Sequence[Walk], tick: float) -> int | None:
    """From 1, once it has arrived. Those that arrive on one tick share a place."""
    if walk.finish is None or tick < walk.finish:
        return None
    return 1 + sum(other.finish is not None and other.finish < walk.finish for other in everyone)
