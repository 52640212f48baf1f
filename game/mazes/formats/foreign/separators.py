"""Rows whose tiles stand apart, as in CSV, a printed array or a list in a program, made into one character a tile."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from game.files import Document

Row = tuple[int, str]  # a line's number and its text

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
_NUMBER = r"-?\d{1,3}(?:\.\d*)?(?:e[+-]\d\d)?"
_TILE = re.compile(rf"""(?i)({_NUMBER})|(true|false)|"(.?)"|'(.?)'|(.?)""")
_OPENING = re.compile(r"^(?:[\w .=]*[\[({])?[\[({\s]*")  # as in "maze = np.array([["
_LIST = re.compile(r"[\[({]([^][(){}:]++)[\])}]")
_LISTS = re.compile(rf"[\[({{]\s*+(?:{_LIST.pattern}[\s,]*+){{2,}}+[\])}}]")
_ITEM = re.compile(r"""'[^']*'|"[^"]*"|\S+""")
_SHORTENED = re.compile(r"\[\[[^][]+? \.\.\.,? ")
_QUOTED = re.compile(r"""(?:[\w .=]*[\[({])?\s*(["'])([^"']{2,})\1[\s,;\])}]*""")  # a whole row as one string
_SAMPLE = 40  # lines, and ten times as many characters of each, by which the separator is known
_PRIVATE = 0xF0000  # characters from here stand in for tiles written with several, such as 255


class Sheet(NamedTuple):
    rows: list[Row]  # a line that is not a row of tiles is as it was
    separator: str  # in words; empty if there is none
    stand_ins: dict[str, str]  # for each tile written with several characters


@lru_cache(256)
def _tile(cell: str) -> str | None:
    match = _TILE.fullmatch(cell.strip())
    if match is None:
        return None
    if match[1]:
        return f"{float(match[1]):g}"
    return match[2].lower() if match[2] else match[3] or match[4] or match[5] or " "


def _cells(line: str, separator: str, *, slips: bool = False) -> list[str] | None:
    """None unless the line is two or more tiles with that separator between. With `slips`, a few may be words."""
    if line.rstrip(" \t,;").endswith(("]", ")", "}")):
        line = _OPENING.sub("", line).rstrip(" \t,;").rstrip("])};")
    cells = line.split() if separator == " " else line.split(separator)
    tiles = list(map(_tile, cells))
    words = tiles.count(None)
    if len(tiles) < 2 or (words and not (slips and 2 * words < len(tiles))):
        return None
    return [tile or cell.strip()[:20] for tile, cell in zip(tiles, cells, strict=True)]


def separator_of(rows: list[Row]) -> str | None:
    """One that splits every line that looks like the maze, and not only those rows which happen to alternate."""
    middle = max(0, len(rows) - _SAMPLE) // 2
    lines = [line for _, line in rows[:_SAMPLE] + rows[_SAMPLE + middle :][:_SAMPLE]]
    for separator in _SEPARATORS:
        sample = [line if len(line) < 10 * _SAMPLE else line[: 10 * _SAMPLE].rsplit(separator, 1)[0] for line in lines]
        sample = [_OPENING.sub("", line) if len(line) > 9 * _SAMPLE else line for line in sample]
        split = [line for line in sample if separator in line.strip(" \t") and _cells(line, separator)]
        if not split:
            continue
        alphabet, longest = set("".join(split)), max(map(len, split))
        whole = [line for line in sample if line.strip()[1:] and not _cells(line, separator) and len(set(line)) <= 5]
        rivals = [line for line in whole if set(line) <= alphabet and 2 * len(line) > longest]
        if not rivals and sum(map(len, split)) > sum(map(len, whole)):
            return separator
    return None


def _every_other(rows: list[Row]) -> list[Row] | None:
    """Where single spaces part the tiles, a tile may be a space too, so only its column tells."""
    listed = [line for _, line in rows if _cells(line, " ")]
    longest = max(len(line.strip()) for line in listed)
    wide = [line for line in listed if 2 * len(line.strip()) > longest]
    indent = min(len(line) - len(line.lstrip()) for line in wide)
    if any(line[indent + 1 :: 2].strip() for line in wide) or len({len(line.split()) for line in wide}) == 1:
        return None
    return [(number, line if line[indent + 1 :: 2].strip() else line[indent::2]) for number, line in rows]


def rows_in(document: Document) -> list[Row]:
    """Its lines; or, of a list of lists, the inner ones, wherever a printer has broken them."""
    text = document.text.replace("\xa0", " ").replace("\ufe0f", "")  # the second only asks for an emoji in colour
    if gap := _SHORTENED.search(document.head):
        cause = "numpy has left tiles out, at '...'; save the whole array with numpy.savetxt"
        raise document.error(cause, document.head.count("\n", 0, gap.start()) + 1)
    found = list(islice(_LISTS.finditer(text), 2)) if any(bracket in text for bracket in "[({") else []
    if not found:
        return [row for row in enumerate(text.split("\n"), 1) if row[1]]
    if found[1:]:
        cause = "a second list of lists begins here; keep only the maze's"
        raise document.error(cause, text.count("\n", 0, found[1].start()) + 1)
    rows, number, place = [], 1, 0
    for row in _LIST.finditer(text, *found[0].span()):
        number, place = number + text.count("\n", place, row.start()), row.start()
        items = row[1].replace("\n", " ").strip().removesuffix(",")
        rows.append((number, f"[{items if ',' in items else ','.join(_ITEM.findall(items))}]"))
    return rows


def joined(rows: list[Row]) -> Sheet:
    rows = [(number, quoted[2] if (quoted := _QUOTED.fullmatch(line)) else line) for number, line in rows]
    separator = separator_of(rows)
    if separator is None:
        return Sheet(rows, "", {})
    if separator == " " and (narrowed := _every_other(rows)):
        return Sheet(narrowed, _SEPARATORS[separator], {})
    stand_ins: dict[str, str] = {}

    def one_character(tile: str) -> str:
        return tile if len(tile) == 1 else stand_ins.setdefault(tile, chr(_PRIVATE + len(stand_ins) % 0xFFFF))

    split = ((number, line, _cells(line, separator, slips=True)) for number, line in rows)
    rows = [(number, "".join(map(one_character, cells)) if cells else line) for number, line, cells in split]
    return Sheet(rows, _SEPARATORS[separator], stand_ins)
