"""Checking a file of any format: what it is, what is wrong with it, and what may not be meant."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.content.assets import read_mods, shipped_tables
from game.content.files.boards import Source, read_source
from game.content.files.level_file import located
from game.content.files.problems import doubts, problems
from game.content.level import EXPLORER, Level, catalog_of, glyphs_for
from game.content.mod_file import is_mod, read_mod
from game.content.toml_file import MistakesError
from game.files import Document, InputError, counted
from game.nav import distance_field

MAX_FINDINGS = 50  # of each sort, in one file


class Findings(NamedTuple):
    summary: str  # empty if the file cannot be read at all
    errors: list[InputError]
    warnings: list[InputError]


def inspect_file(path: Path, wall: str | None = None) -> Findings:
    try:
        document = Document.read(path, wall)
        if is_mod(document):
            read_mod(document, read_mods(before=path.name).tables, shipped_tables())
            return Findings("a mod", [], [])
        source = read_source(document)
    except MistakesError as error:
        return Findings("", _first(error.mistakes), [])
    except InputError as error:
        return Findings("", [error], [])
    if not source.written:
        return Findings(_describe_board(source), [], _first(_board_warnings(source)))
    level, drawing = source.written
    errors = _first(located(problem, source.document, drawing) for problem in problems(level))
    warnings = [] if errors else _first(located(doubt, source.document, drawing) for doubt in doubts(level))
    return Findings(_describe_level(source, level), errors, warnings)


def _first(findings: Iterable[InputError]) -> list[InputError]:
    return list(islice(findings, MAX_FINDINGS))


def _describe_level(source: Source, level: Level) -> str:
    living = [key for key, kind in catalog_of(level).kinds.items() if kind.is_creature]
    board, creatures = source.grid.board, sum(map(level.map.count, glyphs_for(level, living)))
    counts = (level.map.count(EXPLORER), "explorer"), (creatures, "creature"), (len(level.waves), "wave")
    return f"a level of {board.width}x{board.height} tiles, with " + ", ".join(counted(*count) for count in counts)


def _describe_board(source: Source) -> str:
    board = source.grid.board
    if source.scenario:
        return f"a Moving AI scenario of {counted(len(source.scenario), 'problem')}"
    if source.format == "thin walls":
        kind = "maze" if source.grid.reading else "micromouse maze"
        return f"a {kind} of {board.width // 2}x{board.height // 2} cells"
    kind = {"movingai": "Moving AI map", "picture": "picture"}.get(source.format, "drawing")
    return f"a {kind} of {board.width}x{board.height} tiles"


def _board_warnings(source: Source) -> Iterator[InputError]:
    grid, document = source.grid, source.document
    if source.scenario:
        for row in source.scenario:
            if row.parted:
                yield document.error("there is no route, because one end is on land and the other on water", row.line)
                continue
            for name, point in ("start", row.start), ("goal", row.goal):
                try:
                    row.board.open_tile(point)
                except InputError as error:
                    yield document.error(f"the {name} cannot be used: {error.cause}", row.line)
    elif not grid.board.passable.any():
        yield document.error("every tile is a wall")
    elif grid.start and grid.goals:
        steps = distance_field(grid.board, [grid.start])
        if all(steps[y, x] < 0 for x, y in grid.goals):
            yield document.error("there is no route from the start to the goal")
