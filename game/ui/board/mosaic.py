"""Laying many small square pictures at once. Each distinct one is drawn once, and numpy does the copying."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.kernels import Bools, Ints
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache

# The neighbour that each bit of a mask stands for.
AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
NORTH, EAST, SOUTH, WEST, NORTH_WEST = 1, 2, 4, 8, 128
SIDES = NORTH | EAST | SOUTH | WEST
_STRIP_PIXELS = 128  # a strip is small, and stays in the processor's cache


def neighbours(grid: NDArray[Any]) -> list[NDArray[Any]]:
    """What lies each way in AROUND from every tile but those of the outer ring."""
    rows, columns = grid.shape
    return [grid[1 + dy : rows - 1 + dy, 1 + dx : columns - 1 + dx] for dx, dy in AROUND]


def mask(marked: list[Bools]) -> NDArray[np.uint8]:
    """A corner beside a marked side changes no picture, and is left out so that fewer need drawing."""
    bits = np.zeros(marked[0].shape, np.uint8)
    for bit, one in enumerate(marked):
        bits |= one.view(np.uint8) << bit
    sides = bits & SIDES
    return np.asarray(sides | (bits >> 4 & ~(sides | sides >> 1 | sides << 3)) << 4, np.uint8)


@screen_cache(256)
def depths(marked: int) -> NDArray[np.int8]:
    """How many pixels lie between each pixel of a tile and the nearest marked neighbour."""
    y, x = np.indices((ART, ART), np.int8)
    nearest = np.full((ART, ART), ART, np.int8)
    for bit, (dx, dy) in enumerate(AROUND):
        if marked >> bit & 1:
            nearest = np.minimum(nearest, np.maximum((0, ART - 1 - x, x)[dx], (0, ART - 1 - y, y)[dy]))
    return nearest


@screen_cache(1536)  # 3 kB each at the most
def _pixels(draw: Callable[..., Surface], side: int, *arguments: Any) -> bytes:
    image = draw(*arguments)
    return pygame.image.tobytes(image if side == ART else pygame.transform.smoothscale(image, (side, side)), "BGRA")


def lay(surface: Surface, area: Rect, draw: Callable[..., Surface], place: object, *arguments: NDArray[Any]) -> None:
    """Fill `area` with `draw(place, *arguments)` for each tile. The arguments are grids of small numbers."""
    rows, columns = arguments[0].shape
    side, keys = area.w // columns, np.zeros((rows, columns), np.int64)
    for grid in arguments:
        keys = keys * (int(grid.max()) + 2) + grid  # with room for -1
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    distinct = zip(*(grid.ravel()[firsts].tolist() for grid in arguments), strict=True)
    lines = np.frombuffer(b"".join([_pixels(draw, side, place, *row) for row in distinct]), np.uint32).reshape(-1, side)
    starts: Ints = which.reshape(rows, 1, columns) * side
    for first in range(0, rows, strip := _STRIP_PIXELS // side):
        pixels = lines.take(starts[first : first + strip] + np.arange(side)[:, None], axis=0)
        image = pygame.image.frombuffer(pixels.data, (area.w, len(pixels) * side), "BGRA")
        surface.blit(image, (area.left, area.top + first * side))
