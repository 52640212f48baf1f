"""The Moving AI benchmark formats: `.map` grids, and `.scen` lists of problems on them."""

import math
import re
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import numpy as np

from game.files import Document, blaming
from game.mazes.formats.grid import Grid
from game.mazes.formats.tiles import draw_tiles
from game.nav.board import MAX_TILES, Board, Point, check_size

_LAND, _WATER, _BLOCKED = b".GSgs", b"Ww", b"@OTot"
_HEAD = 4096  # characters: room for a title or a few notes above the header
_MAP_HEADER = re.compile(r"(?im)^[ \t]*type[ \t]+\w+\s+(?:height|width)\b")
_SCENARIO_HEADER = re.compile(r"(?im)^[ \t]*version[ \t]+[\d.]+[ \t]*$")
_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y, length"


class Problem(NamedTuple):
    line: int
    board: Board  # the land, or the water for a row that starts there
    start: Point  # published files have rows that start or end on a wall, so neither end is checked
    goal: Point
    listed: float  # the published length, with diagonal steps
    parted: bool  # one end is on land and the other on water, so there is no route
    map: Path


def _line_of(header: re.Pattern[str], document: Document) -> int | None:
    """The index of the line on which that header begins."""
    head = document.head[:_HEAD]
    match = header.search(head)
    return head.count("\n", 0, match.start()) if match else None


def _filled_lines(document: Document, first: int) -> list[tuple[int, str]]:
    return [(number, line.strip()) for number, line in enumerate(document.lines[first:], first + 1) if line]


def _read_size(document: Document, header: list[tuple[int, str]]) -> tuple[int, int]:
    size = {}
    for number, line in header[1:3]:
        match = re.fullmatch(r"(height|width)\s+(\d{1,18})", line.lower())
        if not match or match[1] in size:
            raise document.error("the header needs a line 'height N' and a line 'width N'", number)
        size[match[1]] = int(match[2])
    if len(header) < 4 or header[3][1].lower() != "map":
        raise document.error("the header must be the four lines type, height, width and 'map'", header[-1][0])
    with blaming(document.path, header[1][0]):
        check_size(size["width"], size["height"])
    return size["width"], size["height"]


def read_map(document: Document) -> Grid | None:
    """None if the file is not a Moving AI map."""
    first = _line_of(_MAP_HEADER, document)
    if first is None:
        return None
    lines = _filled_lines(document, first)
    (width, height), rows = _read_size(document, lines[:4]), lines[4:]
    for number, row in rows[:height]:
        if len(row) != width:
            raise document.error(f"this row has {len(row)} tiles, but the header says width {width}", number)
    if len(rows) != height:
        number = rows[height][0] if len(rows) > height else lines[-1][0]
        raise document.error(f"the map has {len(rows)} rows, but the header says height {height}", number)
    letters = "".join(row for _, row in rows).encode("ascii", "replace")
    if strange := letters.translate(None, _LAND + _WATER + _BLOCKED):
        y, x = divmod(letters.index(strange[:1]), width)
        number, row = rows[y]
        raise document.error(f"{row[x]!r} is not a terrain; a map uses . G S for ground and @ O T W", number, x + 1)
    tiles = np.frombuffer(letters, np.uint8).reshape(height, width)
    land = np.isin(np.arange(256), list(_LAND))[tiles]
    if not any(letter in letters for letter in _WATER):
        return Grid(Board(land), style="movingai")
    water = Board(np.isin(np.arange(256), list(_WATER))[tiles])
    if not land.any():
        return Grid(water, style="movingai")
    reading = "its water as ground of its own: a route keeps to the land or to the water, whichever it starts on"
    return Grid(Board(land), water=water, style="movingai", reading=reading)


def write_map(board: Board) -> bytes:
    return f"type octile\nheight {board.height}\nwidth {board.width}\nmap\n".encode() + draw_tiles(board, "@")


def read_scenario(document: Document) -> list[Problem] | None:
    """None if the file is not a scenario. Its maps are looked for beside it, whatever folder a row names."""
    first = _line_of(_SCENARIO_HEADER, document)
    if first is None:
        return None
    maps = _Maps(document)
    problems = [_read_problem(document, number, line, maps) for number, line in _filled_lines(document, first + 1)]
    if not problems:
        raise document.error("this scenario has no rows", first + 1)
    return problems


def _read_problem(document: Document, number: int, line: str, maps: "_Maps") -> Problem:
    fields = line.split()
    try:
        _, *name, width, height, start_x, start_y, goal_x, goal_y, length = fields
        size, start, goal = (int(width), int(height)), (int(start_x), int(start_y)), (int(goal_x), int(goal_y))
        listed = float(length)
        if not name or not math.isfinite(listed):
            raise ValueError
    except ValueError:
        raise document.error(f"a row needs nine fields, all numbers but the map: {_FIELDS}", number) from None
    path = document.path.parent / PureWindowsPath(" ".join(name)).name
    grid = maps.at_size(path, size, number)
    return Problem(number, grid.board_from(start), start, goal, listed, grid.is_parted(start, goal), path)


class _Maps:
    """A scenario's maps, each read once, and scaled once to each size that a row asks for."""

    def __init__(self, scenario: Document) -> None:
        self._scenario = scenario
        self._originals: dict[Path, Grid] = {}
        self._scaled: dict[tuple[Path, tuple[int, int]], Grid] = {}
        self._scaled_tiles = 0

    def at_size(self, path: Path, size: tuple[int, int], number: int) -> Grid:
        if path not in self._originals:
            self._originals[path] = self._read(path, number)
        grid = self._originals[path]
        if size == (grid.board.width, grid.board.height):
            return grid
        if (path, size) not in self._scaled:
            with blaming(self._scenario.path, number):
                check_size(*size)
            self._scaled_tiles += size[0] * size[1]
            if self._scaled_tiles > MAX_TILES:
                raise self._scenario.error(f"its scaled maps may have {MAX_TILES:,} tiles in all", number)
            water = _scaled(grid.water, *size) if grid.water else None
            self._scaled[path, size] = Grid(_scaled(grid.board, *size), water=water)
        return self._scaled[path, size]

    def _read(self, path: Path, number: int) -> Grid:
        name = path.name
        if not name.isprintable() or len(name.encode()) > 255 or not path.is_file():
            raise self._scenario.error(f"its map, {name}, is not in the same folder", number)
        grid = read_map(Document.read(path))
        if grid is None:
            raise self._scenario.error(f"{name} is not a Moving AI map, which begins with 'type octile'", number)
        return grid


def _scaled(board: Board, width: int, height: int) -> Board:
    """Each new tile is the old one under its top-left corner, as in the benchmarks' own loader."""
    rows, columns = np.arange(height) * board.height // height, np.arange(width) * board.width // width
    return Board(board.passable[np.ix_(rows, columns)])
