"""Reading a map that someone drew in characters."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from game.content.level import EXPLORER, GROUND, glyphs
from game.files import Document, InputError
from game.nav import Point
from game.nav.board import check_size


class Drawing(NamedTuple):
    """A map in its clean form, and where in the file each row came from."""

    map: str
    lines: list[int]
    indent: int

    def place(self, point: Point) -> tuple[int, int]:
        """The line and column of a tile."""
        return self.lines[point[1]], self.indent + point[0] + 1


@cache
def _legend() -> str:
    return "".join([*GROUND, EXPLORER, *glyphs()])


@cache
def _either_case() -> dict[int, int]:
    return str.maketrans(_legend().swapcase(), _legend())


def _is_prose(line: str, neighbour: str) -> bool:
    """A title or a note: mostly not walls and floor, and not a plausible row of creatures either."""
    text = line.strip()
    marks = sum(text.count(symbol) for symbol in _legend() if not symbol.isalpha())
    plausible = len(text) == len(neighbour.strip()) and not set(text.translate(_either_case())) - set(_legend())
    return 2 * marks <= len(text.replace(" ", "")) and not plausible


def read_drawing(document: Document, lines: Sequence[str], first_line: int = 1, *, titled: bool = False) -> Drawing:
    """Blank lines, indentation and letter case do not matter. If `titled`, text above and below is passed over."""
    rows = [(number, line.rstrip()) for number, line in enumerate(lines, first_line) if line.strip()]
    for _ in range(2 if titled else 0):  # from the bottom, then from the top
        while rows and _is_prose(rows[-1][1], rows[-min(2, len(rows))][1]):
            rows.pop()
        rows.reverse()
    if not rows:
        raise document.error("there is no map here; draw one with # for wall and . for floor", first_line)
    indent = min(len(line) - len(line.lstrip()) for _, line in rows)
    width = max(len(line) for _, line in rows) - indent
    try:
        check_size(width, len(rows))
    except InputError as error:
        raise document.error(error.cause, rows[0][0]) from None
    spaces_are_floor = not any("." in line for _, line in rows)
    stranger, clean = re.compile(f"[^{re.escape(_legend())}]"), []
    for number, line in rows:
        inside = line.lstrip().translate(_either_case())
        inside = inside.replace(" ", ".") if spaces_are_floor else inside
        if found := stranger.search(inside):
            cause = f"{found[0]!r} is not a map character; use # for wall, . for floor, or one of {_legend()[2:]}"
            raise document.error(cause, number, len(line) - len(inside) + found.start() + 1)
        clean.append(inside.rjust(len(line) - indent, "#").ljust(width, "#") + "\n")
    return Drawing("".join(clean), [number for number, _ in rows], indent)
