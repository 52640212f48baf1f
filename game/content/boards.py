"""Opening any supported file, by its content, as a board or as a battle."""

from pathlib import Path

from msgspec.structs import replace

from game.content.floors import populate
from game.content.level import EXPLORER, Level, characters, holds, locate
from game.content.level_file import checked, is_toml, parse_level, read_level
from game.files import Document, InputError
from game.mazes.formats import Grid, read_grid
from game.nav import Board
from game.resources import LEVELS


def _grid_of(level: Level) -> Grid:
    grid = characters(level.map)
    return Grid(Board(~holds(grid, "#%")), next(iter(locate(grid, EXPLORER)), None), tuple(locate(grid, ">")))


def open_grid(path: Path) -> Grid:
    """A level's start is its first explorer, and its goal the stairs."""
    document = Document.read(path)
    return read_grid(document) or _grid_of(parse_level(document)[0])


def level_in(document: Document, seed: int) -> Level:
    """A file with only walls and floor is populated from `seed`."""
    grid = read_grid(document)
    if grid is None:
        level, drawing = parse_level(document)
        if is_toml(document) or set(level.map) - set("#.\n"):
            return checked(document, level, drawing)
        grid = _grid_of(level)
    try:
        return replace(populate(grid.board, seed), name=document.path.stem)
    except InputError as error:
        raise document.error(f"the map has no explorer ({EXPLORER}), and {error.cause}") from None


def shipped_levels() -> list[Level]:
    return [read_level(Document.read(path)) for path in sorted(LEVELS.glob("*.toml"))]
