"""Everything that a user chooses about a trial, but the maze."""

from collections.abc import Iterator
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
    name: str = ""  # of a saved mouse

    def __post_init__(self) -> None:
        if isinstance(self.mouse, str):
            mouse_named(self.mouse)

    @property
    def title(self) -> str:
        folder = isinstance(self.mouse, Program) and self.mouse.directory
        return self.name or (f"{self.mouse} in {folder}" if folder else str(self.mouse))

    def conditions(self) -> Iterator[str]:
        """The words of a command line for all that bears on a result, but the mouse and the maze."""
        motion, limits, faults = self.motion, self.limits, self.faults
        figures = "cell_size", "acceleration", "top_speed", "turn_90", "turn_45", "search_speed"
        options = (
            *(
                (name, getattr(motion, name))
                for name in figures
                if getattr(motion, name) != getattr(DEFAULT_MOTION, name)
            ),
            *(("turn", f"{name}={speed}") for name, speed in motion.turns),
            ("max_steps", limits.max_steps),
            ("runs", limits.runs),
            ("maze_time", limits.maze_seconds),
            ("sensor_errors", faults.sensor_errors or None),
            ("seed", faults.seed if faults.sensor_errors else None),
            ("reset_at", faults.reset_words or None),
        )
        for name, value in options:
            if value is not None:
                yield from (f"--{name.replace('_', '-')}", str(value).removesuffix(".0"))
        yield from ["--no-diagonals"] * (not motion.diagonals)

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
