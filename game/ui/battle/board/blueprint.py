"""How a command that is only being considered looks: blue and dashed, as nothing real ever does."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.rules.events import Appeared, Reshaped, Walked
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.battle.outlook import Outlook
from game.ui.board import craft
from game.ui.board.ground import crop
from game.ui.kit.camera import ART
from game.ui.kit.canvas import Canvas
from game.ui.kit.memory import picture_cache, screen_cache
from game.ui.kit.sprites import art, enlarge
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE, INK, Colour, mix

DARK = mix(BLUEPRINT, INK, 0.35)


def dashed(surface: Surface, rect: Rect, width: int, fill: Colour | None = BLUEPRINT) -> None:
    """In pixels."""
    if fill:
        surface.fill(fill, rect)
    dash = 3 * width
    for x in range(rect.left, rect.right, dash + 2 * width):
        for y in rect.top, rect.bottom - width:
            surface.fill(BLUEPRINT_LINE, Rect(x, y, dash, width).clip(rect))
    for y in range(rect.top, rect.bottom, dash + 2 * width):
        for x in rect.left, rect.right - width:
            surface.fill(BLUEPRINT_LINE, Rect(x, y, width, dash).clip(rect))


def box(canvas: Canvas, rect: Rect, fill: Colour = BLUEPRINT) -> None:
    dashed(canvas.surface, canvas.pixels(rect), canvas.thickness(2), fill)


def ridges(brush: Brush, preview: Outlook) -> list[Stamp]:
    """Those that are not there now."""
    now, then = (crop(brush.board.unpad(one.landscape().basins), brush.view, -1) for one in (preview.real, preview))
    stamps = list[Stamp]()
    for upright, first, second in (True, np.s_[:, :-1], np.s_[:, 1:]), (False, np.s_[:-1], np.s_[1:]):
        is_ridge = (then[first] != then[second]) & (then[first] >= 0) & (then[second] >= 0)
        image = _ridge(upright, brush.zoom)
        for y, x in np.argwhere(is_ridge & (now[first] == now[second])).tolist():
            edge = brush.view.x + x + (1 if upright else 0.5), brush.view.y + y + (0.5 if upright else 1)
            stamps.append((image, image.get_rect(center=brush.camera.pixel(edge))))
    return stamps


@screen_cache(4)
def _ridge(upright: bool, zoom: float) -> Surface:
    image = craft.blank(ART, 4)
    image.fill(BLUEPRINT)
    for left in range(1, ART, 7):
        image.fill(BLUEPRINT_LINE, (left, 1, 4, 2))
    return enlarge(pygame.transform.rotate(image, 90) if upright else image, zoom)


def figures(brush: Brush, preview: Outlook) -> list[Stamp]:
    """Whoever the command would move or make, where they would be, and the walls that it would change."""
    planned, stamps = preview.planned, list[Stamp]()
    moved = [event.entity for event in preview.events if isinstance(event, Walked | Appeared)]
    for event in preview.events:
        if isinstance(event, Reshaped):
            stamps.append(brush.centred(_wall(brush.zoom), event.tile))
    for entity in dict.fromkeys([*moved, *preview.slides]):
        if (tile := planned.entities.tile[entity]) and brush.sees(tile):
            stamps.append(brush.centred(_figure(planned.key(entity), brush.zoom), tile))
    return stamps


@screen_cache(2)
def _wall(zoom: float) -> Surface:
    image = craft.blank(ART, ART)
    image.fill((*BLUEPRINT, 170))
    dashed(image, image.get_rect(), 1, None)
    return enlarge(image, zoom)


@picture_cache(0.5)
def _figure(name: str, zoom: float) -> Surface:
    y, x = np.indices((ART, ART)) - (ART - 1) / 2
    distance, colours = np.hypot(x, y), np.full((ART, ART, 3), BLUEPRINT)
    colours[(distance > 11.7) & (distance < 13) & (np.cos(12 * np.arctan2(y, x)) > -0.3)] = BLUEPRINT_LINE
    image, drawing = craft.picture(colours, distance < 13.9), art(name)
    light = pygame.surfarray.array3d(drawing).mean(axis=2).T[..., None] / 200
    shades = np.array(DARK) + (np.array(BLUEPRINT_LINE) - DARK) * light.clip(0, 1)
    craft.put(
        image, craft.picture(shades, pygame.surfarray.array_alpha(drawing).T / 255), center=(ART // 2, ART // 2 - 1)
    )
    return enlarge(image, zoom)
