"""The debug overlay on the board: every tile's height and its way down."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Vector2

from game.nav.board import DIRECTIONS
from game.rules.lights import Landscape
from game.rules.state import State
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.board.ground import crop
from game.ui.kit import text
from game.ui.kit.theme import INK, SLOTS, WHITE, Style

_SMALLEST_CELL = 26  # pixels that a number needs; below it, every second or third tile is labelled


@lru_cache(maxsize=64)
def _dart(slot: int, way: int, zoom: float) -> pygame.Surface:
    """Notched, because a small arrow with a stem reads as a plus sign."""
    smoothing, side = 4, round(11 * zoom)
    image = pygame.Surface((side * smoothing,) * 2, pygame.SRCALPHA)
    outline = [
        Vector2(corner).rotate(90 * way) * zoom * smoothing for corner in ((0, -3.4), (3, 2.8), (0, 1.2), (-3, 2.8))
    ]
    for colour, grow in (INK, 1.45), (SLOTS[slot].main, 1):
        pygame.draw.polygon(image, colour, [corner * grow + image.get_rect().center for corner in outline])
    return pygame.transform.smoothscale(image, (side, side))


def draw_field(brush: Brush, state: State, field: Landscape) -> list[Stamp]:
    """Returns the numbers of occupied tiles, as tags to go over the figures."""
    skip = int(np.ceil(_SMALLEST_CELL / brush.camera.size))
    view = brush.view.move(-(brush.view.x % skip), -(brush.view.y % skip)).inflate(2 * skip, 2 * skip)
    grids = (*field, state.occupants.max(axis=0))
    heights, basins, ways, occupants = (crop(brush.board.unpad(grid), view, -1, skip) for grid in grids)
    zoom = brush.zoom * skip
    darts: list[Stamp] = []
    numbers: list[Stamp] = []
    tags: list[Stamp] = []
    for row, column in np.argwhere(basins >= 0).tolist():
        x, y = view.x + column * skip, view.y + row * skip
        height, slot, way = (int(grid[row, column]) for grid in (heights, basins, ways))
        if way >= 0:
            dx, dy = DIRECTIONS[way]
            image = _dart(slot, way, zoom)
            darts.append((image, image.get_rect(center=brush.camera.middle((x + dx * skip / 2, y + dy * skip / 2)))))
        label = str(height).replace("-", "−")
        if occupants[row, column] >= 0 and skip == 1:
            image = tag(label, zoom, INK, SLOTS[slot].dark, WHITE, size=14)
            tags.append((image, image.get_rect(center=brush.camera.pixel((x + 0.88, y + 0.1)))))
        else:
            image = text.render(label, Style(min(20, 52 / len(label)), 600), WHITE, zoom / 2, outlined=True)
            numbers.append((image, image.get_rect(center=brush.camera.middle((x, y)))))
    brush.surface.fblits(darts + numbers)
    return tags
