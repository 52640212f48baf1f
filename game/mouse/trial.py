"""One mouse in one maze, from the start to a row of results."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

from game.files import InputError
from game.mazes.contest import MAX_SIDE, Cell, ContestMaze
from game.mouse.contest_rules import LARGEST_CONTEST, MAZE_SECONDS, REST_SECONDS, RUNS, Allowance
from game.mouse.mice import Racer, mouse_named
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.robot import Robot
from game.mouse.rows import Result, Status
from game.mouse.speed_run import Route, best_route, plan
from game.mouse.stopwatch import Run
from game.mouse.wall_map import WallMap

_RACERS_SIDE = 64  # it plans again at every wall in its way, which in the largest mazes would take minutes


@dataclass(frozen=True)
class Limits:
    max_steps: int | None = None  # cells to drive; None scales with the maze
    idle_seconds: float = 10  # these three are for programs only
    total_seconds: float = 60
    idle_commands: int = 100_000
    runs: int | None = None  # None is a contest's five, but lets our own mice finish their proofs
    maze_seconds: float | None = None  # None is a contest's ten minutes, and more in a maze larger than any contest's

    def steps_in(self, maze: ContestMaze) -> int:
        return max(1000, 40 * maze.width * maze.height) if self.max_steps is None else self.max_steps

    def clock_in(self, maze: ContestMaze) -> float:
        return self.maze_seconds or MAZE_SECONDS * max(1, maze.width * maze.height / LARGEST_CONTEST)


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
        self.allowance = Allowance(limits.runs or RUNS, limits.clock_in(maze))
        self.robot = Robot(maze, self.motion, self.allowance)
        self.phase = "Searching"
        self.status: Status | None = None
        self.reason = ""
        self.proven: int | None = None  # cells driven when the shortest route became certain
        self.proven_fastest: int | None = None  # the same for the fastest, which only the racer proves
        self.shortest_route: Route | None = None
        self.fastest_route: Route | None = None
        self._cut_short = False  # by a limit, at a moment that was not the mouse's choice

    @property
    def runs(self) -> list[Run]:
        return self.robot.stopwatch.runs

    @property
    def has_arrived(self) -> bool:
        return self.robot.first_goal is not None or any(run.outcome == "goal" for run in self.runs)

    @property
    def doubts(self) -> tuple[int, ...] | None:
        """The tiles of the sides that the racer means to check."""
        return None

    @property
    def best_route(self) -> Route | None:
        return best_route(self.maze, self.motion)

    def clock_at(self, driven: int) -> float:
        """The maze clock after so many half steps."""
        return self.robot.stopwatch.clock_at(driven)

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
        robot, shortest, fastest, possible = self.robot, self.shortest_route, self.fastest_route, self.best_route
        best = min((run for run in self.runs if run.outcome == "goal"), key=lambda run: run.seconds or 0, default=None)
        return Result(
            name,
            self.status,
            shortest=shortest.length if shortest and self.proven is not None else None,
            first_goal=robot.first_goal,
            proven=self.proven,
            shortest_run_seconds=_seconds(shortest),
            fastest_run_seconds=_seconds(fastest),
            score=robot.card.score_on_arrival if self._cut_short else robot.card.score,
            fastest_run_cells=fastest.length if fastest else None,
            reason=self.reason,
            cell_size=self.motion.cell_size,
            turn_90=round(self.motion.turn_speeds[0], 4),
            turn_45=round(self.motion.turn_speeds[1], 4),
            best_run_seconds=best.seconds if best else None,
            best_possible_seconds=_seconds(possible),
            crashes=len(robot.crashes),
            resets=robot.resets,
            search_seconds=best.started if best else None,
            maze_seconds=round(robot.stopwatch.clock, 4),
            ukmars_score=min((run.ukmars_score for run in self.runs if run.ukmars_score is not None), default=None),
            apec_score=min((run.apec_score for run in self.runs if run.apec_score is not None), default=None),
            proven_fastest=self.proven_fastest,
            best_route=possible.notation if possible else "",
            runs=self.runs,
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
        self.robot.stopwatch.finish(self.robot.driven)
        self.reason, self.status = reason, status

    @property
    def _out_of_runs(self) -> str:
        return f"it had made its {self.allowance.runs:,} run{'s' * (self.allowance.runs != 1)}"


def _seconds(route: Route | None) -> float | None:
    return round(route.seconds, 4) if route else None


class BuiltInTrial(Trial):
    """Explore, drive home over known ground, then make the speed run, which the racer repeats."""

    def __init__(
        self, maze: ContestMaze, mouse: str, motion: Motion = DEFAULT_MOTION, limits: Limits = DEFAULT_LIMITS
    ) -> None:
        super().__init__(maze, motion, limits)
        self.mouse = mouse_named(mouse)(
            self.robot, (maze.width, maze.height), maze.start_cell, maze.goal_cells, self.motion
        )
        self.known = self.mouse.map

    @property
    def target(self) -> tuple[Cell, ...]:
        return self.mouse.target

    @property
    def doubts(self) -> tuple[int, ...] | None:
        if not isinstance(self.mouse, Racer):
            return None
        return tuple(self.mouse.doubts().tolist()) if self.phase == "Proving" else ()

    def steps(self) -> Generator[None, None, None]:
        mouse, limit, is_racer = self.mouse, self.limits.steps_in(self.maze), isinstance(self.mouse, Racer)
        if is_racer and self.maze.width * self.maze.height > _RACERS_SIDE**2:
            return self._end("failed", f"the racer takes mazes of up to {_RACERS_SIDE}x{_RACERS_SIDE} cells")
        shortfall = ""
        for _ in mouse.explore():
            if mouse.seen_goal:
                self.phase = "Proving"
                self._note_proof()
                if is_racer and mouse.knows_enough():
                    self.proven_fastest = self.robot.cells_driven
            yield
            if not self._has_runs_left():
                self._plan_routes()
                return self._end("solved", self._out_of_runs)
            if self.robot.cells_driven >= limit and not mouse.knows_enough() and not mouse.is_walled_off():
                self._cut_short = True
                return self._end("gave-up", f"still exploring at the limit of {limit:,} steps")
            if is_racer and mouse.seen_goal and not mouse.knows_enough() and self._must_head_home():
                shortfall = "the maze clock ended its search before the fastest route was proven"
                break
        if mouse.is_walled_off():
            return self._end("no-path", "walls cut the start off from the goal")
        if not mouse.seen_goal:
            return self._end("gave-up", "it is going round in circles")
        self._plan_routes()
        yield from self._speed_runs(repeat=is_racer)
        unproven = "its route is not proven shortest" if self.proven is None and not is_racer else ""
        return self._end("solved", shortfall or unproven)

    def _has_runs_left(self) -> bool:
        return self.limits.runs is None or self.robot.card.arrivals < self.limits.runs

    def _must_head_home(self) -> bool:
        """Whether one more step might leave too little of the clock for a run."""
        mouse, watch, slowest = self.mouse, self.robot.stopwatch, self.motion.slowest_cell_seconds
        last_moment = self.allowance.seconds - REST_SECONDS - 5 * slowest  # for that step, and the rests and pivots
        trips = (mouse.cell, (mouse.start,)), (mouse.start, mouse.goals)
        cells = sum(self.known.distance(*trip, certain=True) or 0 for trip in trips)
        if watch.latest_clock + cells * slowest < last_moment:  # far from it, so there is no need to plan
            return False
        routes = (plan(self.known, *trip, self.motion) for trip in trips)
        return watch.clock_at(self.robot.driven) + sum(route.seconds for route in routes if route) > last_moment

    def _speed_runs(self, *, repeat: bool) -> Iterator[None]:
        mouse, route, watch = self.mouse, self.fastest_route, self.robot.stopwatch
        assert route
        homes: dict[Cell, Route | None] = {}
        while True:
            if mouse.cell not in homes:
                homes[mouse.cell] = plan(self.known, mouse.cell, (mouse.start,), self.motion)
            home = homes[mouse.cell]
            assert home
            if self.phase == "Speed run":  # another, only if it would count
                lap = home.seconds + REST_SECONDS + route.seconds + 3 * self.motion.slowest_cell_seconds
                if (
                    not (repeat and 0 < len(self.runs) < self.allowance.runs)
                    or watch.clock + lap > self.allowance.seconds
                ):
                    return
            self.phase, mouse.target = "Returning", (mouse.start,)
            yield from mouse.drive(home)
            self.phase, mouse.target = "Speed run", mouse.goals
            yield from mouse.drive(route)
