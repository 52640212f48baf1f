"""Mazes with mud and water: a drawing of tiles, under a line such as `~ costs 9` for each kind of ground."""

import re
import string

import numpy as np

from game.files import Document, InputError, blaming
from game.mazes.formats.grid import Grid
from game.nav import Board, Point
from game.nav.board import check_size
from game.nav.given import MAX_COST

MUD, WATER = 3, 9  # what a step onto each costs
_USUAL = {MUD: (":", " (mud)"), WATER: ("~", " (water)")}
_WALL, _FLOOR, _START, _GOAL = "#.@>"
PRICE = re.compile(r"(?im)^[^\S\n]*(\S)[^\S\n]+costs[^\S\n]+(-?\d\S*)")


def draw(grid: Grid) -> str:
    """The ends have lines of their own if they stand on anything but plain floor."""
    board = grid.board
    costs, spare = board.unpad(board.flat_costs), iter(string.ascii_lowercase)
    tiles, prices = np.where(board.passable, _FLOOR, _WALL), []
    for cost in np.unique(costs[costs > 1]).tolist():
        symbol, name = _USUAL.get(cost) or (next(spare, ""), "")
        if not symbol:
            raise InputError("a drawing has symbols for 26 costs beside mud and water, and this maze has more")
        tiles[costs == cost] = symbol
        prices.append(f"{symbol} costs {cost}{name}")
    for symbol, end in (_GOAL, grid.nearest_goal() if grid.goals else None), (_START, grid.start):
        if end:
            tiles[end[::-1]] = symbol
            prices += [f"{symbol} costs {costs[end[::-1]]}"] * int(costs[end[::-1]] > 1)
    return "\n".join([*prices, "", *map("".join, tiles.tolist()), ""])


def read(document: Document) -> Grid | None:
    if not PRICE.search(document.head) or re.search(r"(?im)^\s*map\s*=", document.text):  # that one is a level
        return None
    return read_drawing(document)


def read_drawing(document: Document) -> Grid:
    prices, rows = _prices_and_rows(document)
    width = len(rows[0][1])
    with blaming(document.path, rows[0][0]):
        check_size(width, len(rows))
    stranger = re.compile(f"[^{re.escape(''.join(prices))}]")
    for number, row in rows:
        if found := stranger.search(row):
            raise document.error(f"{found[0]!r} has no cost; add a line such as `{found[0]} costs 3` above", number)
        if len(row) != width:
            raise document.error(f"this row has {len(row)} tiles, but the first has {width}", number)
    symbols = np.array([row for _, row in rows]).view("U1").reshape(-1, width)
    costs = np.select([symbols == symbol for symbol in prices], list(prices.values()))
    starts, goals = (_places(rows, symbol) for symbol in (_START, _GOAL))
    if starts[1:]:
        raise document.error(f"a second start, {_START}, is in this row", rows[starts[1][1]][0])
    return Grid(Board(costs > 0, costs), starts[0] if starts else None, tuple(goals))


def _prices_and_rows(document: Document) -> tuple[dict[str, int], list[tuple[int, str]]]:
    """A line with spaces between its words is a note, unless it is within the drawing."""
    prices, rows = dict[str, int](), list[tuple[int, str]]()
    for number, line in enumerate(document.lines, 1):
        if price := PRICE.match(line):
            symbol, cost = price[1].lower(), price[2]
            if not (cost.isdecimal() and len(cost) < 9 and 1 <= int(cost) <= MAX_COST):
                raise document.error(f"a cost is a whole number from 1 to {MAX_COST:,}, not {cost[:20]!r}", number)
            if symbol == _WALL or symbol in prices:
                raise document.error(f"{symbol!r} {'has a cost already' if symbol in prices else 'is wall'}", number)
            prices[symbol] = int(cost)
        elif line.strip():
            rows.append((number, line.strip().lower()))
    prices = {_WALL: 0, _FLOOR: 1, _START: 1, _GOAL: 1} | prices
    drawn = [
        place for place, (_, row) in enumerate(rows) if " " not in row and 2 * sum(map(row.count, prices)) > len(row)
    ]
    if not drawn:
        raise document.error("there is no maze with these costs; draw one with # for wall and . for floor", 1)
    first, last = drawn[0], drawn[-1]
    for number, row in rows[:first] + rows[last + 1 :]:
        if len(row) == len(rows[first][1]) and (" " not in row or row[0] == row[-1] == _WALL) and not row.isalpha():
            raise document.error("this row of the maze has symbols with no cost; use . for floor", number)
    return prices, rows[first : last + 1]


def _places(rows: list[tuple[int, str]], symbol: str) -> list[Point]:
    return [(found.start(), y) for y, (_, row) in enumerate(rows) for found in re.finditer(symbol, row)]
