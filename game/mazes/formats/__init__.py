"""Maze file formats, recognised by content."""

import logging
import re

from game.files import Document, InputError, blaming, printable, unknown
from game.mazes.contest import ContestMaze
from game.mazes.formats import contest, costed, movingai
from game.mazes.formats.foreign import lines, picture, symbols
from game.mazes.formats.grid import Grid
from game.mazes.formats.tiles import draw_tiles
from game.nav import Board, Point

__all__ = ["FORMATS", "Grid", "read_cells", "read_drawn", "read_grid", "write_grid"]

_TILE_WRITERS = {"tiles": draw_tiles, "movingai": movingai.write_map}
FORMATS = (*_TILE_WRITERS, *contest.FORMATS)
# Wide cells, or ends that are not marked S and G: the contest reader would pass over both without a word.
_BEYOND_CONTEST = re.compile(r"(?m)^ *\+-{7}(?:-{4})*\+|^ *\|(?:.*[ |])?[EFAB@>efab](?:[ |].*)?\| *$")
_log = logging.getLogger(__name__)


def _read_scenario(document: Document) -> Grid | None:
    problems = movingai.read_scenario(document)
    return Grid(problems[0].board, problems[0].start, (problems[0].goal,), style="scenario") if problems else None


def _read_contest(document: Document) -> Grid | None:
    if _BEYOND_CONTEST.search(document.head):
        return None
    try:
        maze = contest.read_maze(document)
    except InputError:
        if _only_resembles_contest(document):
            return None
        raise
    return Grid(maze.board, maze.start, maze.goals, style="thin walls") if maze else None


def _only_resembles_contest(document: Document) -> bool:
    """Whether a file that the contest formats refuse is a maze in another style, and not a damaged one of theirs."""
    head = document.head
    if document.path.suffix.lower() in (".num", ".maz") or re.search(r"[\x01-\x08]", head):
        return False
    if "|" in head:
        return "o---o" not in head
    numbers = re.findall(r"(?m)^\W*(\d+)\W+(\d+)(?:\W+\d+){4}\W*$", head)  # as of a grid that is six tiles wide
    return len({*(x for x, _ in numbers), *(y for _, y in numbers)}) <= 2


def _told(document: Document, grid: Grid) -> Grid:
    if grid.reading:
        _log.info("%s: read %s", printable(document.path), grid.reading)
    return grid


def read_grid(document: Document) -> Grid | None:
    """The board in a file whose format is known by its opening; None for any other, such as a level or a drawing."""
    if page := re.match(r"%(PDF)-|(?s:\s*(?:<[?!].*?)?)<(svg)\b", document.head):
        raise document.error(f"a maze cannot be read from {(page[1] or page[2]).upper()}; give a PNG or text")
    # Each gives None for a file that is not in its format, and raises InputError for a damaged one that is.
    readers = picture.read, movingai.read_map, _read_scenario, costed.read, _read_contest
    return next((_told(document, grid) for read in readers if (grid := read(document))), None)


def read_drawn(document: Document) -> Grid:
    """The maze in any text that is not a level."""
    return _told(document, lines.read(document) or symbols.read(document))


def read_cells(document: Document) -> ContestMaze:
    """Any maze of cells, for a mouse. Its doors are shut, and an end in a door moves to the cell within."""
    if document.path.suffix.lower() == ".toml":
        raise document.error("a mouse runs no level; first make a maze of it, with `convert --format contest`")
    grid = read_grid(document) or read_drawn(document)
    board, tiles = grid.board, grid.board.passable.copy()
    tiles[[0, -1]] = tiles[:, [0, -1]] = False

    def within(point: Point) -> Point:
        return min(max(point[0], 1), board.width - 2), min(max(point[1], 1), board.height - 2)

    with blaming(document.path):
        maze = ContestMaze.from_board(Board(tiles), grid.start and within(grid.start), tuple(map(within, grid.goals)))
    if board.costs is not None:
        _log.info("%s: mud and water are plain floor to the mouse", printable(document.path))
    if maze.board != Board(board.passable):
        _log.info("%s: the doors in the border are shut for the mouse", printable(document.path))
    return maze


def write_grid(grid: Grid, format_name: str) -> bytes:
    """Only the thin-wall formats have a place for the start and goal."""
    if format_name in _TILE_WRITERS:
        return _TILE_WRITERS[format_name](grid.board)
    if format_name not in FORMATS:
        raise InputError(unknown("format", format_name, FORMATS))
    return contest.write_maze(contest.ContestMaze.from_board(grid.board, grid.start, grid.goals), format_name)
