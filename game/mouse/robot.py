"""The body in the true maze: sensors and motors, with the geometry of mms.

A position is in half steps: cell (x, y) has its centre at (2x+1, 2y+1), and one even coordinate means the middle of
an edge. That is also the maze's board of tiles seen from the bottom, so walls and posts block alike.
"""

from typing import NamedTuple, Protocol

from game.mazes.contest import Cell, ContestMaze
from game.mouse.contest_rules import CONTEST, Allowance
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.scorecard import Scorecard
from game.mouse.stopwatch import Stopwatch

HEADINGS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # in eighths, clockwise from north


class Body(Protocol):
    """All that a mouse can do to the maze. Angles are eighths of a turn clockwise from its nose."""

    def senses_wall(self, angle: int, reach: int = 1) -> bool: ...
    def turn(self, angle: int) -> None: ...
    def forward(self, half_steps: int) -> bool: ...


class Crash(NamedTuple):
    """Where the mouse stood, and the way that it could not go."""

    u: int
    v: int
    heading: int


class Robot:
    def __init__(self, maze: ContestMaze, motion: Motion = DEFAULT_MOTION, allowance: Allowance = CONTEST) -> None:
        self.card = Scorecard()
        self.driven = 0  # half steps really travelled
        self.resets = 0
        self.crashes: list[Crash] = []
        self.heading = 0
        self._open = maze.board.passable[::-1].tolist()
        self._timing = motion, allowance
        self.place_in(maze)

    def place_in(self, maze: ContestMaze) -> None:
        """Before it has moved, take a start and a goal among the same walls."""
        self.maze, self._goals = maze, set(maze.goal_cells)
        self.u, self.v, _ = self._start_pose()
        self.stopwatch = Stopwatch(maze, *self._timing)
        self.first_goal = 0 if self.cell in self._goals else None  # cells driven when it first stopped in the goal

    @property
    def cell(self) -> Cell:
        """An edge belongs to the cell on its north or east."""
        return self.u // 2, self.v // 2

    @property
    def cells_driven(self) -> int:
        return (self.driven + 1) // 2

    def clearance(self, angle: int, reach: int) -> int:
        """How many of the next `reach` half steps that way are free."""
        du, dv = HEADINGS[(self.heading + angle) % 8]
        free = 0
        while free < reach and self._open[self.v + dv * (free + 1)][self.u + du * (free + 1)]:
            free += 1
        return free

    def senses_wall(self, angle: int, reach: int = 1) -> bool:
        """Our own mice ask only about what they do not know."""
        self.stopwatch.here.searched, reach = True, max(1, reach)
        return self.clearance(angle, reach) < reach

    def turn(self, angle: int) -> None:
        self.heading = (self.heading + angle) % 8
        self.card.count_turn()
        self._stop()

    def forward(self, half_steps: int) -> bool:
        """False for a crash, after moving as far as it could."""
        free = self.clearance(0, half_steps)
        if free:
            self.card.count_move(half_steps, from_start=self.cell == self.maze.start_cell)
            self._roll(free)
            self._stop()
        if free and free == half_steps:
            return True
        self.crashes.append(Crash(self.u, self.v, self.heading))
        self.stopwatch.crash()
        return False

    def _roll(self, half_steps: int) -> None:
        (du, dv), watch = HEADINGS[self.heading], self.stopwatch
        for _ in range(half_steps):
            cell = (2 * self.u + du) // 4, (2 * self.v + dv) // 4  # a half step lies wholly in one cell
            if cell != watch.here.cell:
                watch.enter(cell, self.driven)
            if du and dv:
                watch.here.cut = True
            self.u, self.v, self.driven = self.u + du, self.v + dv, self.driven + 1

    def reset(self) -> None:
        """Lift the mouse back to the start."""
        self.u, self.v, self.heading = self._start_pose()
        self.resets += 1
        self.card.penalise_reset()
        self.stopwatch.lift(self.driven)

    def _start_pose(self) -> tuple[int, int, int]:
        x, y = self.maze.start_cell
        return 2 * x + 1, 2 * y + 1, 0

    def _stop(self) -> None:
        cell = self.cell
        if cell in self._goals:
            self.card.finish_run()
            if self.stopwatch.run:  # on the goal's very edge, which mms counts
                self.stopwatch.enter(cell, self.driven)
            if self.first_goal is None:
                self.first_goal = self.cells_driven
        elif cell == self.maze.start_cell:
            self.card.abandon_run()
