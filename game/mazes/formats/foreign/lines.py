"""Mazes of thin walls, with cells of any size: drawn with + - |, with box-drawing characters, or with _ and |."""

import math
import re

import numpy as np

from game.files import Document, UnclearWallError, blaming
from game.mazes.formats.foreign.ends import grid_of, marked_ends
from game.mazes.formats.foreign.separators import Row
from game.mazes.formats.grid import Grid
from game.nav import Point
from game.nav.board import check_size

_FLAT, _UPRIGHT = "-=─━═", "|│┃║"
_JOINTS = "".join(chr(code) for code in range(0x2500, 0x2580) if chr(code) not in _FLAT + _UPRIGHT)
_HAS_FLAT, _HAS_UPRIGHT = re.compile(f"[{_FLAT}]"), re.compile(f"[{_UPRIGHT}]")
_BORDER = re.compile(f"([+o*#.:{_JOINTS}])(?:\\1|[{_FLAT}{_JOINTS} SGEFABsgefab])+")
_UNDERSCORES = re.compile(r"[_. ]*_[_. ]*")


def read(document: Document) -> Grid | None:
    """None if the file holds no such drawing."""
    if not _HAS_UPRIGHT.search(document.head):
        return None
    rows = [(number, line.replace("\xa0", " ")) for number, line in enumerate(document.lines, 1) if line]
    for place in range(len(rows) - 1):
        top, below = rows[place][1].strip(), rows[place + 1][1]
        border = _BORDER.fullmatch(top)
        if border and _HAS_FLAT.search(top) and _HAS_UPRIGHT.search(below):
            return _read_cells(document, _drawing(rows[place:], border[1]), border[1])
        if _UNDERSCORES.fullmatch(top) and "|" in below:
            return _read_cells(document, _from_underscores(document, rows[place:]), "+")
    return None


def _drawing(rows: list[Row], post: str) -> list[Row]:
    """Down to the last line that has a wall and begins as the drawing's lines do."""
    begins = (post, *_JOINTS, *_UPRIGHT)
    walled = re.compile(f"[{_FLAT}{_UPRIGHT}]")
    last = max(
        place for place, (_, line) in enumerate(rows) if line.lstrip().startswith(begins) and walled.search(line)
    )
    return rows[: last + 1]


def _from_underscores(document: Document, rows: list[Row]) -> list[Row]:
    """There, one line holds a row of cells and the walls under them. Here it becomes two."""
    rows = rows[: 1 + max(place for place, (_, line) in enumerate(rows) if "|" in line)]
    bars = {bar.start() for _, line in rows for bar in re.finditer(r"\|", line)}
    left, right = min(bars), max(bars)
    with blaming(document.path, rows[0][0]):
        check_size(right - left + 1, 2 * len(rows))
    pitch = math.gcd(*(bar - left for bar in bars)) or 1
    unfolded = []
    for number, line in rows:
        under = (
            "+" if (x - left) % pitch == 0 else "-" if line[x : x + 1] == "_" else " " for x in range(left, right + 1)
        )
        unfolded += [(number, re.sub("[_.]", " ", line)), (number, " " * left + "".join(under))]
    return unfolded[1:]


def _read_cells(document: Document, rows: list[Row], post: str) -> Grid | None:
    posts = _JOINTS if post in _JOINTS else post
    left, right = len(rows[0][1]) - len(rows[0][1].lstrip()), len(rows[0][1]) - 1
    # Box drawing has no sign for a post in a straight wall, so there the upright walls show the columns too.
    column_signs = re.compile(f"[{re.escape(posts)}{_UPRIGHT if post in _JOINTS else ''}]")
    ruled = [place for place, (_, line) in enumerate(rows) if _HAS_FLAT.search(line) or line.lstrip()[:1] in posts]
    ruled = [place for place in ruled if rows[place][1].strip()]
    signed = rows if post in _JOINTS else [rows[place] for place in ruled]
    across = math.gcd(*{sign.start() - left for _, line in signed for sign in column_signs.finditer(line)})
    down = math.gcd(*ruled)
    if across < 2:
        return None
    if down < 2 or ruled[-1] != len(rows) - 1 or (right - left) % across:
        cause = "thin walls need lines of posts at even distances, from the top border to the bottom one"
        return _not_thin(document, post, cause, rows[-1][0])
    width, height = (right - left) // across, ruled[-1] // down
    with blaming(document.path, rows[0][0]):
        check_size(2 * width + 1, 2 * height + 1)
    floor = np.ones((2 * height + 1, 2 * width + 1), np.bool_)
    floor[::2, ::2] = False
    places: dict[str, list[Point]] = {}
    first_seen: dict[str, tuple[int, int]] = {}
    for place, (number, line) in enumerate(rows):
        y = _tile(place, down)
        for sign in re.finditer(r"[^ ]", line):
            symbol, column = sign[0], sign.start()
            x = _tile(column - left, across)
            if x % 2 == y % 2 == 0 and left <= column <= right:
                continue
            if not left <= column <= right or symbol in (_UPRIGHT if x % 2 else _FLAT) + (
                "\t" if y % 2 else "\t" + posts
            ):
                cause = f"{symbol!r} is out of line with the top border's posts"
                return _not_thin(document, post, cause, number, column + 1)
            if symbol in (_UPRIGHT if y % 2 else _FLAT) and x % 2 != y % 2:
                floor[y, x] = False
            else:
                places.setdefault(symbol, []).append((x, y))
                first_seen.setdefault(symbol, (number, column + 1))
    for symbol in document.wall or "":
        for x, y in places.pop(symbol, ()):
            floor[y, x] = False
    ends = marked_ends({symbol: [(x, y) for x, y in points if floor[y, x]] for symbol, points in places.items()})
    if (strangers := [symbol for symbol in places if symbol not in ends.symbols]) and not document.wall:
        choices = "-|", "-|" + "".join(strangers[:10])
        doubt = f"{strangers[0]!r} could be wall or floor"
        raise UnclearWallError(doubt, choices, document.path, *first_seen[strangers[0]])
    reading = f"lines {rows[0][0]}-{rows[-1][0]} as thin walls round {width}x{height} cells"
    return grid_of(floor, ends, "thin walls", f"{reading}, which are {2 * width + 1}x{2 * height + 1} tiles")


def _not_thin(document: Document, post: str, cause: str, line: int, column: int | None = None) -> Grid | None:
    """The same signs may draw walls of whole tiles. That is how they are read once the user has named them."""
    if document.wall:
        return None
    signs = "".join(sign for sign in dict.fromkeys(post + _FLAT + _UPRIGHT + _JOINTS) if sign in document.head)
    raise UnclearWallError(f"{cause}, so each character may be a tile", [signs], document.path, line, column)


def _tile(offset: int, pitch: int) -> int:
    """Posts are on the even tiles, and all between two posts is one odd tile."""
    return 2 * (offset // pitch) + (offset % pitch > 0)
