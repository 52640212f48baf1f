"""Writing what one file holds in another format, and saying what that leaves behind."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from game.content.files.boards import Source, read_source, sketch
from game.content.files.level_file import bare_level, name_for, write_level
from game.content.files.maze_picture import PICTURES, plate
from game.content.level import EXPLORER, Level, catalog_of, glyphs, legend_of
from game.content.mods import Mod
from game.content.toml_file import has_comments
from game.files import Document, InputError, blaming, unknown
from game.mazes import formats
from game.mazes.contest import ContestMaze
from game.mazes.formats import Grid, contest, costed
from game.nav import Point

FORMATS = {  # each with its usual ending
    "level": ".toml",
    "tiles": ".txt",
    "movingai": ".map",
    **{name: chosen.suffix for name, chosen in contest.FORMATS.items()},
    **{name: f".{name}" for name in PICTURES},
}
_SETTINGS = {
    "name": "the name",
    "about": "the description",
    "seed": "the seed",
    "scenery": "the scenery",
    "objective": "the objective",
    "party": "the party's classes",
    "rounds": "the round limit",
    "flood": "the flood",
    "flood_speed": "the flood's speed",
    "shrine_wounds": "the shrine's wounds",
    "max_alive": "the limit on creatures",
    "waves": "the waves",
    "legend": "the legend",
    "mods": "the ban on mods",
    **{section: f"its own {section}" for section in Mod.__struct_fields__},
}
_NOT_OURS = (  # endings that tell other programs to expect something that we do not write
    *(".pdf", ".ps", ".eps", ".doc", ".docx", ".odt", ".rtf", ".htm", ".html", ".tex"),
    *(".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".ico", ".pbm", ".pgm", ".ppm", ".dxf", ".stl"),
    *(".csv", ".tsv", ".xls", ".xlsx", ".ods", ".json", ".xml", ".yaml", ".yml", ".npy", ".scen", ".zip", ".gz"),
)
_MOVING_AI_TERRAIN = {"T": "trees", "W": "water", "S": "swamp"}


class Conversion(NamedTuple):
    data: bytes
    lost: list[str]  # each a noun phrase
    remarks: list[str]  # each a clause


def choose_format(name: str | None, output: Path, source: Source) -> str:
    """The one that is named, or the one that the file's ending implies. Thin walls stay thin in .txt and .map."""
    if name is not None:
        if name.lower() not in FORMATS:
            raise InputError(unknown("format", name, FORMATS))
        return name.lower()
    fitting = [name for name, suffix in FORMATS.items() if suffix == output.suffix.lower()]
    if not fitting:
        endings = ", ".join(dict.fromkeys(FORMATS.values()))
        raise InputError(f"this name implies no format; end it in one of {endings}, or give --format", output)
    return fitting[-1 if source.format == "thin walls" else 0]


def format_by_ending(path: Path) -> str:
    """For a maze that comes from no file. Any ending that promises nothing else is a drawing of tiles."""
    ending = path.suffix.lower()
    if ending in _NOT_OURS:
        raise InputError(f"a maze cannot be written as {ending}; use .txt, .toml, .png, .svg, .map, .num or .maz", path)
    return next((name for name, suffix in FORMATS.items() if suffix == ending), "tiles")


def encode_grid(grid: Grid, target: str) -> bytes:
    """As `tiles`, a `level` or a picture: the formats that show any start and goal. Nothing is added."""
    if target in PICTURES:
        return PICTURES[target](plate(grid, solved=False))
    return write_level(bare_level(sketch(grid), "")) if target == "level" else _drawn(grid).encode()


def _drawn(grid: Grid) -> str:
    return sketch(grid) if grid.board.costs is None else costed.draw(grid)


def convert(source: Source, target: str, seed: Callable[[], int], *, solution: bool = False) -> Conversion:
    """`seed` is asked for only when bare walls have to be populated to make a level."""
    if solution and target not in PICTURES:
        raise InputError(f"only a picture can show the solution: {' or '.join(PICTURES)}")
    with blaming(source.document.path):
        if target in PICTURES:
            data, lost, remarks = _picture(source, target, solution)
        else:
            data, remarks = _encode(source, target, seed)
            Document(source.document.path, data).check_length()  # so that it can be opened again
            lost = list(_lost_ends(source.grid, data))
    return Conversion(data, [*_lost_content(source, target), *lost, *_lost_text(source)], remarks)


