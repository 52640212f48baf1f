"""Mazes drawn in text, four columns and two lines to a cell: the contest format, and mms's `.map`.

o---o---o
|     G |
o   o---o
| S     |
o---o---o
"""

import re

import numpy as np

from game.files import Document, blaming
from game.kernels import Bools, Bytes
from game.mazes.contest import ContestMaze
from game.nav import Point
from game.nav.board import Board, check_size

_SPACE = ord(" ")
# Any post, and any wall character but those that draw tiles.
_CLOSED_BORDER = re.compile(r"(\S)(?!\1)([^\w\s#.@>])\2\2(?:\S\2\2\2)*\S")
_ROW_OF_CELLS = re.compile(r"\|.*|[ SGsg]*\|[| SGsg]*")


def begins_at(lines: list[str], index: int) -> bool:
    """Whether this line is the top of a drawing, perhaps a damaged one."""
    top = lines[index].strip()
    if not top or top.startswith("|"):
        return False
    below = next((line.strip() for line in lines[index + 1 : index + 4] if line), "")
    if "---" in top and _ROW_OF_CELLS.fullmatch(below):
        return True
    return bool(_CLOSED_BORDER.fullmatch(top)) and (not below or (len(below) == len(top) and " " in below))


def read(document: Document, top: int) -> ContestMaze:
    """The drawing whose top border is `document.lines[top]`."""
    sheet = _Sheet(document, top)
    drawn = sheet.characters != _SPACE
    left, middle, right = (drawn[::2, offset::4] for offset in (1, 2, 3))
    sheet.refuse((left != right) | (left & ~middle), (0, 2), (1, 4), "this wall is only partly drawn")
    sheet.refuse(sheet.inside("|"), (1, 2), (0, 1), "this wall is out of line; walls stand in every fourth column")
    on_walls = np.isin(sheet.characters[1::2, ::4], list(b"SGsg"))
    sheet.refuse(on_walls, (1, 2), (0, 4), "this marker is on a wall; put it in the middle of a cell")

    passable = ~drawn[:, ::2]
    passable[::2, ::2], passable[1::2, 1::2] = False, True
    gaps = passable.copy()
    gaps[1:-1, 1:-1] = False
    sheet.refuse(gaps, (0, 1), (0, 2), "the border is open here")

    starts = sheet.inside("Ss")
    later = starts.copy()
    later.flat[starts.argmax()] = False
    sheet.refuse(later, (1, 2), (0, 1), "this is a second start; a maze has one S")
    start = next(iter(_cell_points(starts)), None)
    return ContestMaze.from_board(Board(passable), start, _cell_points(sheet.inside("Gg")))


def _cell_points(marks: Bools) -> tuple[Point, ...]:
    return tuple((column // 4 * 2 + 1, 2 * row + 1) for row, column in np.argwhere(marks).tolist())


class _Sheet:
    """The drawing's characters as a rectangle, without the title, notes, indent and blank lines around them."""

    def __init__(self, document: Document, top: int) -> None:
        self.document = document
        lines = document.lines
        border = lines[top].lstrip()
        self.indent, width = len(lines[top]) - len(border), len(border)
        if width % 4 != 1 or width < 5:
            cause = "the top border must be a post, then three dashes and a post for each cell, as in o---o---o"
            raise document.error(cause, top + 1, self.indent + width)
        last = next(at for at in range(len(lines) - 1, -1, -1) if lines[at].lstrip().startswith((border[:4], "|")))
        self.numbers = [index + 1 for index in range(top, last + 1) if lines[index]]
        with blaming(document.path, top + 1):
            check_size(width // 2 + 1, len(self.numbers))
        rows = "".join(self._row(place, width) for place in range(len(self.numbers)))
        if len(self.numbers) % 2 == 0 or len(self.numbers) < 3:
            raise document.error("the drawing stops here, without its bottom border", self.numbers[-1])
        encoded = rows.replace("\xa0", " ").encode("ascii", "replace")
        self.characters: Bytes = np.frombuffer(encoded, np.uint8).reshape(-1, width)

    def _row(self, place: int, width: int) -> str:
        number = self.numbers[place]
        line, end = self.document.lines[number - 1], self.indent + width
        row = line[self.indent :]
        if "\t" in row:
            raise self.document.error(
                "a tab cannot line up walls; use spaces", number, line.index("\t", self.indent) + 1
            )
        if len(line) != end or line[: self.indent].strip():
            cause = f"this line is too {'short to hold its walls' if len(line) < end else 'long'}"
            raise self.document.error(f"{cause}: the top border ends in column {end}", number, min(len(line), end) + 1)
        if row[1:4] == "---" if place % 2 else row[0] == "|":
            missing = "cells" if place % 2 else "posts"
            raise self.document.error(f"a line of {missing} is missing above this one", number, self.indent + 1)
        return row

    def inside(self, letters: str) -> Bools:
        """Where the lines of cells have one of these letters between their walls."""
        found = np.logical_or.reduce([self.characters[1::2] == ord(letter) for letter in letters])
        found[:, ::4] = False
        return np.asarray(found)

    def refuse(self, faults: Bools, rows: tuple[int, int], columns: tuple[int, int], cause: str) -> None:
        """Raise at the first fault. `rows` and `columns` are the (first, step) by which `faults` samples the sheet."""
        if faults.any():
            row, column = divmod(int(faults.argmax()), faults.shape[1])
            line = self.numbers[rows[0] + rows[1] * row]
            raise self.document.error(cause, line, self.indent + columns[0] + columns[1] * column + 1)


def write_contest(maze: ContestMaze) -> bytes:
    return _draw(maze, "o", marked=True)


def write_map(maze: ContestMaze) -> bytes:
    # mms never looks inside a cell, so an unusual start or goal can ride along.
    return _draw(maze, "+", marked=maze != maze.unmarked())


def _draw(maze: ContestMaze, post: str, *, marked: bool) -> bytes:
    solid = ~maze.board.passable
    sheet = np.full((solid.shape[0], 4 * maze.width + 2), _SPACE, np.uint8)
    sheet[:, -1] = ord("\n")
    sheet[::2, :-1:4] = ord(post)
    sheet[1::2, :-1:4][solid[1::2, ::2]] = ord("|")
    for offset in 1, 2, 3:
        sheet[::2, offset:-1:4][solid[::2, 1::2]] = ord("-")
    if marked:
        for x, y in maze.goals:
            sheet[y, 2 * x] = ord("G")
        x, y = maze.start
        sheet[y, 2 * x - (maze.start in maze.goals)] = ord("S")  # beside the G, where one cell is both
    return sheet.tobytes()
