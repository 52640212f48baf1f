"""The puzzles in a file: its board, between the ends that the user or the file names."""

from pathlib import Path

from game.content.files.boards import Source, open_source
from game.files import Document, InputError, blaming
from game.lab.lessons import lesson_in
from game.lab.puzzle import Puzzle
from game.mazes.formats import Grid
from game.mazes.measures import corners
from game.nav import Point


class ShoreError(InputError):
    """One end is on land and the other on water, so there is no route, and no one board that holds both."""


def open_maze(path: Path, wall: str | None = None) -> Source:
    """Any file that holds a board, as a lesson does too."""
    if lesson := lesson_in(path):
        return Source(Document.read(path), Grid(lesson.puzzle.board, lesson.puzzle.start, (lesson.puzzle.goal,)))
    return open_source(path, wall)


def puzzle_in(source: Source, start: Point | None = None, goal: Point | None = None) -> Puzzle:
    """An end that is not given is the file's own, or else the first or last open tile."""
    grid = source.grid
    with blaming(source.document.path):
        start = start or grid.start or corners(grid.board_from(goal) if goal else grid.board)[0]
        board = grid.board_from(start)
        board.open_tile(start)
        goal = goal or Grid(board, start, grid.goals or corners(board)[1:]).nearest_goal()
    if grid.is_parted(start, goal):
        raise ShoreError("there is no path, because no step leads between land and water", source.document.path)
    with blaming(source.document.path):
        return Puzzle(board, start, goal)


def puzzles_in(source: Source) -> list[Puzzle]:
    """The rows of a scenario whose ends are on open ground, shortest first; for any other file, its one puzzle."""
    return [
        Puzzle(row.board, row.start, row.goal)
        for row in sorted(source.scenario or (), key=lambda row: row.listed)
        if all(row.board.contains(end) and row.board.passable[end[::-1]] for end in (row.start, row.goal))
    ] or [puzzle_in(source)]
