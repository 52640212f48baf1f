"""How mud and water look. Each has a pattern as well as a hue, and lets a search's light show round its edge."""

import numpy as np
import pygame

from game.kernels import Bools, Ints
from game.mazes.formats.costed import MUD, WATER
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.memory import screen_cache
from game.ui.lab import markers

_WET_FROM = (MUD + WATER) // 2  # a file may give other costs, which look like the nearer of the two
_COLOURS = (  # the ground and its pattern, for mud and then for water
    (theme.rgb("#4F431E"), theme.rgb("#827335")),
    (theme.WATER_DEEP, theme.WATER),
)
# In fourteenths of a tile. The middle is left clear for a number.
_PUDDLES = (2, 2, 3, 1), (1, 3, 5, 1), (10, 3, 2, 1), (2, 11, 2, 1), (9, 10, 3, 1), (8, 11, 5, 1)
_WAVES = (1, 3, 2, 1), (3, 2, 2, 1), (5, 3, 2, 1), (7, 11, 2, 1), (9, 10, 2, 1), (11, 11, 2, 1)


@screen_cache(48)
def tile(cost: int, side: int, lit: bool = False) -> pygame.Surface:
    wet = cost >= _WET_FROM
    (ground, pattern), image = _COLOURS[wet], pygame.Surface((side, side), pygame.SRCALPHA)
    image.set_clip(image.get_rect().inflate([-2 * max(1, round(side / 9)) * lit] * 2))
    image.fill(ground)
    for mark in _WAVES if wet else _PUDDLES:
        left, top, width, height = (length * side / 14 for length in mark)
        image.fill(pattern, (round(left), round(top), max(1, round(width)), max(1, round(height))))
    if not lit:
        pygame.draw.rect(image, theme.mix(ground, theme.INK, 0.25), (-1, -1, side + 1, side + 1), 1)
    return image


def _kinds(costs: Ints) -> tuple[tuple[int, Bools], ...]:
    return (MUD, (costs > 1) & (costs < _WET_FROM)), (WATER, costs >= _WET_FROM)


def paint(surface: pygame.Surface, camera: Camera, costs: Ints, lit: Bools) -> None:
    """Both arrays are cut to `markers.in_view`."""
    for cost, here in _kinds(costs):
        for is_lit in False, True:
            markers.scatter(Canvas(surface), camera, tile(cost, round(camera.size), is_lit), here & (lit == is_lit))


def tint(colours: np.ndarray, costs: Ints, lit: Bools) -> None:
    """For tiles too small to have a pattern; `colours` has a row of RGBX for each."""
    for cost, here in _kinds(costs):
        ground = np.array(_COLOURS[cost == WATER][1], np.uint8)
        colours[here, :3] = np.where(lit[here, None], colours[here, :3] // 2 + ground // 2, ground)
