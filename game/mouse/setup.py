"""Everything that a user chooses about a trial, but the maze."""

from dataclasses import dataclass

from game.mazes.contest import ContestMaze
from game.mouse.faults import NO_FAULTS, Faults
from game.mouse.mice import DEFAULT_MOUSE, mouse_named
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.program import Program
from game.mouse.program_trial import ProgramTrial
from game.mouse.trial import DEFAULT_LIMITS, BuiltInTrial, Limits, Trial


@dataclass(frozen=True)
class Setup:
    mouse: str | Program = DEFAULT_MOUSE
    motion: Motion = DEFAULT_MOTION
    limits: Limits = DEFAULT_LIMITS
    marked_goal: bool = False  # a program is scored on the file's start and goal, not those of mms
    faults: Faults = NO_FAULTS  # for a program

    def __post_init__(self) -> None:
        if isinstance(self.mouse, str):
            mouse_named(self.mouse)

    def trial(
        self, maze: ContestMaze, *, half_size: bool = False, watched: bool = False, traced: bool = False
    ) -> Trial:
        motion = self.motion.in_maze(maze, half_size=half_size)
        if isinstance(self.mouse, str):
            return BuiltInTrial(maze, self.mouse, motion, self.limits)
        return ProgramTrial(
            maze,
            self.mouse,
            motion,
            self.limits,
            self.faults,
            marked_goal=self.marked_goal,
            watched=watched,
            traced=traced,
        )
