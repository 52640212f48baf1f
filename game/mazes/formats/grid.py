"""What every maze file comes to: a board, and whatever else the file says about it."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from game.nav import Board, Point, distance_field

Style = Literal["tiles", "thin walls", "picture", "movingai", "scenario"]


@dataclass(frozen=True)
class Grid:
    """A board from a file, with the start and goal tiles that the file names, if any."""

    board: Board
    start: Point | None = None
    goals: tuple[Point, ...] = ()
    water: Board | None = None  # a Moving AI map's, which is wall on `board`: no step leads from one to the other
    style: Style = field(default="tiles", compare=False)
    reading: str = field(default="", compare=False)  # how a file was understood, if there was any choice

    def nearest_goal(self) -> Point:
        """Of a grid with a start and a goal or more."""
        if self.start is None or len(self.goals) == 1:
            return self.goals[0]
        steps = distance_field(self.board, [self.start]).view(np.uint32)  # so that no route, -1, is the farthest
        return min(self.goals, key=lambda goal: steps[goal[::-1]])

    def is_water(self, point: Point) -> bool:
        return self.water is not None and self.water.contains(point) and bool(self.water.passable[point[::-1]])

    def board_from(self, point: Point) -> Board:
        """What can be crossed by whoever starts there."""
        return self.water if self.water and self.is_water(point) else self.board

    def is_parted(self, start: Point, goal: Point) -> bool:
        """Whether one is on land and the other on water."""
        dry = goal if self.is_water(start) else start
        on_land = self.board.contains(dry) and bool(self.board.passable[dry[::-1]])
        return on_land and self.is_water(start) != self.is_water(goal)
