"""Opening any supported file, by its content, as a board or as a battle."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from game.content.assets import catalog
from game.content.files.drawing import Drawing, is_level_drawing
from game.content.files.level_file import bare_level, checked, is_toml, name_for, parse_level
from game.content.generation.floors import populate
from game.content.level import (
    EXPLORER,
    Level,
    bare_grid,
    characters,
    check_battle_size,
    drawing,
    glyphs_for,
    holds,
    locate,
)
from game.files import Document, InputError, blaming
from game.mazes.formats import Grid, movingai, read_drawn, read_grid
from game.mazes.formats.grid import Style
from game.mazes.measures import corners
from game.nav import Board, distance_field
from game.resources import user_folder


@dataclass(frozen=True)
class Source:
    """What a file holds. A level's start is its first explorer, and its goals are its stairs."""

    document: Document
    grid: Grid
    written: tuple[Level, Drawing] | None = None  # for a level, in TOML or as a bare drawing, problems and all

    @cached_property
    def scenario(self) -> list[movingai.Problem] | None:
        return movingai.read_scenario(self.document) if self.grid.style == "scenario" else None

    @cached_property
    def format(self) -> Literal["level"] | Style:
        return "level" if self.written and is_toml(self.document) else self.grid.style

    @property
    def is_level(self) -> bool:
        """False for a file with nothing but walls and floor, and perhaps a start and a goal."""
        return self.written is not None

    @property
    def paths(self) -> set[Path]:
        """Every file that was read: a scenario has its maps."""
        return {self.document.path, *(row.map for row in self.scenario or ())}

    def as_drawn(self) -> Level:
        """With nothing added, so it may not be playable."""
        return self.written[0] if self.written else bare_level(sketch(self.grid), name_for(self.document.path))

    def as_battle(self, seed: int) -> Level:
        """A file that is not a level is populated from `seed`."""
        if self.written:
            return checked(self.document, *self.written)
        with blaming(self.document.path):
            return replace(battle_on(Board(self.grid.board.passable), seed), name=name_for(self.document.path))


def read_source(document: Document) -> Source:
    if grid := read_grid(document):
        return Source(document, grid)
    if not is_toml(document) and (document.wall or not is_level_drawing(document)):
        return Source(document, read_drawn(document))
    written = parse_level(document)
    tiles = characters(written[0].map)
    start = written[0].map.find(EXPLORER)
    y, x = divmod(start, tiles.shape[1] + 1)
    stairs = tuple(locate(tiles, glyphs_for(written[0], ["stairs"])))
    walls = holds(tiles, "#%" + glyphs_for(written[0], ["portcullis"]))
    return Source(document, Grid(Board(~walls), (x, y) if start >= 0 else None, stairs), written)


def sketch(grid: Grid) -> str:
    """A map of these walls, with an explorer on the start and stairs on each goal."""
    tiles = bare_grid(grid.board)
    marks = dict.fromkeys(grid.goals, catalog().kinds["stairs"].glyph) | ({grid.start: EXPLORER} if grid.start else {})
    for (x, y), glyph in marks.items():
        if grid.board.contains((x, y)) and grid.board.passable[y, x]:  # a scenario's need not be
            tiles[y, x] = ord(glyph)
    return drawing(tiles)


def battle_on(board: Board, seed: int) -> Level:
    """Walls that leave no room for seals and nests get one explorer and the longest walk from there."""
    check_battle_size(board.width, board.height)
    try:
        return populate(board, seed)
    except InputError:
        start = corners(board)[0]
        steps = distance_field(board, [start])
        if steps.max() < 1:
            raise
        y, x = divmod(int(steps.argmax()), board.width)
        return bare_level(sketch(Grid(board, start, ((x, y),))), "")


def open_source(path: Path, wall: str | None = None) -> Source:
    return read_source(Document.read(path, wall))


def level_in(document: Document, seed: int) -> Level:
    return read_source(document).as_battle(seed)


def levels_folder() -> Path:
    """Where the user's own levels are kept. It may not exist yet."""
    return user_folder() / "levels"
