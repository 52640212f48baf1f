"""A maze as a PNG or a printable SVG: black on white, with its start, its goals and, if wanted, the way between."""

import io
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.files import InputError
from game.kernels import Bools, Ints
from game.mazes.contest import ContestMaze
from game.mazes.formats import Grid
from game.mazes.formats.costed import MUD, WATER
from game.mazes.measures import corners
from game.nav import Board, Point, shortest_path

MAX_SVG_TILES = 2**22  # by then a wall is 0.1 mm wide on the page

_PAPER, _INK, _ROUTE, _START, _GOAL = _COLOURS = "#ffffff", "#14121f", "#e0402a", "#1d7a46", "#1d5590"
MUD_TINT, WATER_TINT, OTHER_TINT = _TINTS = "#d2b496", "#a9cdf2", "#d0d0d0"
_PNG_SIDE = 2000  # pixels that a picture grows to, at most
_A4, _MARGIN = (210, 297), 15  # millimetres


class Plate(NamedTuple):
    """What a picture shows."""

    board: Board
    start: Point | None
    goals: tuple[Point, ...]
    route: Ints | None  # None when it was not asked for, or there is none


def plate(grid: Grid, *, solved: bool, is_level: bool = False) -> Plate:
    """A maze that names no ends goes from its first open tile to its last. A level has only the ends that it shows."""
    board = grid.board
    first, last = (None, ()) if is_level or not board.passable.any() else (corners(board)[0], corners(board)[1:])

    def is_open(point: Point) -> bool:
        return board.contains(point) and bool(board.passable[point[::-1]])

    start = next(filter(is_open, [grid.start]), None) if grid.start else first
    goals = tuple(filter(is_open, grid.goals or last))
    if solved and is_level and not (start and goals):
        missing = "explorer" if goals else "stairs"
        raise InputError(f"this level has no {missing}, so there is no route to draw as its solution")
    if not (solved and start and goals):
        return Plate(board, start, goals, None)
    return Plate(board, start, goals, shortest_path(board, start, Grid(board, start, goals).nearest_goal()))


def grounds(board: Board) -> dict[str, Bools]:
    """By tint: where there is mud, water, and ground of any other cost."""
    if board.costs is None:
        return {}
    mud, water = board.costs == MUD, board.costs == WATER
    kinds = zip(_TINTS, (mud, water, (board.costs > 1) & ~mud & ~water), strict=True)
    return {tint: where for tint, where in kinds if where.any()}


def has_thin_walls(board: Board) -> bool:
    if board.costs is not None:  # mud between two cells needs a whole tile
        return False
    try:
        ContestMaze.from_board(board)
    except InputError:
        return False
    return True


def _edges(tiles: int, wall: int, cell: int) -> Ints:
    """Where each column or row of tiles begins, and where the last ends. Even ones are `wall` wide."""
    return np.concatenate(([0], np.cumsum(np.resize([wall, cell], tiles)))).astype(np.int32)


class _Ruler:
    """Turns tiles into whole units of a picture."""

    def __init__(self, board: Board, wall: int, cell: int) -> None:
        self.xs, self.ys = _edges(board.width, wall, cell), _edges(board.height, wall, cell)
        self.size = int(self.xs[-1]), int(self.ys[-1])

    def middles(self, points: Ints | list[Point]) -> list[tuple[float, float]]:
        x, y = np.reshape(points, (-1, 2)).astype(np.intp).T
        across, down = (self.xs[x] + self.xs[x + 1]) / 2, (self.ys[y] + self.ys[y + 1]) / 2
        return list(zip(across.tolist(), down.tolist(), strict=True))


def _bends(route: Ints) -> Ints:
    """Only the ends of a route and the tiles where it turns."""
    keep = np.ones(len(route), np.bool_)
    keep[1:-1] = np.diff(route, 2, axis=0).any(axis=1)
    return route[keep]


