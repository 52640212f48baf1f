"""A trial that runs on its own thread and keeps every step, so that a viewer can pause, rewind and scrub."""

import threading
from contextlib import closing
from typing import NamedTuple

from game.mazes.contest import Cell
from game.mouse.program_trial import ProgramTrial
from game.mouse.scorecard import Tally
from game.mouse.trial import Trial
from game.mouse.wall_map import WallMap

MAX_FRAMES, MAX_MARKS = 200_000, 500_000  # of a program; the built-in mice always finish


class Frame(NamedTuple):
    u: int  # in half steps
    v: int
    heading: int
    driven: int
    resets: int
    readings: int  # how many of the map's readings had been made
    phase: str
    target: tuple[Cell, ...]
    total: Tally
    best: Tally | None
    score: float
    first_goal: int | None
    proven: int | None
    proven_fastest: int | None
    runs: int  # how many of the trial's were over
    crashes: int
    doubts: tuple[int, ...] | None


class Recording:
    """A frame is one turn, or up to one cell of a move.

    A program runs only as far as `allow` lets it, so that its Reset button acts at the step on show.
    """

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.program = trial if isinstance(trial, ProgramTrial) else None
        self.frames = [self._frame()]
        self.finished = False
        self._error: Exception | None = None
        self._allowed = 1
        self._closed = False
        self._wake = threading.Condition()
        self._replayed = WallMap(trial.maze.width, trial.maze.height)
        self._thread = threading.Thread(target=self._record, daemon=True)
        self._thread.start()

    def allow(self, step: int) -> None:
        """Let a program run until it has made this step."""
        if self._error:
            raise self._error
        with self._wake:
            self._allowed = step
            self._wake.notify()

    def map_at(self, step: int) -> WallMap:
        """What was known at a step. The same object is reused by the next call."""
        self._replayed = self.trial.known.as_it_was(self._readings_at(step), self._replayed)
        return self._replayed

    def _readings_at(self, step: int) -> int:
        if not self.program:
            return self.frames[step].readings
        # A program senses after a move is answered, so what it saw from here is counted in the frame that follows.
        return self.frames[step + 1].readings if step + 1 < len(self.frames) else len(self.trial.known.readings)

    def close(self) -> None:
        with self._wake:
            self._closed = True
            self._wake.notify()
        self.trial.stop()
        self._thread.join(5)

    def _record(self) -> None:
        try:
            with closing(self.trial.steps()) as steps:
                self.trial.best_route  # noqa: B018 - planned here, so that the window's thread need not
                for _ in steps:
                    self._add_frames()
                    with self._wake:
                        self._wake.wait_for(
                            lambda: self._closed or not self.program or len(self.frames) <= self._allowed
                        )
                    if self._closed:
                        return
                    if self.program and (len(self.frames) > MAX_FRAMES or self.program.marks.kept > MAX_MARKS):
                        self.program.stop("it has moved or drawn more than the window can keep")
            self.finished = True
        except Exception as error:
            self._error = error

    def _add_frames(self) -> None:
        last, frame = self.frames[-1], self._frame()
        if not last.driven:  # by asking, a program may have changed its start and goal
            x, y = self.trial.maze.start_cell
            if last[:2] != (2 * x + 1, 2 * y + 1) or last.target != frame.target:
                self.frames[:] = [old._replace(u=2 * x + 1, v=2 * y + 1, target=frame.target) for old in self.frames]
                last = self.frames[-1]
        moved = frame.driven - last.driven
        for part in range(2, moved, 2):
            u, v = last.u + (frame.u - last.u) * part // moved, last.v + (frame.v - last.v) * part // moved
            self.frames.append(
                last._replace(u=u, v=v, driven=last.driven + part, phase=frame.phase, target=frame.target)
            )
        self.frames.append(frame)
        if self.program:
            self.program.reach_step(len(self.frames) - 1)

    def _frame(self) -> Frame:
        trial, robot, card = self.trial, self.trial.robot, self.trial.robot.card
        pose = robot.u, robot.v, robot.heading, robot.driven, robot.resets
        progress = len(trial.known.readings), trial.phase, trial.target
        proofs = robot.first_goal, trial.proven, trial.proven_fastest
        counts = len(trial.runs), len(robot.crashes)
        return Frame(*pose, *progress, card.total, card.best, card.score, *proofs, *counts, trial.doubts)