def _picture(source: Source, target: str, solution: bool) -> Conversion:
    shown = plate(source.grid, solved=solution, is_level=source.is_level)
    remarks = (
        ["there is no path from the start to the goal, so none is drawn"] if solution and shown.route is None else []
    )
    return Conversion(PICTURES[target](shown), [], remarks)


def _encode(source: Source, target: str, seed: Callable[[], int]) -> tuple[bytes, list[str]]:
    if target == "level" and source.is_level:
        return write_level(source.as_drawn()), []
    if target == "level":
        return write_level(source.as_battle(seed())), ["a party and something for it to do were added to the walls"]
    if target == "tiles":
        return (_in_usual_glyphs(source.written[0]) if source.written else _drawn(source.grid)).encode(), []
    if target in contest.FORMATS:
        return contest.write_maze(_as_cells(source.grid, contest.FORMATS[target].keeps_markers), target), []
    return formats.write_grid(source.grid, target), []


def _in_usual_glyphs(level: Level) -> str:
    """A bare drawing has no legend, so a kind with no glyph becomes floor."""
    usual = {key: glyph for glyph, key in glyphs().items()}
    return level.map.translate({ord(glyph): usual.get(key, ".") for glyph, key in legend_of(level).items()})


def _as_cells(grid: Grid, keeps_markers: bool) -> ContestMaze:
    def is_cell(point: Point | None) -> bool:
        return keeps_markers and point is not None and grid.board.contains(point) and point[0] % 2 == point[1] % 2 == 1

    start = grid.start if is_cell(grid.start) else None
    return ContestMaze.from_board(grid.board, start, tuple(filter(is_cell, grid.goals)))


def _lost_ends(grid: Grid, data: bytes) -> Iterator[str]:
    """Found by reading the result back."""
    if grid.start or grid.goals:
        written = read_source(Document(Path(), data)).grid
        if grid.start and grid.start != written.start:
            yield f"the start at {grid.start[0]},{grid.start[1]}"
        if gone := sorted(set(grid.goals) - set(written.goals)):
            yield f"the goal at {gone[0][0]},{gone[0][1]}" + (f" and {len(gone) - 1} more" if gone[1:] else "")


def _lost_content(source: Source, target: str) -> Iterator[str]:
    if source.written and target != "level":
        level = source.written[0]
        if target != "tiles":
            yield from _lost_things(level)
        implied = bare_level(level.map, name_for(source.document.path))
        changed = [key for key in Level.__struct_fields__ if getattr(level, key) != getattr(implied, key)]
        yield from (_SETTINGS.get(key, key) for key in changed)
    if source.grid.board.costs is not None and target != "tiles":
        yield (
            "the costs of mud and water, which are only shaded"
            if target in PICTURES
            else "the mud and water, which become plain floor"
        )
    if source.scenario:
        more = len(source.scenario) - 1
        yield f"{more:,} of the scenario's problems, and the listed lengths" if more else "the listed length"
    if source.format == "movingai":
        rows = "".join([line for line in source.document.lines if line][-source.grid.board.height :]).upper()
        if kinds := [name for letter, name in _MOVING_AI_TERRAIN.items() if letter in rows]:
            yield f"the kinds of terrain ({', '.join(kinds)}), which become plain wall or floor"


def _lost_things(level: Level) -> Iterator[str]:
    kinds = catalog_of(level).kinds
    names = {glyph: kinds[key].name.lower() for glyph, key in legend_of(level).items() if key != "stairs"}
    for glyph, name in (names | {"%": "cracked wall"}).items():
        if count := level.map.count(glyph):
            yield f"{name} ({count:,})"
    if level.map.count(EXPLORER) > 1:
        yield "every explorer but the first"


def _is_drawn(source: Source) -> bool:
    return source.format == "tiles" or (source.format == "thin walls" and "|" in source.document.head)


def _lines_but_costs(document: Document) -> int:
    return sum(1 for line in document.lines if line and not costed.PRICE.match(line))


def _lost_text(source: Source) -> Iterator[str]:
    document = source.document
    if source.format == "level":
        if has_comments(document):
            yield "the comments"
    elif _is_drawn(source) and not source.grid.reading and _lines_but_costs(document) > source.grid.board.height:
        yield "the text around the drawing"
