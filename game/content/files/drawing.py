"""Reading a map that someone drew in characters."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.content.level import DEFAULT_PARTY, EXPLORER, GROUND, glyphs
from game.files import Document, blaming
from game.mazes.formats.foreign.separators import Row, separator_of
from game.mazes.formats.foreign.symbols import USUAL_WALLS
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


class _Legend:
    """The characters that a map may hold. A letter stands for its other case too, unless that has a meaning."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self.characters = "".join([*GROUND, EXPLORER, *pieces])
        self.either_case = {
            ord(one.swapcase()): one for one in self.characters if one.swapcase() not in self.characters
        }
        self.stranger = re.compile(f"[^{re.escape(self.characters)}]")


def _is_mostly_ground(text: str) -> bool:
    return len(text) > 1 and 2 * sum(map(text.count, (*GROUND, EXPLORER))) > len(text) - text.count(" ")


def _continues(text: str, edge: str, legend: _Legend) -> bool:
    """Whether a line next to the map's first or last row so far is another row, though it shows little ground."""
    if " " in text:
        return len(text) == len(edge) and text[0] == text[-1] == "#" and set(edge) != {"#"}
    if not legend.stranger.search(text.translate(legend.either_case)):
        is_word = text.rstrip(".").isalnum() or text == "#"
        return not is_word or (set(edge) != {"#"} and (len(text) == len(edge) or not text.istitle()))
    return len(text) == len(edge) and any(ground in text for ground in GROUND)  # a row with a slip in it


def _without_notes(rows: list[Row], legend: _Legend) -> list[Row]:
    """The rows from the first that is plainly map to the last, and any beside those that could be."""
    texts = [line.strip() for _, line in rows]
    places = range(len(rows))
    first = next((place for place in places if _is_mostly_ground(texts[place])), None)
    if first is None:
        return rows
    last = next(place for place in reversed(places) if _is_mostly_ground(texts[place]))
    while first > 0 and _continues(texts[first - 1], texts[first], legend):
        first -= 1
    while last + 1 < len(rows) and _continues(texts[last + 1], texts[last], legend):
        last += 1
    return rows[first : last + 1]


def is_level_drawing(document: Document) -> bool:
    """Whether a text is a bare level, and not someone else's maze. Only a level's letters are game pieces."""
    if EXPLORER not in document.text:
        return False
    filled = [(number, line) for number, line in enumerate(document.lines, 1) if line]
    rows = _without_notes(filled, _Legend(glyphs()))
    tiles = "".join(line for _, line in rows)
    if EXPLORER not in tiles or separator_of(rows):
        return False
    if "#" in tiles:
        return True
    # With no wall of ours, the explorer's sign or a piece's may be what the walls are drawn with.
    has_other_walls = any(4 * tiles.count(symbol) > len(tiles) for symbol in USUAL_WALLS.replace(EXPLORER, "0"))
    return tiles.count(EXPLORER) <= len(DEFAULT_PARTY) and not has_other_walls


def read_drawing(document: Document, lines: Iterable[Row], pieces: Iterable[str], *, titled: bool = False) -> Drawing:
    """Blank lines, indentation and letter case do not matter. If `titled`, text above and below is passed over.

    `pieces` are the ASCII characters of the creatures and objects that the map may hold.
    """
    numbered, legend = list(lines), _Legend(pieces)
    rows = [(number, line.rstrip()) for number, line in numbered if line.strip()]
    if not rows:
        raise document.error("there is no map here; draw one with # for wall and . for floor", numbered[0][0])
    if titled:
        rows = _without_notes(rows, legend)
    indent = min(len(line) - len(line.lstrip()) for _, line in rows)
    width = max(len(line) for _, line in rows) - indent
    with blaming(document.path, rows[0][0]):
        check_size(width, len(rows))
    spaces_are_floor = not any("." in line for _, line in rows)
    # Within a rectangular frame, spaces at the ends of a row are a door. Round any other shape they are the outside.
    is_framed = all(len(line.lstrip()) == width for _, line in (rows[0], rows[-1]))
    outside = "." if spaces_are_floor and is_framed else "#"
    clean = []
    for number, line in rows:
        inside = line.lstrip().translate(legend.either_case)
        margin = len(line) - len(inside)
        if "\t" in line[indent:margin]:
            raise document.error("a tab cannot line up this row with the others; use spaces", number, indent + 1)
        inside = inside.replace(" ", ".") if spaces_are_floor else inside
        if found := legend.stranger.search(inside):
            cause = (
                f"{found[0]!r} is not a map character; use # for wall, . for floor, or one of {legend.characters[2:]}"
            )
            raise document.error(cause, number, margin + found.start() + 1)
        clean.append(inside.rjust(len(line) - indent, outside).ljust(width, outside) + "\n")
    return Drawing("".join(clean), [number for number, _ in rows], indent)
