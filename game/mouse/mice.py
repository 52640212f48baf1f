"""The built-in mice. Each knows the maze's size, its start and the goal, and learns the rest through its body."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

from game.files import InputError, unknown
from game.kernels import Ints
from game.mazes.contest import Cell, neighbour
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.robot import HEADINGS, Body
from game.mouse.scouting import Scout, sides_in_doubt
from game.mouse.speed_run import Route, plan, sides_along
from game.mouse.wall_map import WallMap

LEFT, AHEAD, RIGHT, BACK = 3, 0, 1, 2  # added to a direction, modulo 4


class Mouse:
    """Senses, chooses a direction, turns and moves one cell. Its generators yield after each thing that it does."""

    summary: ClassVar[str]

    def __init__(
        self, body: Body, size: tuple[int, int], start: Cell, goals: tuple[Cell, ...], motion: Motion = DEFAULT_MOTION
    ) -> None:
        self.body, self.start, self.goals, self.motion = body, start, goals, motion
        self.map = WallMap(*size)
        self.cell, self.direction = start, 0
        self.target = goals  # where its flood spreads from
        self.seen_goal = start in goals

    def choose(self) -> int | None:
        """The direction to go next, or None to give up."""
        raise NotImplementedError

    def knows_enough(self) -> bool:
        return self.seen_goal and self.map.proven_length(self.start, self.goals) is not None

    def is_walled_off(self) -> bool:
        return self.map.distance(self.start, self.goals) is None

    def explore(self) -> Iterator[None]:
        self._sense()
        yield
        while not self.knows_enough() and not self.is_walled_off():
            direction = self.choose()
            if direction is None:
                return
            unseen = not self.map.is_checked(self.cell, direction)  # only ever what lay behind it at the start
            if direction != self.direction:
                for angle in self._turn(2 * (direction - self.direction)):
                    self.direction = (self.direction + angle // 2) % 4
                    yield
            if not unseen:
                self.body.forward(2)
                self.cell = neighbour(self.cell, direction)
                self.seen_goal |= self.cell in self.goals
            self._sense()
            yield

    def drive(self, route: Route) -> Iterator[None]:
        """Follow a planned route, with no sensing."""
        heading = 2 * self.direction
        for (u, v), (next_u, next_v) in pairwise(route.waypoints):
            half_steps = max(abs(next_u - u), abs(next_v - v))
            wanted = HEADINGS.index(((next_u - u) // half_steps, (next_v - v) // half_steps))
            for _ in self._turn(wanted - heading):
                yield
            heading = wanted
            self.body.forward(half_steps)
            yield
        self.cell, self.direction = route.cells[-1], heading // 2

    def _sense(self) -> None:
        for side in LEFT, AHEAD, RIGHT:
            direction = (self.direction + side) % 4
            if not self.map.is_checked(self.cell, direction):
                self.map.record(self.cell, direction, self.body.senses_wall(2 * side))

    def _turn(self, eighths: int) -> Iterator[int]:
        """The short way round, and at most a right angle at a time, as mms counts turns."""
        eighths = (eighths + 3) % 8 - 3
        while eighths:
            part = max(-2, min(2, eighths))
            self.body.turn(part)
            eighths -= part
            yield part


class Smart(Mouse):
    summary = "Finds the goal, then checks only the walls that could still shorten its route."

    @cached_property
    def _scout(self) -> Scout:
        return Scout(self.map, self.goals, self.doubts)

    def doubts(self) -> Ints:
        return sides_in_doubt(self.map, self.start, self.goals)

    def choose(self) -> int:
        return self._scout.direction(self.cell, self.direction, seen_goal=self.seen_goal)


class Racer(Smart):
    summary = "Explores for time: proves the fastest route, then spends the contest's runs and clock on it."

    _hope: Ints | None = None  # the sides along the fastest route that no known wall blocks

    def doubts(self) -> Ints:
        if self._hope is None or not self.map.hopeful[self._hope].all():  # a wall elsewhere makes no other route faster
            route = plan(self.map, self.start, self.goals, self.motion, certain=False)
            assert route, "it has driven one"
            self._hope = sides_along(route, self.map)
        unchecked: Ints = self._hope[self.map.certain[self._hope] == 0]
        return unchecked

    def knows_enough(self) -> bool:
        return self.seen_goal and not len(self.doubts())


class Plain(Mouse):
    summary = "The textbook flood fill: to the goal and back, until its route is proven."

    def choose(self) -> int:
        if self.cell in self.target:
            self.target = self.goals if self.cell == self.start else (self.start,)
        return self.map.downhill(self.cell, self.target)[0]


class Follower(Mouse):
    summary = "Keeps its left hand on the wall. Contest mazes are built to defeat it."

    @cached_property
    def _been(self) -> set[tuple[Cell, int]]:
        return set()

    def knows_enough(self) -> bool:
        return self.seen_goal

    def choose(self) -> int | None:
        if (self.cell, self.direction) in self._been:
            return None
        self._been.add((self.cell, self.direction))
        ways = ((self.direction + side) % 4 for side in (LEFT, AHEAD, RIGHT, BACK))
        return next(way for way in ways if not self.map.has_wall(self.cell, way))


MICE: dict[str, type[Mouse]] = {"smart": Smart, "racer": Racer, "plain": Plain, "follower": Follower}
DEFAULT_MOUSE = "smart"


def mouse_named(name: str) -> type[Mouse]:
    if name.lower() not in MICE:
        raise InputError(unknown("mouse", name, MICE))
    return MICE[name.lower()]
