"""The debug overlay on the board: every tile's height and its way down."""

from functools import partial
from math import ceil

import numpy as np
import pygame
from pygame import Vector2

from game.kernels import Ints
from game.nav.board import EAST, SOUTH
from game.rules.lights import Landscape
from game.rules.state import State
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.kit import text
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, SLOTS, WHITE, Style

_SMALLEST_CELL = 24  # pixels that a number needs; below it, every second or third tile is labelled
_MOST_ROWS = 27  # of numbers, however many pixels there are


@screen_cache(64)
def _dart(slot: int, way: int, zoom: float) -> pygame.Surface:
    """Notched, because a small arrow with a stem reads as a plus sign."""
    smoothing, side = 4, round(11 * zoom)
    image = pygame.Surface((side * smoothing,) * 2, pygame.SRCALPHA)
    angle = 90 * way + 45 * (way > 3)
    outline = [
        Vector2(corner).rotate(angle) * zoom * smoothing for corner in ((0, -3.4), (3, 2.8), (0, 1.2), (-3, 2.8))
    ]
    for colour, grow in (INK, 1.45), (SLOTS[slot].main, 1):
        pygame.draw.polygon(image, colour, [corner * grow + image.get_rect().center for corner in outline])
    return pygame.transform.smoothscale(image, (side, side))


def draw_field(brush: Brush, state: State, field: Landscape) -> list[Stamp]:
    """Returns the numbers that figures would hide, to go over them."""
    return draw_landscape(brush, field, state.occupants, brush.camera.area.h / _MOST_ROWS)


def draw_landscape(
    brush: Brush, field: Landscape, occupants: Ints | None = None, spacing: float = 0, in_tenths: bool = False
) -> list[Stamp]:
    """Numbers stand at least `spacing` pixels apart. Those that `occupants` would hide are returned, not drawn."""
    skip = ceil(max(_SMALLEST_CELL, spacing) / brush.camera.size)
    tiles, zoom = _sample(brush, field.basins, skip), brush.zoom * skip
    heights, slots, ways = (grid[tiles] for grid in field)
    points, sloping = brush.board.points(tiles), ways >= 0
    edges = points[sloping] + np.stack((EAST, SOUTH), axis=1)[ways[sloping]] * skip / 2
    darts = brush.many(partial(_dart, zoom=zoom), brush.middles(edges), slots[sloping], ways[sloping])

    def number(height: int) -> pygame.Surface:
        label = _label(height / 10 if in_tenths else height)
        return text.render(label, Style(min(20, 52 / len(label)), 600), WHITE, zoom / 2, outlined=True)

    def badge(height: int, slot: int) -> pygame.Surface:
        return tag(_label(height), zoom, INK, SLOTS[slot].dark, WHITE, size=14)

    brush.surface.fblits(darts)
    if skip > 1 or occupants is None:
        return list(brush.many(number, brush.middles(points), heights))
    taken = occupants[:, tiles].max(axis=0) >= 0
    brush.surface.fblits(brush.many(number, brush.middles(points[~taken]), heights[~taken]))
    return list(brush.many(badge, brush.middles(points[taken] + (0.38, -0.4)), heights[taken], slots[taken]))


def _label(height: float) -> str:
    return str(height).replace("-", "−")


def _sample(brush: Brush, basins: Ints, skip: int) -> Ints:
    """One lit tile for each square of `skip` a side. A fixed corner would not do: in a maze it can be all walls."""
    board, view = brush.board, brush.view.inflate(2 * skip, 2 * skip).clip(0, 0, brush.board.width, brush.board.height)
    rows = np.arange(view.top - view.top % skip, view.bottom, skip)
    columns = np.arange(view.left - view.left % skip, view.right, skip)
    chosen = np.zeros((len(rows), len(columns)), np.int32)
    for down, across in np.ndindex(min(skip, 2), min(skip, 2)):
        tiles = (np.minimum(rows + down, board.height) + 1)[:, None] * board.stride + columns + across + 1
        chosen = np.where(basins[tiles] >= 0, tiles, chosen)
    return chosen[chosen > 0]
