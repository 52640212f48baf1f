"""Finding the rows of a maze among the titles, sizes and notes of a text file."""

import re
from collections import Counter
from itertools import pairwise

from game.mazes.formats.foreign.ends import MARKERS
from game.mazes.formats.foreign.separators import Row

_SAMPLE = 2000  # lines, and characters of each
_SIZE_OR_POINT = re.compile(r"\d+[ ,;x\t]+\d+")


def ground_of(rows: list[Row], known: str) -> str:
    """The two symbols that most lines are drawn with, and any that are `known` to be ground."""
    lines = [line.strip()[:_SAMPLE] for _, line in rows[:_SAMPLE]]
    drawn = [line for line in lines if len(set(line)) <= 5 and 2 * len(set(line)) <= len(line) + 3] or lines
    spread, counts = Counter(symbol for line in drawn for symbol in set(line)), Counter("".join(drawn))
    usual = [symbol for symbol in counts if counts[symbol] > 1 or symbol not in MARKERS or symbol == "."]
    ranked = sorted(usual, key=lambda symbol: (spread[symbol], counts[symbol]), reverse=True)
    return "".join(dict.fromkeys([*known, *ranked[:2]]))


def maze_rows(rows: list[Row], ground: str) -> list[Row]:
    """From the first line that is plainly maze to the last, and any beside those that could be.

    A row with a slip in it is kept, so that it is reported and never dropped.
    """
    texts, ink = [line.strip() for _, line in rows], ground.replace(" ", "")
    inked = [sum(map(text.count, ink)) for text in texts]
    plain = [place for place, text in enumerate(texts) if 2 * inked[place] > len(text) - text.count(" ")]
    if not plain:
        return []
    width = max(len(texts[place]) for place in plain)
    full = {place for place in plain if 2 * len(texts[place]) > width}
    # Where spaces are floor, "11 11" could be a row. It is not one if it lies outside a closed border.
    drawn = [place for place in sorted(full) if len(texts[place]) == width]
    is_walled = all(inked[place] >= width - 2 for place in (drawn[0], drawn[-1]))

    def is_header(place: int) -> bool:
        text = texts[place]
        if place > 0 and set(text) in ({"-"}, {"_"}) and re.search(r"\w\w", texts[place - 1]) and place - 1 not in full:
            return True  # the line under a title
        if text.isdecimal():
            return len(text) <= 3 and 2 * len(text) < width
        is_outside = " " not in ground or (is_walled and not drawn[0] < place < drawn[-1])
        return len(text) < width and is_outside and bool(_SIZE_OR_POINT.fullmatch(text))

    def continues(place: int) -> bool:
        text = texts[place]
        if is_header(place) or not inked[place]:
            return False
        if set(text) <= {*ground, *MARKERS}:
            return len(text) > 1 or " " in ground
        return len(text) == width and 3 * inked[place] >= len(text) - text.count(" ")

    plain = [place for place in sorted(full) if not is_header(place)] or sorted(full)
    first, last = plain[0], plain[-1]
    while first > 0 and continues(first - 1):
        first -= 1
    while last + 1 < len(rows) and continues(last + 1):
        last += 1
    return rows[first : last + 1]


def _is_seam(rows: list[Row], y: int) -> bool:
    """Whether the rows on both sides of a gap are borders: unbroken but for a door."""
    return all(line.count(" ") <= 1 for _, line in rows[y - 1 : y + 1]) and 3 <= y <= len(rows) - 3


def emptied_row(rows: list[Row]) -> int | None:
    """A lone empty line just where a maze of cells lacks a row, as if an editor had trimmed a row of spaces."""
    spacing = min((below[0] - above[0] for above, below in pairwise(rows)), default=1)
    gaps = [(y, one[0] + spacing) for y, (one, other) in enumerate(pairwise(rows), 1) if other[0] > one[0] + spacing]
    return (
        gaps[0][1]
        if len(gaps) == 1 and gaps[0][0] % 2 == 1 and len(rows) % 2 == 0 and rows[3:] and not _is_seam(rows, gaps[0][0])
        else None
    )


def second_maze(rows: list[Row], wall: str) -> int | None:
    """The line on which another maze begins: after one of a few gaps, with solid wall on both sides of it."""
    gaps = [(above, below) for above, below in pairwise(rows) if below[0] > above[0] + 1]
    for pair in gaps if 3 * len(gaps) < len(rows) else ():
        if all(sum(map(line.count, wall)) >= len(line.strip()) - 2 for _, line in pair):
            return pair[1][0]
    return None
