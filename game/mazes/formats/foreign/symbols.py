"""Mazes drawn with one symbol a tile: any two for wall and floor, and perhaps letters for the ends."""

import re
from collections.abc import Iterable

import numpy as np

from game.files import Document, UnclearWallError, blaming
from game.kernels import Bools
from game.mazes.formats.foreign.block import emptied_row, ground_of, maze_rows, second_maze
from game.mazes.formats.foreign.border import is_walled_maze, may_be_open_ground
from game.mazes.formats.foreign.ends import MARKERS, Ends, grid_of, marked_ends
from game.mazes.formats.foreign.separators import Row, joined, rows_in
from game.mazes.formats.grid import Grid
from game.nav import Point
from game.nav.board import check_size

_BLANK = " .·_-░□⬜"  # these look like floor, the first most of all
_SOLID = "#█▓■⬛"  # and these like wall
USUAL_WALLS = "1Xx*%@Ww+"  # often wall, but sometimes the way through
_MOST_GOALS = 1000


def read(document: Document) -> Grid:
    sheet = _Sheet(document)
    named = sheet.named_wall
    ends = sheet.ends(excluding=named or sheet.ground)
    wall = named or sheet.deduce_wall(ends)
    floor = sheet.floor(wall)
    if " " in sheet.symbols and (line := emptied_row(sheet.rows)):
        raise document.error("this empty line may be a row of floor; fill it with spaces, or delete it", line)
    if line := second_maze(sheet.rows, wall):
        raise document.error("a second maze begins here; keep one in each file", line)
    others = [symbol for symbol in sheet.symbols if symbol not in wall and symbol not in ends.symbols]
    apart = f" between {sheet.separator}" if sheet.separator else ""
    reading = (
        f"lines {sheet.rows[0][0]}-{sheet.rows[-1][0]} as {sheet.width}x{len(sheet.rows)} tiles{apart}, "
        f"with {sheet.spell(wall)} for wall and {sheet.spell(others) or 'nothing'} for floor"
    )
    grid = grid_of(floor, ends, "tiles", reading)
    is_our_own = set(sheet.symbols) <= set("#.") and not (named or sheet.separator or grid.start)
    return Grid(grid.board) if is_our_own else grid


