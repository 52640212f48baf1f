"""One mouse on the screen: its recording, and how things stand at the playhead."""

from bisect import bisect_left
from math import floor
from operator import attrgetter
from typing import NamedTuple

from game.mouse.courses import Course
from game.mouse.recording import Frame, Recording
from game.mouse.setup import Setup
from game.mouse.speed_run import Route
from game.mouse.stopwatch import Run
from game.session.mouse.entrants import Entrant, name_of


class Pose(NamedTuple):
    u: float  # in half steps
    v: float
    heading: float  # in eighths


class Lane:
    def __init__(self, course: Course, entrant: Entrant, setup: Setup, slot: int, *, held: bool = False) -> None:
        """A program that is `held` is not started."""
        self.entrant, self.name, self.slot = entrant, name_of(entrant), slot
        self.trial = setup.trial(course.maze, half_size=course.half_size, watched=True)
        if held:
            self.trial.stop()
        self.recording = Recording(self.trial)
        self.program = self.recording.program
        self.position = 0.0
        self.heard: list[str] = []  # the milestones as they stood a frame ago
        self.picked: Run | None = None  # its way is drawn over the trail
        self._crash_steps: list[int] = []

    @property
    def length(self) -> int:
        return len(self.recording.frames) - 1

    @property
    def step(self) -> int:
        return min(floor(self.position), self.length)

    @property
    def frame(self) -> Frame:
        return self.recording.frames[self.step]

    @property
    def is_over(self) -> bool:
        return self.recording.finished and self.step == self.length

    @property
    def is_proving(self) -> bool:
        return (
            self.frame.phase == "Proving"
            and not self.is_over
            and (self.frame.proven is None or bool(self.frame.doubts))
        )

    @property
    def shows_routes(self) -> bool:
        """Only our own mice drive by these plans, and they would hide a run that is picked."""
        planned = self.trial.fastest_route is not None and not self.program and not self.picked
        return planned and (self.is_over or self.frame.phase in ("Returning", "Speed run"))

    @property
    def is_planned(self) -> bool:
        """The recording's thread plans the best route before the mouse begins."""
        return bool(self.length or self.recording.finished or (self.program and self.program.pid))

    @property
    def best_route(self) -> Route | None:
        return self.trial.best_route if self.is_planned else None

    @property
    def runs(self) -> list[Run]:
        """Those that have ended by now."""
        return self.trial.runs if self.is_over else self.trial.runs[: self.frame.runs]

    @property
    def best_seconds(self) -> float | None:
        return min((run.seconds for run in self.runs if run.seconds is not None), default=None)

    def steps_of(self, run: Run) -> tuple[int, int]:
        """Its first and its last."""
        frames, driven = self.recording.frames, attrgetter("driven")
        first, last = (bisect_left(frames, distance, key=driven) for distance in (run.began_at, run.ended_at))
        return max(0, first - 1), min(last, self.length)

    @property
    def crash_steps(self) -> list[int]:
        frames, steps = self.recording.frames, self._crash_steps
        for count in range(len(steps) + 1, frames[-1].crashes + 1):
            steps.append(bisect_left(frames, count, key=attrgetter("crashes")))
        return steps

    @property
    def milestones(self) -> list[str]:
        """The sounds of what it has achieved so far."""
        frame, ending = self.frame, "victory" if self.trial.status == "solved" else "defeat"
        proven = frame.proven is not None or frame.proven_fastest is not None
        reached = {"bell": frame.first_goal is not None, "progress": proven, ending: self.is_over}
        return [sound for sound, is_reached in reached.items() if is_reached]

    @property
    def pose(self) -> Pose:
        """Between two frames, part of the way through the turn or the move."""
        step = self.step
        now, following = self.recording.frames[step], self.recording.frames[min(step + 1, self.length)]
        share = min(1, self.position - step) * (now.resets == following.resets)
        turn = (following.heading - now.heading + 4) % 8 - 4
        return Pose(
            now.u + (following.u - now.u) * share, now.v + (following.v - now.v) * share, now.heading + turn * share
        )
