"""The Moving AI benchmark formats: `.map` grids, and `.scen` lists of problems on them."""

import math
import re
from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np

from game.files import Document, blaming
from game.mazes.formats.tiles import draw_tiles
from game.nav.board import Board, Point, check_size

_WALKABLE, _BLOCKED = b".GSgs", b"@OTWotw"
_HEAD_BYTES = 4096  # room for a title or a few notes above the header
_MAP_HEADER = re.compile(rb"(?im)^(?:\xef\xbb\xbf)?[ \t]*type[ \t]+\w+\s+(?:height|width)\b")
_SCENARIO_HEADER = re.compile(rb"(?im)^(?:\xef\xbb\xbf)?[ \t]*version[ \t]+[\d.]+[ \t]*$")
_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y, length"


class Problem(NamedTuple):
    line: int
    board: Board
    start: Point  # published files have rows that start or end on a wall, so neither end is checked
    goal: Point
    listed: float  # the published length, with diagonal steps


def _line_of(header: re.Pattern[bytes], document: Document) -> int | None:
    """The index of the line on which that header begins."""
    head = document.data[:_HEAD_BYTES].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    match = header.search(head)
    return head.count(b"\n", 0, match.start()) if match else None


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


def read_map(document: Document) -> Board | None:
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
    if strange := letters.translate(None, _WALKABLE + _BLOCKED):
        y, x = divmod(letters.index(strange[:1]), width)
        number, row = rows[y]
        raise document.error(f"{row[x]!r} is not a terrain; a map uses . G S for ground and @ O T W", number, x + 1)
    walkable = np.isin(np.arange(256), list(_WALKABLE))
    return Board(walkable[np.frombuffer(letters, np.uint8)].reshape(height, width))


def write_map(board: Board) -> bytes:
    return f"type octile\nheight {board.height}\nwidth {board.width}\nmap\n".encode() + draw_tiles(board, "@")


def read_scenario(document: Document) -> list[Problem] | None:
    """None if the file is not a scenario. Its maps are looked for beside it, whatever folder a row names."""
    first = _line_of(_SCENARIO_HEADER, document)
    if first is None:
        return None
    boards: dict[str, Board] = {}
    problems = [_read_problem(document, number, line, boards) for number, line in _filled_lines(document, first + 1)]
    if not problems:
        raise document.error("this scenario has no rows", first + 1)
    return problems


def _read_problem(document: Document, number: int, line: str, boards: dict[str, Board]) -> Problem:
    fields = line.split()
    try:
        _, *name, width, height, start_x, start_y, goal_x, goal_y, length = fields
        size, start, goal = (int(width), int(height)), (int(start_x), int(start_y)), (int(goal_x), int(goal_y))
        listed = float(length)
        if not name or not math.isfinite(listed):
            raise ValueError
    except ValueError:
        raise document.error(f"a row needs nine fields, all numbers but the map: {_FIELDS}", number) from None
    path = " ".join(name)
    if path not in boards:
        boards[path] = _map_beside(document, PureWindowsPath(path).name, number)
    board = boards[path]
    if size != (board.width, board.height):
        cause = f"this row is for a map of {width}x{height}, but {path} is {board.width}x{board.height}"
        raise document.error(cause, number)
    return Problem(number, board, start, goal, listed)


def _map_beside(scenario: Document, name: str, number: int) -> Board:
    path = scenario.path.parent / name
    if not name.isprintable() or len(name.encode()) > 255 or not path.is_file():
        raise scenario.error(f"its map, {name}, is not in the same folder", number)
    board = read_map(Document.read(path))
    if board is None:
        raise scenario.error(f"{name} is not a Moving AI map, which begins with 'type octile'", number)
    return board
