"""A board with a start and a goal: how it may be edited."""

from dataclasses import dataclass, replace

import numpy as np

from game.files import InputError
from game.kernels import Ints
from game.mazes.measures import corners
from game.nav import Board, Point
from game.nav.board import check_board

WALL, FLOOR = 0, 1  # as costs


@dataclass(frozen=True)
class Puzzle:
    board: Board
    start: Point
    goal: Point

    def __post_init__(self) -> None:
        check_board(self.board)
        for end in "start", "goal":  # kept as Python's own numbers, whatever they came as
            object.__setattr__(self, end, self.board.point(self.board.open_tile(getattr(self, end))))

    @classmethod
    def across(cls, board: Board) -> "Puzzle":
        """From the first open tile to the last: corner to corner, in a maze."""
        return cls(board, *corners(board))

    def cost_at(self, point: Point) -> int:
        """Of a step onto that tile; WALL for a wall."""
        board = self.board
        return int((board.passable if board.costs is None else board.costs)[point[1], point[0]])

    def painted(self, points: list[Point], cost: int) -> "Puzzle":
        """With those tiles made WALL, or ground of that cost."""
        for name, end in ("start", self.start), ("goal", self.goal):
            if end in points and cost == WALL:
                raise InputError(f"A wall cannot cover the {name}. Drag the {name} away first.")
        costs = self._costs()
        for x, y in points:
            costs[y, x] = cost
        return self._on(costs)

    def cleared(self) -> "Puzzle":
        """With plain floor inside its border."""
        costs = self._costs()
        costs[1:-1, 1:-1] = FLOOR
        return self._on(costs)

    def _costs(self) -> Ints:
        return (self.board.passable if self.board.costs is None else self.board.costs).astype(np.int32)

    def _on(self, costs: Ints) -> "Puzzle":
        return replace(self, board=Board(costs != WALL, costs if costs.max() > FLOOR else None))