def maze_png(shown: Plate) -> bytes:
    from PIL import Image, ImageDraw  # here, or every window would carry it

    board = shown.board
    room = _PNG_SIDE // max(board.width, board.height)  # pixels for each tile
    wall = cell = min(max(room, 1), 24)
    if room >= 2 and has_thin_walls(board):
        wall = max(1, cell // 4)
        cell = 2 * cell - wall
    ruler, margin = _Ruler(board, wall, cell), cell * (room >= 1)
    tiles, tinted = (~board.passable).view(np.uint8), grounds(board)
    for number, where in enumerate(tinted.values(), len(_COLOURS)):
        tiles[where] = number
    image = Image.fromarray(np.pad(tiles.repeat(np.diff(ruler.ys), 0).repeat(np.diff(ruler.xs), 1), margin))
    image.putpalette(bytes.fromhex("".join((*_COLOURS, *tinted)).replace("#", "")))
    pen, shift = ImageDraw.Draw(image), margin - 0.5  # Pillow counts from the middle of a pixel

    def square(x: float, y: float, reach: float) -> tuple[float, float, float, float]:
        return x + shift - reach, y + shift - reach, x + shift + reach, y + shift + reach

    if shown.route is not None:
        bends, reach = ruler.middles(_bends(shown.route)), cell // 8
        for one, other in pairwise(bends):
            (x, y), (far_x, far_y) = sorted((one, other))
            pen.rectangle((*square(x, y, reach)[:2], *square(far_x, far_y, reach)[2:]), _COLOURS.index(_ROUTE))
    reach = max(cell * 3 // 10, min(ruler.size) // 200)  # never too small to find
    for x, y in ruler.middles(list(shown.goals)):
        pen.rectangle(square(x, y, reach), _COLOURS.index(_GOAL))
    for x, y in ruler.middles([shown.start] if shown.start else []):
        (pen.ellipse if reach > 1 else pen.rectangle)(square(x, y, reach * 9 // 8), _COLOURS.index(_START))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=6 if room else 1)
    return file.getvalue()


def stretches(marked: Bools) -> tuple[Ints, Ints, Ints]:
    """The row, first column and end column of each unbroken stretch."""
    rows, columns = np.nonzero(np.diff(np.pad(marked, ((0, 0), (1, 1))), axis=1))
    return rows[::2].astype(np.int32), columns[::2].astype(np.int32), columns[1::2].astype(np.int32)


def _outlines(walls: Bools, ruler: _Ruler, *, thin: bool) -> str:
    """One path of rectangles, so that no seam shows between them. Thin walls are whole in both directions."""
    row, left, right = stretches(walls & (np.arange(len(walls))[:, None] % 2 == 0) if thin else walls)
    boxes = np.stack((left, row, right, row + 1))
    if thin:
        column, top, bottom = stretches(walls.T[::2])
        upright = np.stack((2 * column, top, 2 * column + 1, bottom))
        boxes = np.hstack((boxes, upright[:, bottom - top > 1]))
    sides = np.stack((ruler.xs[boxes[0]], ruler.ys[boxes[1]], ruler.xs[boxes[2]], ruler.ys[boxes[3]]), axis=1)
    batches = np.array_split(sides, 1 + len(sides) // 10_000)  # as Python numbers, all at once would take 300 MB
    return "".join(
        "M%d %dH%dV%dH%dz\n" * len(batch) % tuple(batch[:, [0, 1, 2, 3, 0]].ravel().tolist()) for batch in batches
    )


def maze_svg(shown: Plate) -> bytes:
    """One A4 page, turned to suit the maze."""
    board = shown.board
    if board.width * board.height > MAX_SVG_TILES:
        raise InputError(f"an SVG may show {MAX_SVG_TILES:,} tiles, not {board.width}x{board.height}; use a PNG")
    thin = has_thin_walls(board)
    wall, cell = (2, 14) if thin else (10, 10)
    ruler = _Ruler(board, wall, cell)
    (width, height), page = ruler.size, _A4[::-1] if board.width > board.height else _A4
    scale = min((page[0] - 2 * _MARGIN) / width, (page[1] - 2 * _MARGIN) / height)
    corner = (page[0] - width * scale) / 2, (page[1] - height * scale) / 2
    shapes = [
        f'<path fill="{tint}" d="{_outlines(where, ruler, thin=False)}"/>' for tint, where in grounds(board).items()
    ]
    shapes.append(f'<path id="walls" fill="{_INK}" d="{_outlines(~board.passable, ruler, thin=thin)}"/>')
    if shown.route is not None:
        points = " ".join(f"{x:.0f},{y:.0f}" for x, y in ruler.middles(_bends(shown.route)))
        stroke = f'stroke="{_ROUTE}" stroke-width="{min(cell, max(cell / 4, 0.5 / scale)):.1f}" stroke-linejoin="round"'
        shapes.append(f'<polyline id="solution" fill="none" {stroke} points="{points}"/>')
    reach = max(4, round(1.2 / scale))  # never too small to find on the page
    for x, y in ruler.middles(list(shown.goals)):
        size = f'width="{2 * reach}" height="{2 * reach}"'
        shapes.append(f'<rect x="{x - reach:.0f}" y="{y - reach:.0f}" {size} fill="{_GOAL}"/>')
    for x, y in ruler.middles([shown.start] if shown.start else []):
        shapes.append(f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{reach * 1.125}" fill="{_START}"/>')
    lines = (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{page[0]}mm" height="{page[1]}mm" viewBox="0 0 {page[0]} {page[1]}">',
        f'<rect width="{page[0]}" height="{page[1]}" fill="{_PAPER}" stroke="none"/>',
        f'<g stroke="none" transform="translate({corner[0]:.3f} {corner[1]:.3f}) scale({scale:.9f})">',
        *shapes,
        "</g>\n</svg>\n",
    )
    return "\n".join(lines).encode()


PICTURES: dict[str, Callable[[Plate], bytes]] = {"png": maze_png, "svg": maze_svg}