class _Sheet:
    """The maze's rows, one character a tile, without the text and the indent around them."""

    def __init__(self, document: Document) -> None:
        self.document = document
        lines, self.separator, self.stand_ins = joined(rows_in(document))
        self.named_wall = self._symbols_named(document.wall or "")
        self.ground = ground_of(lines, self.named_wall)
        block = maze_rows(lines, self.ground)
        if not block:
            cause = "there is no maze here; draw one with # for wall and . for floor"
            raise document.error(cause, lines[0][0] if lines else 1)
        filled = [line for _, line in block if line.strip()]
        self.indent = min(len(line) - len(line.lstrip()) for line in filled)
        self.width = max(len(line.rstrip()) for line in filled) - self.indent
        self.rows: list[Row] = [  # spaces all the way across are a row of floor
            (number, line[self.indent :].rstrip())
            for number, line in block
            if line.strip() or (" " in self.ground and line.startswith(" " * (self.indent + self.width)))
        ]
        with blaming(document.path, block[0][0]):
            check_size(self.width, len(self.rows))
        unusual = dict.fromkeys(map(ord, self.ground))
        rest = "".join(dict.fromkeys("".join(line.translate(unusual) for _, line in self.rows)))
        self.symbols = [symbol for symbol in self.ground if any(symbol in line for _, line in self.rows)] + list(rest)
        for symbol in self.named_wall:
            if symbol not in self.symbols:
                cause = f"the wall was given as {document.wall!r}, but this maze is drawn with"
                raise document.error(f"{cause} {self.spell(self.symbols)}", block[0][0])
        self._square_off()

    def _symbols_named(self, wall: str) -> str:
        for tile, stand_in in sorted(self.stand_ins.items(), key=lambda item: -len(item[0])):
            wall = re.sub(re.escape(tile), stand_in, wall, flags=re.IGNORECASE)
        return wall.replace("\ufe0f", "")

    def _name(self, symbols: Iterable[str]) -> str:
        """As the user would give them."""
        names = {stand_in: tile for tile, stand_in in self.stand_ins.items()}
        return "".join(names.get(symbol, symbol) for symbol in symbols)

    def spell(self, symbols: Iterable[str]) -> str:
        return " ".join("space" if symbol == " " else repr(self._name(symbol)) for symbol in list(symbols)[:12])

    def _square_off(self) -> None:
        """Editors drop the spaces that end a line. Where spaces are no part of the maze, a short row is a slip."""
        is_our_own = set(self.ground) <= set("#.") and " " not in "".join(line.lstrip() for _, line in self.rows[:99])
        for place, (number, line) in enumerate(self.rows):
            if "\t" in line:
                raise self.document.error("a tab cannot line up this row; use spaces", number, self._column(line, "\t"))
            if is_our_own and not self.separator:  # as in a level, all outside the drawing is wall
                self.rows[place] = number, line.lstrip().rjust(len(line), "#").ljust(self.width, "#")
            elif len(line) < self.width and " " not in self.symbols:
                raise self.document.error(f"this row has {len(line)} tiles, but the longest has {self.width}", number)
            else:
                self.rows[place] = number, line.ljust(self.width)
        self.symbols = [symbol for symbol in self.symbols if any(symbol in line for _, line in self.rows)]

    def _column(self, line: str, symbol: str) -> int | None:
        return None if self.separator else self.indent + line.index(symbol) + 1

    def ends(self, excluding: str) -> Ends:
        places: dict[str, list[Point]] = {}
        for symbol in self.symbols:
            rare = symbol in MARKERS and sum(line.count(symbol) for _, line in self.rows) <= _MOST_GOALS
            if rare and symbol not in excluding + self.ground:
                finder = re.compile(re.escape(symbol))
                places[symbol] = [(at.start(), y) for y, row in enumerate(self.rows) for at in finder.finditer(row[1])]
        return marked_ends(places)

    def floor(self, wall: str) -> Bools:
        digits = {ord(symbol): int(symbol not in wall) for symbol in self.symbols}
        floor = np.empty((len(self.rows), self.width), np.bool_)
        for y, (_, line) in enumerate(self.rows):
            floor[y] = np.frombuffer(line.translate(digits).encode(), np.bool_)
        return floor

    def deduce_wall(self, ends: Ends) -> str:
        """From the look of the two symbols, or from which of them encloses the other."""
        ground = [symbol for symbol in self.symbols if symbol not in ends.symbols]
        if ground[2:]:
            raise self._stranger(ground)
        blank = [symbol for symbol in ground if symbol in _BLANK]
        solid = [symbol for symbol in ground if symbol in _SOLID]
        if len(solid) == 1 or len(blank) == len(ground) == 1:
            return "".join(solid)
        if len(blank) == 1:
            return next(symbol for symbol in ground if symbol not in blank)
        for wall, other in (ground, ground[::-1]) if len(ground) == 2 else ():
            floor, is_usual = self.floor(wall), wall in USUAL_WALLS
            is_inverted = other in USUAL_WALLS and not is_usual
            if is_walled_maze(floor, connected=not is_usual) and not (is_inverted and may_be_open_ground(floor)):
                return wall
        doubt = f"nothing shows whether {' or '.join(map(self.spell, ground))} is the wall"
        raise UnclearWallError(doubt, list(map(self._name, ground)), self.document.path, self.rows[0][0])

    def _stranger(self, ground: list[str]) -> UnclearWallError:
        """For the first of the symbols that are left over when two are taken for wall and floor."""
        odd = ground[2]
        number, line = next(row for row in self.rows if odd in row[1])
        doubt = f"{self.spell(odd)} could be wall or floor, beside {self.spell(ground[0])} and {self.spell(ground[1])}"
        if ground[:2] in (["#", "."], [".", "#"]):
            doubt += " (only a level has game pieces, and a level has an explorer, @)"
        likely = sorted(ground[:2], key=lambda symbol: (symbol not in _SOLID, symbol in _BLANK))
        inked = [symbol for symbol in ground[2:12] if symbol not in _BLANK or symbol in "_-"]
        walls = [likely[0], likely[0] + "".join(inked), *(symbol for symbol in likely[1:] if symbol not in _BLANK)]
        choices = list(dict.fromkeys(map(self._name, walls)))
        return UnclearWallError(doubt, choices, self.document.path, number, self._column(line, odd))
