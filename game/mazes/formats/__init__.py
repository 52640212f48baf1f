"""Maze file formats, recognised by content."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.files import Document, InputError, unknown
from game.mazes.formats import contest, movingai
from game.mazes.formats.tiles import draw_tiles
from game.nav import Board, Point


@dataclass(frozen=True)
class Grid:
    """A board from a file, with the start and goal tiles that the file names, if any."""

    board: Board
    start: Point | None = None
    goals: tuple[Point, ...] = ()


def _read_map(document: Document) -> Grid | None:
    board = movingai.read_map(document)
    return Grid(board) if board else None


def _read_scenario(document: Document) -> Grid | None:
    problems = movingai.read_scenario(document)
    return Grid(problems[0].board, problems[0].start, (problems[0].goal,)) if problems else None


def _read_contest(document: Document) -> Grid | None:
    maze = contest.read_maze(document)
    return Grid(maze.board, maze.start, maze.goals) if maze else None


# Each reader gives None for a file that is not in its format, and raises InputError for a damaged one that is.
_READERS: tuple[Callable[[Document], Grid | None], ...] = (_read_map, _read_scenario, _read_contest)
_TILE_WRITERS = {"tiles": draw_tiles, "movingai": movingai.write_map}
FORMATS = (*_TILE_WRITERS, *contest.FORMATS)


def read_grid(document: Document) -> Grid | None:
    """The board in a maze file; None for anything else, such as a level or a drawing of tiles."""
    return next((grid for read in _READERS if (grid := read(document))), None)


def format_for(path: Path) -> str:
    """The format that a file's name implies. `.map` could be either of two, and is taken as Moving AI's."""
    return {".map": "movingai", ".num": "num", ".maz": "maz"}.get(path.suffix.lower(), "tiles")


def write_grid(grid: Grid, format_name: str) -> bytes:
    """Only the thin-wall formats have a place for the start and goal."""
    if format_name in _TILE_WRITERS:
        return _TILE_WRITERS[format_name](grid.board)
    if format_name not in FORMATS:
        raise InputError(unknown("format", format_name, FORMATS))
    return contest.write_maze(contest.ContestMaze.from_board(grid.board, grid.start, grid.goals), format_name)
