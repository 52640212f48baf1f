"""The body in the true maze: sensors and motors, with the geometry of mms.

A position is in half steps: cell (x, y) has its centre at (2x+1, 2y+1), and one even coordinate means the middle of
an edge. That is also the maze's board of tiles seen from the bottom, so walls and posts block alike.
"""

from typing import Protocol

from game.mazes.contest import Cell, ContestMaze
from game.mouse.scorecard import Scorecard

HEADINGS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # in eighths, clockwise from north


class Body(Protocol):
    """All that a mouse can do to the maze. Angles are eighths of a turn clockwise from its nose."""

    def senses_wall(self, angle: int, reach: int = 1) -> bool: ...
    def turn(self, angle: int) -> None: ...
    def forward(self, half_steps: int) -> bool: ...


class Robot:
    def __init__(self, maze: ContestMaze) -> None:
        self.maze = maze
        self.card = Scorecard()
        self.driven = 0  # half steps really travelled
        self.first_goal: int | None = None  # cells driven when it first stopped in a goal cell
        self.resets = 0
        self._open = maze.board.passable[::-1].tolist()
        self._goals = set(maze.goal_cells)
        self.u, self.v, self.heading = self._start_pose()
        if self.cell in self._goals:
            self.first_goal = 0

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
        reach = max(1, reach)
        return self.clearance(angle, reach) < reach

    def turn(self, angle: int) -> None:
        self.heading = (self.heading + angle) % 8
        self.card.count_turn()
        self._stop()

    def forward(self, half_steps: int) -> bool:
        """False for a crash, after moving as far as it could."""
        free = self.clearance(0, half_steps)
        if not free:
            return False
        self.card.count_move(half_steps, from_start=self.cell == self.maze.start_cell)
        du, dv = HEADINGS[self.heading]
        self.u, self.v, self.driven = self.u + du * free, self.v + dv * free, self.driven + free
        self._stop()
        return free == half_steps

    def reset(self) -> None:
        """Lift the mouse back to the start."""
        self.u, self.v, self.heading = self._start_pose()
        self.resets += 1
        self.card.penalise_reset()

    def _start_pose(self) -> tuple[int, int, int]:
        x, y = self.maze.start_cell
        return 2 * x + 1, 2 * y + 1, 0

    def _stop(self) -> None:
        cell = self.cell
        if cell in self._goals:
            self.card.finish_run()
            if self.first_goal is None:
                self.first_goal = self.cells_driven
        elif cell == self.maze.start_cell:
            self.card.abandon_run()
