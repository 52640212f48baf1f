"""The picture of a run that was won: the party above the drowned ruin, at sunrise."""

from collections.abc import Sequence
from math import sin

import numpy as np
import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.memory import screen_cache

_PIXEL = 4  # canvas units
_SKY = theme.STONE1, theme.SLOTS[2].floor_ramp[3], theme.SLOTS[2].dark, theme.RUST, theme.AMBER
_DITHER = np.array([[0, 2], [3, 1]]) / 4
_HORIZON, _LEDGE = 0.6, 0.82  # down the picture
_TOWERS = (0.06, 7, 22), (0.13, 12, 9), (0.22, 6, 30), (0.72, 9, 13), (0.81, 7, 26), (0.9, 13, 16)  # x, width, height


@screen_cache(1)
def _landscape(art: tuple[int, int], size: tuple[int, int]) -> pygame.Surface:
    (width, height), image = art, pygame.Surface(art)
    x, y = np.mgrid[:width, :height]
    horizon, ledge = round(height * _HORIZON), round(height * _LEDGE)
    glow = 1 - np.hypot((x - width / 2) / (1.1 * width), (y - horizon) / (1.05 * horizon))
    bands = np.clip(glow * (len(_SKY) - 0.4) + _DITHER[x % 2, y % 2] - 0.3, 0, len(_SKY) - 1).astype(int)
    pygame.surfarray.blit_array(image, np.array(_SKY)[bands])
    pygame.draw.circle(image, theme.BONE, (width // 2, horizon), height // 9)
    for share, wide, tall in _TOWERS:
        left = round(share * width)
        image.fill(theme.STONE1, (left, horizon - tall, wide, tall))
        for merlon in range(left, left + wide - 1, 3):
            image.fill(theme.STONE1, (merlon, horizon - tall - 2 + merlon % 2, 2, 2))
    image.fill(theme.WATER_DEEP, (0, horizon, width, height))
    for row in range(horizon + 1, ledge, 2):
        reach = round((height // 9) * (1 + 0.5 * sin(row * 2.3)))
        image.fill(theme.WATER, (row * 53 % width, row, 14, 1))
        image.fill(theme.AMBER if row % 4 < 2 else theme.RUST, (width // 2 - reach, row, 2 * reach, 1))
    image.fill(theme.INK, (0, ledge, width, height))
    for course, top in enumerate(range(ledge + 1, height, 6)):
        for left in range(-6 * (course % 2), width, 12):
            image.fill(theme.STONE2 if course else theme.STONE4, (left, top, 11, 5))
    return pygame.transform.scale(image, size)


def draw_victory_picture(canvas: Canvas, rect: Rect, party: Sequence[str]) -> None:
    area = canvas.pixels(rect)
    canvas.surface.blit(_landscape((rect.w // _PIXEL, rect.h // _PIXEL), area.size), area)
    ground = rect.y + rect.h * _LEDGE + 10
    for slot, kind in enumerate(party):
        hop = max(0, sin(canvas.now * 4 - slot)) * 10
        canvas.sprite(kind, (rect.centerx + 96 * (slot - 1), ground - hop), _PIXEL, slot=slot, anchor="midbottom")
    canvas.sprite("chest", (rect.centerx - 200, ground), _PIXEL, anchor="midbottom")
    canvas.sprite("idol", (rect.centerx + 200, ground), _PIXEL, anchor="midbottom")
