"""What the pointer and the keys do to a drawing."""

from dataclasses import replace
from math import ceil, floor
from typing import Literal

from pygame import Vector2

from game.mazes.contest import Cell
from game.mazes.contest_rules import Place, place_of
from game.session.mouse import edits
from game.session.mouse.sketch import Sketch

Tool = Literal["Walls", "Start", "Goal"]

_REACH = 0.22  # cells from a side's middle. A stroke along a line of posts then misses the sides that cross it


class Pen:
    """Positions count cells from the bottom-left post."""

    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.tool: Tool = "Walls"
        self._last: Vector2 | None = None  # where the stroke under way has got to
        self._first = Vector2()
        self._adding: bool | None = None  # the first thing that a stroke touches decides

    @property
    def is_down(self) -> bool:
        return self._last is not None

    def cell_at(self, position: Vector2) -> Cell | None:
        x, y, maze = floor(position.x), floor(position.y), self.sketch.maze
        return (x, y) if 0 <= x < maze.width and 0 <= y < maze.height else None

    def side_at(self, position: Vector2, reach: float = 0.5) -> Place | None:
        """The nearest side that can be changed, if its middle is within reach both ways."""
        cell = floor(position.x), floor(position.y)
        side = min((place_of(cell, way) for way in range(4)), key=lambda side: (position * 2).distance_to(side))
        near = max(abs(side[axis] / 2 - position[axis]) for axis in (0, 1)) <= reach
        return side if near and edits.is_inner_side(self.sketch.maze, side) else None

    def press(self, position: Vector2) -> None:
        self._first, self._last, self._adding = position, position, None
        self._touch(position)

    def move(self, position: Vector2) -> None:
        if self._last is None:
            return
        start, self._last = self._last, position
        parts = ceil(start.distance_to(position) * 8)
        for part in range(1, parts + 1):
            self._touch(start.lerp(position, part / parts))

    def lift(self, *, clicked_at: Vector2 | None = None) -> None:
        """A click that touched no wall means the nearest one."""
        if self.is_down and clicked_at and self._adding is None and (side := self.side_at(clicked_at)):
            self.toggle(side)
        self._last = None
        self.sketch.commit()

    def toggle(self, side: Place) -> None:
        maze = self.sketch.maze
        self.sketch.commit(edits.with_wall(maze, side, not edits.has_wall(maze, side)))

    def _touch(self, position: Vector2) -> None:
        sketch, maze, cell = self.sketch, self.sketch.maze, self.cell_at(position)
        if self.tool == "Walls" and (side := self.side_at(position, _REACH)):
            if self._adding is None:  # a stroke across a side carves, even if it sets out along an open passage
                way, across = position - self._first, side[0] % 2
                self._adding = abs(way[across]) <= abs(way[1 - across]) and not edits.has_wall(maze, side)
            sketch.maze = edits.with_wall(maze, side, self._adding)
        elif self.tool == "Goal" and cell:
            self._adding = cell not in maze.goal_cells if self._adding is None else self._adding
            sketch.maze = edits.with_goal(maze, cell, self._adding)
        elif self.tool == "Start" and cell:
            self._adding, sketch.maze = True, replace(maze, start_cell=cell)
