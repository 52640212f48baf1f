"""One mouse on the screen: its recording, and how things stand at the playhead."""

from math import floor
from typing import NamedTuple

from game.mouse.courses import Course
from game.mouse.recording import Frame, Recording
from game.mouse.setup import Setup


class Pose(NamedTuple):
    u: float  # in half steps
    v: float
    heading: float  # in eighths


class Lane:
    def __init__(self, course: Course, setup: Setup, slot: int) -> None:
        self.setup, self.slot = setup, slot
        self.recording = Recording(setup.trial(course.maze, half_size=course.half_size, watched=True))
        self.trial, self.program = self.recording.trial, self.recording.program
        self.position = 0.0
        self.log_scroll = 0  # lines back from the newest
        self.heard: list[str] = []  # the milestones as they stood a frame ago

    @property
    def name(self) -> str:
        return self.setup.mouse.capitalize() if isinstance(self.setup.mouse, str) else "Program"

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
        return self.frame.phase == "Proving" and self.frame.proven is None and not self.is_over

    @property
    def shows_routes(self) -> bool:
        return self.trial.fastest_route is not None and (self.is_over or self.frame.phase in ("Returning", "Speed run"))

    @property
    def milestones(self) -> list[str]:
        """The sounds of what it has achieved so far."""
        frame, ending = self.frame, "victory" if self.trial.status == "solved" else "defeat"
        reached = {"bell": frame.first_goal is not None, "progress": frame.proven is not None, ending: self.is_over}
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
