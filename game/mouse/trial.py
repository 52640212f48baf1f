"""One mouse in one maze, from the start to a row of results."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal

import msgspec

from game.files import InputError
from game.mazes.contest import MAX_SIDE, Cell, ContestMaze
from game.mouse.mice import mouse_named
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.robot import Robot
from game.mouse.speed_run import Route, plan
from game.mouse.wall_map import WallMap

Status = Literal["solved", "no-path", "gave-up", "failed"]


class Result(msgspec.Struct):
    maze: str
    status: Status
    shortest: int | None = None
    first_goal: int | None = None
    proven: int | None = None
    shortest_run_seconds: float | None = None
    fastest_run_seconds: float | None = None
    score: float | None = None
    fastest_run_cells: int | None = None
    reason: str = ""
    cell_size: float | None = None  # these three are the figures that the runs were timed with
    turn_90: float | None = None
    turn_45: float | None = None


@dataclass(frozen=True)
class Limits:
    max_steps: int | None = None  # cells to drive; None scales with the maze
    idle_seconds: float = 10  # the rest are for programs only
    total_seconds: float = 60
    idle_commands: int = 100_000

    def steps_in(self, maze: ContestMaze) -> int:
        return max(1000, 40 * maze.width * maze.height) if self.max_steps is None else self.max_steps


DEFAULT_LIMITS = Limits()


def check_maze_size(maze: ContestMaze) -> None:
    if max(maze.width, maze.height) > MAX_SIDE:
        raise InputError(f"{maze.width}x{maze.height} cells is past the mouse's limit of {MAX_SIDE}x{MAX_SIDE}")


class Trial:
    """`steps()` runs it, and yields whenever there is something new to see. `status` is None until it ends."""

    known: WallMap

    def __init__(self, maze: ContestMaze, motion: Motion, limits: Limits) -> None:
        check_maze_size(maze)
        self.maze, self.motion, self.limits = maze, motion.in_maze(maze), limits
        self.robot = Robot(maze)
        self.phase = "Searching"
        self.status: Status | None = None
        self.reason = ""
        self.proven: int | None = None  # cells driven when the shortest route became certain
        self.shortest_route: Route | None = None
        self.fastest_route: Route | None = None

    @property
    def target(self) -> tuple[Cell, ...]:
        """Where the flood worth showing spreads from."""
        return self.maze.goal_cells

    def steps(self) -> Generator[None, None, None]:
        raise NotImplementedError

    def stop(self, reason: str = "it was stopped") -> None:
        """Called from another thread, to release `steps()` if it is waiting."""

    def run(self, name: str = "") -> Result:
        for _ in self.steps():
            pass
        return self.result(name)

    def result(self, name: str = "") -> Result:
        assert self.status, "the trial has not ended"
        shortest, fastest = self.shortest_route, self.fastest_route
        return Result(
            name,
            self.status,
            shortest.length if shortest and self.proven is not None else None,
            self.robot.first_goal,
            self.proven,
            round(shortest.seconds, 4) if shortest else None,
            round(fastest.seconds, 4) if fastest else None,
            self.robot.card.score,
            fastest.length if fastest else None,
            self.reason,
            self.motion.cell_size,
            *(round(speed, 4) for speed in self.motion.turn_speeds),
        )

    def _note_proof(self) -> None:
        due = self.proven is None and self.robot.first_goal is not None
        if due and self.known.proven_length(self.maze.start_cell, self.maze.goal_cells) is not None:
            self.proven = self.robot.cells_driven

    def _plan_routes(self) -> None:
        task = self.known, self.maze.start_cell, self.maze.goal_cells, self.motion
        shortest, fastest = plan(*task, shortest=True), plan(*task)
        # A tie, to within rounding, goes to the shorter route.
        tied = shortest and fastest and fastest.seconds > shortest.seconds - 1e-9
        self.shortest_route, self.fastest_route = shortest, shortest if tied else fastest

    def _end(self, status: Status, reason: str = "") -> None:
        self.reason, self.status = reason, status


class BuiltInTrial(Trial):
    """Explore, drive home over known ground, then make the speed run."""

    def __init__(
        self, maze: ContestMaze, mouse: str, motion: Motion = DEFAULT_MOTION, limits: Limits = DEFAULT_LIMITS
    ) -> None:
        super().__init__(maze, motion, limits)
        self.mouse = mouse_named(mouse)(self.robot, (maze.width, maze.height), maze.start_cell, maze.goal_cells)
        self.known = self.mouse.map

    @property
    def target(self) -> tuple[Cell, ...]:
        return self.mouse.target

    def steps(self) -> Generator[None, None, None]:
        mouse, limit = self.mouse, self.limits.steps_in(self.maze)
        for _ in mouse.explore():
            if mouse.seen_goal:
                self.phase = "Proving"
                self._note_proof()
            yield
            if self.robot.cells_driven >= limit and not mouse.knows_enough() and not mouse.is_walled_off():
                return self._end("gave-up", f"still exploring at the limit of {limit:,} steps")
        if mouse.is_walled_off():
            return self._end("no-path", "walls cut the start off from the goal")
        if not mouse.seen_goal:
            return self._end("gave-up", "it is going round in circles")
        self._plan_routes()
        home = plan(self.known, mouse.cell, (mouse.start,), self.motion)
        assert home and self.fastest_route
        self.phase, mouse.target = "Returning", (mouse.start,)
        yield from mouse.drive(home)
        self.phase, mouse.target = "Speed run", mouse.goals
        yield from mouse.drive(self.fastest_route)
        return self._end("solved", "its route is not proven shortest" if self.proven is None else "")
