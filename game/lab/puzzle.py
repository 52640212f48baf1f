"""A board with a start and a goal: how it may be edited."""

from dataclasses import dataclass, replace

from game.files import InputError
from game.mazes.measures import corners
from game.nav import Board, Point
from game.nav.board import check_board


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

    def painted(self, points: list[Point], passable: bool) -> "Puzzle":
        """With those tiles dug out or walled up."""
        for name, end in ("start", self.start), ("goal", self.goal):
            if end in points and not passable:
                raise InputError(f"A wall cannot cover the {name}. Drag the {name} away first.")
        tiles = self.board.passable.copy()
        for x, y in points:
            tiles[y, x] = passable
        return replace(self, board=Board(tiles))

    def cleared(self) -> "Puzzle":
        """With no walls inside its border."""
        tiles = self.board.passable.copy()
        tiles[1:-1, 1:-1] = True
        return replace(self, board=Board(tiles))
