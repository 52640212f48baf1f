"""A board with a start and a goal: where one comes from, and how it may be edited."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from game.content.files.boards import open_grid
from game.files import Document, InputError, blaming
from game.mazes.formats.movingai import read_scenario
from game.mazes.measures import corners
from game.nav import Board, Point, distance_field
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


def open_puzzle(path: Path, start: Point | None = None, goal: Point | None = None) -> Puzzle:
    """An end that is not given is the file's own, or else the first or last open tile."""
    grid = open_grid(path)
    with blaming(path):
        first, last = corners(grid.board)
        start = start or grid.start or first
        return Puzzle(grid.board, start, goal or _nearest(grid.board, start, grid.goals or (last,)))


def open_puzzles(path: Path) -> list[Puzzle]:
    """The rows of a scenario whose ends are on open ground, shortest first; for any other file, its one puzzle."""
    problems = sorted(read_scenario(Document.read(path)) or (), key=lambda problem: problem.listed)
    return [
        Puzzle(board, start, goal)
        for _, board, start, goal, *_ in problems
        if all(board.contains(end) and board.cells[board.tile(end)] for end in (start, goal))
    ] or [open_puzzle(path)]


def _nearest(board: Board, start: Point, goals: tuple[Point, ...]) -> Point:
    if len(goals) == 1:
        return goals[0]
    steps = distance_field(board, [start]).view(np.uint32)  # so that no route, -1, is the farthest of all
    return min(goals, key=lambda goal: steps[goal[1], goal[0]])
