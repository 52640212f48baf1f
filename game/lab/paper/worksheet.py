"""Mazes to solve with a pencil, and then their answers."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from game.content.files.maze_picture import has_thin_walls
from game.lab.figures import distance
from game.lab.handout import LAYOUTS, PAPERS, Handout, Sheet, check_printable, door
from game.lab.paper import ground
from game.lab.paper.ground import Frame
from game.lab.paper.page import (
    FAINT,
    GOAL,
    INK,
    PAPER,
    ROUTE,
    RULE,
    START,
    WALL,
    blank_page,
    drawing,
    name_line,
    saved,
    size_to_fit,
)
from game.lab.puzzle import Puzzle
from game.lab.runs import route_length
from game.nav import Point, shortest_path

_MARGIN, _HEADER, _GUTTER, _DOORWAY = 44, 52, 26, 20  # points
_LARGEST_TILE, _RULED_FROM = 40, 8


def worksheet(sheets: Sequence[Sheet], handout: Handout, kind: str = "pdf", dpi: float = 200) -> bytes:
    """A "png" or an "svg" is one page: the first of the answers, if they are wanted."""
    for sheet in sheets:
        check_printable(sheet.puzzle.board.width, sheet.puzzle.board.height)
    with drawing():
        if kind != "pdf":
            return saved(list(islice(_pages(sheets, handout, handout.answers, dpi), 1)), kind)
        parts = (False, True) if handout.answers else (False,)
        return saved([page for solved in parts for page in _pages(sheets, handout, solved, dpi)], kind)


def _pages(sheets: Sequence[Sheet], handout: Handout, solved: bool, dpi: float) -> Iterator[Any]:
    board, (width, height) = sheets[0].puzzle.board, PAPERS[handout.paper]
    columns, rows = LAYOUTS[handout.per_page]
    if columns == rows and board.width > 1.2 * board.height:
        width, height = height, width
    across, down = (width - 2 * _MARGIN + _GUTTER) / columns, (height - 2 * _MARGIN - _HEADER + _GUTTER / 2) / rows
    for first in range(0, len(sheets), handout.per_page):
        axes = blank_page(width, height, dpi)
        _header(axes, width, handout.title, solved)
        for place, sheet in enumerate(sheets[first : first + handout.per_page]):
            left, top = _MARGIN + place % columns * across, _MARGIN + _HEADER + place // columns * down
            label = f"Maze {first + place + 1}" if sheets[1:] else ""
            _maze(axes, (left, top, across - _GUTTER, down - _GUTTER / 2), sheet, label, solved)
        yield axes.figure


def _header(axes: Axes, width: float, title: str, solved: bool) -> None:
    right, base = width - _MARGIN, _MARGIN + 20
    size = size_to_fit(title, 22, right - _MARGIN - (90 if solved else 190), 700)
    axes.text(_MARGIN, base, title, size=size, weight=700)
    name_line(axes, right, base, solved)
    axes.plot((_MARGIN, right), (base + 13, base + 13), color=RULE, linewidth=1)


def _maze(axes: Axes, box: tuple[float, float, float, float], sheet: Sheet, label: str, solved: bool) -> None:
    (left, top, width, height), puzzle = box, sheet.puzzle
    board, kinds = puzzle.board, ground.terrains(puzzle.board)
    thin = has_thin_walls(board) and all(x % 2 and y % 2 for x, y in (puzzle.start, puzzle.goal))
    # Where walls are whole tiles, a door would be one more tile to pay for, and the answer no longer the lab's.
    doors = {end: way for end in (puzzle.start, puzzle.goal) if thin and (way := door(board, end))}
    beside = 2 * _DOORWAY if any(dx for dx, _ in doors.values()) else 0
    room = width - 2 * beside, height - 2 * _DOORWAY - 14 * bool(kinds)
    tile = min(room[0] / (board.width - thin), room[1] / (board.height - thin), _LARGEST_TILE)
    wide, tall = (board.width - thin) * tile, (board.height - thin) * tile
    left, top = left + (width - wide) / 2, top + _DOORWAY + (room[1] - tall) / 2
    frame, walls = Frame(left - thin * tile / 2, top - thin * tile / 2, tile), ~board.passable
    for (x, y), (dx, dy) in doors.items():
        walls[y + dy, x + dx] = False
    for terrain, where in kinds:
        ground.blocks(axes, frame, where, terrain.tint, zorder=1)
        ground.signs(axes, terrain, frame.middles(np.argwhere(where)[:, ::-1]), tile * 0.55)
    if thin:
        ground.thin_walls(axes, frame, walls, INK, min(2.2, tile / 3.5))
    else:
        ground.blocks(axes, frame, walls, WALL)
        if tile >= _RULED_FROM:
            ground.rules(axes, frame, board)
    for end, word, colour in (puzzle.start, "Start", START), (puzzle.goal, "Finish", GOAL):
        _end(axes, frame, end, doors.get(end), word, colour, thin)
    note = _answer(axes, frame, puzzle, doors, thin) if solved else ""
    # Captions go in the corners that the doors leave free.
    above, below = ([x > board.width / 2 for (x, _), way in doors.items() if way == (0, side)] for side in (-1, 1))
    edge, side = (left, "left") if any(above) else (left + wide, "right")
    axes.text(edge, top - 7, label, ha=side, size=11, weight=700)
    edge, side = (left, "left") if all(below) else (left + wide, "right")
    axes.text(edge, top + tall + 13, note or sheet.note, ha=side, size=8, color=FAINT)
    if kinds:
        prices = ". ".join(["A step onto floor costs 1", *(terrain.name for terrain, _ in kinds)])
        axes.text(left + wide / 2, top + tall + _DOORWAY + 12, f"{prices}.", size=9, ha="center")


def _end(axes: Axes, frame: Frame, end: Point, way: Point | None, word: str, colour: str, thin: bool) -> None:
    """An arrow through its door, or else a lettered disc."""
    middle = frame.middles(end)[0]
    if way is None:
        size = max(7, frame.tile * (1.4 if thin else 0.85))
        axes.plot(*middle, "o", markersize=size, color=colour, zorder=6)
        axes.text(
            middle[0],
            middle[1],
            "S" if word == "Start" else "G",
            size=size * 0.7,
            weight=700,
            color=PAPER,
            ha="center",
            va="center_baseline",
            zorder=7,
        )
        return
    outward = np.array(way)
    threshold = middle + outward * frame.tile
    near, far = threshold + outward * 2, threshold + outward * 16
    arrow = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.6, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", *((near, far) if word == "Start" else (far, near)), arrowprops=arrow)
    inward = 1 if middle[0] - frame.left < 60 else -1
    x, y = threshold + ((way[0] * 20, -10) if way[0] else (inward * 7, way[1] * 10))
    side = "center" if way[0] else "left" if inward > 0 else "right"
    axes.text(x, y, word, weight=700, color=colour, ha=side, va="center_baseline")


def _answer(axes: Axes, frame: Frame, puzzle: Puzzle, doors: dict[Point, Point], thin: bool) -> str:
    """Draws the best route, and returns what to say of it."""
    route = shortest_path(puzzle.board, puzzle.start, puzzle.goal)
    if route is None:
        return "There is no way through"
    entrance, way_out = (np.add(end, doors.get(end, (0, 0))) for end in (puzzle.start, puzzle.goal))
    line = frame.middles(np.vstack((entrance, route, way_out)))
    axes.plot(
        *line.T, color=ROUTE, linewidth=min(3.5, frame.tile * (0.55 if thin else 0.3)), solid_capstyle="butt", zorder=5
    )
    if puzzle.board.costs is not None:
        return f"The cheapest way from S to G costs {distance(route_length(puzzle.board, route) or 0)}"
    return f"Shortest: {(len(route) - 1) // (1 + thin):,} steps"  # with thin walls, from cell to cell
