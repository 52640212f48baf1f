"""Maze file formats, recognised by content."""

from collections.abc import Callable
from dataclasses import dataclass

from game.files import Document
from game.nav import Board, Point


@dataclass(frozen=True)
class Grid:
    """A board from a file, with the start and goal tiles that the file names, if any."""

    board: Board
    start: Point | None = None
    goals: tuple[Point, ...] = ()


# Each reader gives None for a file that is not in its format, and raises InputError for a damaged one that is.
_READERS: tuple[Callable[[Document], Grid | None], ...] = ()


def read_grid(document: Document) -> Grid | None:
    """The board in a maze file; None for anything else, such as a level or a drawing of tiles."""
    return next((grid for read in _READERS if (grid := read(document))), None)
