"""The built-in mice. Each knows the maze's size, its start and the goal, and learns the rest through its body."""

from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar

from game.files import InputError, unknown
from game.mazes.contest import Cell, neighbour
from game.mouse.robot import HEADINGS, Body
from game.mouse.scouting import Scout
from game.mouse.speed_run import Route
from game.mouse.wall_map import WallMap

LEFT, AHEAD, RIGHT, BACK = 3, 0, 1, 2  # added to a direction, modulo 4


class Mouse:
    """Senses, chooses a direction, turns and moves one cell. Its generators yield after each thing that it does."""

    summary: ClassVar[str]

    def __init__(self, body: Body, size: tuple[int, int], start: Cell, goals: tuple[Cell, ...]) -> None:
        self.body, self.start, self.goals = body, start, goals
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
                yield from self._turn(2 * (direction - self.direction))
                self.direction = direction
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
            yield from self._turn(wanted - heading)
            heading = wanted
            self.body.forward(half_steps)
            yield
        self.cell, self.direction = route.cells[-1], heading // 2

    def _sense(self) -> None:
        for side in LEFT, AHEAD, RIGHT:
            direction = (self.direction + side) % 4
            if not self.map.is_checked(self.cell, direction):
                self.map.record(self.cell, direction, self.body.senses_wall(2 * side))

    def _turn(self, eighths: int) -> Iterator[None]:
        """The short way round, and at most a right angle at a time, as mms counts turns."""
        eighths = (eighths + 3) % 8 - 3
        while eighths:
            part = max(-2, min(2, eighths))
            self.body.turn(part)
            eighths -= part
            yield


class Smart(Mouse):
    summary = "Finds the goal, then checks only the walls that could still shorten its route."

    def __init__(self, body: Body, size: tuple[int, int], start: Cell, goals: tuple[Cell, ...]) -> None:
        super().__init__(body, size, start, goals)
        self._scout = Scout(self.map, start, goals)

    def choose(self) -> int:
        return self._scout.direction(self.cell, self.direction, seen_goal=self.seen_goal)


class Plain(Mouse):
    summary = "The textbook flood fill: to the goal and back, until its route is proven."

    def choose(self) -> int:
        if self.cell in self.target:
            self.target = self.goals if self.cell == self.start else (self.start,)
        return self.map.downhill(self.cell, self.target)[0]


class Follower(Mouse):
    summary = "Keeps its left hand on the wall. Contest mazes are built to defeat it."

    def __init__(self, body: Body, size: tuple[int, int], start: Cell, goals: tuple[Cell, ...]) -> None:
        super().__init__(body, size, start, goals)
        self._been: set[tuple[Cell, int]] = set()

    def knows_enough(self) -> bool:
        return self.seen_goal

    def choose(self) -> int | None:
        if (self.cell, self.direction) in self._been:
            return None
        self._been.add((self.cell, self.direction))
        ways = ((self.direction + side) % 4 for side in (LEFT, AHEAD, RIGHT, BACK))
        return next(way for way in ways if not self.map.has_wall(self.cell, way))


MICE: dict[str, type[Mouse]] = {"smart": Smart, "plain": Plain, "follower": Follower}
DEFAULT_MOUSE = "smart"


def mouse_named(name: str) -> type[Mouse]:
    if name.lower() not in MICE:
        raise InputError(unknown("mouse", name, MICE))
    return MICE[name.lower()]
