"""One tile of floor, wall or water, in a place's own materials."""

import numpy as np
import pygame
from pygame import Surface

from game.ui.board import craft
from game.ui.board.craft import FACE, FRAMES, SHEET, SHEET_TILES, film, picture, tones
from game.ui.board.mosaic import EAST, NORTH, NORTH_WEST, SOUTH, WEST, depths
from game.ui.board.places.place import Place
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import FOAM, INK, WATER, WATER_DEEP, mix, rgb

DRY, RISING, WET, SOLID, CRUMBLING = range(5)
SHADING = NORTH | WEST | NORTH_WEST  # the walls whose shadows fall on a tile
_SHADOW, _SHADOW_SHARE = 5, 0.3
SANDSTONE = rgb("B98F5E")  # cracked walls are alike in every place, and like no other wall
_Y, _X = np.indices((ART, ART))


def tile(place: Place, material: int, mask: int, cell: int, frame: int) -> Surface:
    """`mask` marks the walls round floor, the floor round a wall or the shore round water. `cell` is on a sheet."""
    if material == CRUMBLING:
        return _cracked(cell % 2)
    row, column = divmod(cell, SHEET_TILES)
    sheet = place.top() if material == SOLID else _water(frame) if material == WET else place.floor()
    image = sheet.subsurface(column * ART, row * ART, ART, ART).convert_alpha()
    if material == SOLID:
        image.blit(_trim(place, mask))
        if mask & SOUTH:
            image.blit(_face(place, craft.roll(cell) % 12), (0, ART - FACE))
            image.blit(film(INK, np.where(depths(mask) == 0, 0.8, 0)))
    elif material == WET:
        image.blit(_shore(mask, frame))
    else:
        image.blit(_shadow(mask))
        if material == RISING:
            image.blit(_hatching())
    return image


@screen_cache(8)
def _shadow(walls: int) -> Surface:
    north, west = _Y < _SHADOW, _X < _SHADOW - 2
    shaded = north & bool(walls & NORTH) | west & bool(walls & WEST) | north & west & bool(walls & NORTH_WEST)
    return film(INK, shaded * _SHADOW_SHARE)


@screen_cache(64)
def _trim(place: Place, open_ground: int) -> Surface:
    """The rim round a wall's top, which ends above the faces: its own, and those of the walls beside it."""
    depth, above_face = depths(open_ground).astype(int), ART - FACE - _Y
    if open_ground & SOUTH:
        depth = np.minimum(depth, above_face.clip(0))
    for corner, across in (EAST << 4, ART - 1 - _X), (SOUTH << 4, _X):
        if open_ground & corner:
            depth = np.minimum(depth, np.maximum(across, above_face))
    colours = np.array([INK, place.rim, craft.shade(place.rim, 0.72), INK, INK])[depth.clip(0, 4)]
    return picture(colours, np.array([0.8, 1, 1, 0.25, 0])[depth.clip(0, 4)])


@screen_cache(12)
def _face(place: Place, variant: int) -> Surface:
    return place.face(variant)


@screen_cache(2)
def _cracked(mirrored: int) -> Surface:
    light = craft.masonry(ART, ART, (14, 9), 0.78, 0.07) - 0.12 * (craft.grain(1, ART, ART) > 0.9)
    light[-FACE:] = 0.62 * craft.masonry(ART, FACE, (7, 4), 0.6, 0.12)
    light[1] = light[-FACE - 1] = 1.25
    image = picture(tones(SANDSTONE, light)).convert_alpha()
    split = (16, 0), (12, 5), (16, 10), (11, 16), (15, 21), (12, 27)
    cracks = (split, 3), (((12, 5), (7, 7), (3, 4)), 1), (((16, 10), (21, 9), (25, 13)), 2), (((11, 16), (5, 21)), 1)
    for colour, shift in (craft.shade(SANDSTONE, 1.35), 1), (INK, 0):
        for points, width in cracks:
            pygame.draw.lines(image, colour, False, [(x + shift, y + shift) for x, y in points], width)
    pygame.draw.polygon(image, INK, ((12, 0), (20, 0), (15, 4)))
    pygame.draw.rect(image, INK, image.get_rect(), 1)
    return pygame.transform.flip(image, bool(mirrored), False)


@screen_cache(FRAMES)
def _water(frame: int) -> Surface:
    turn = 2 * np.pi * frame / FRAMES
    swell = craft.clouds(1, 12, 28) + 0.13 * np.sin(turn + 12 * craft.clouds(2, 8, 14))
    shades = np.array([WATER_DEEP, mix(WATER_DEEP, WATER, 0.4), mix(WATER_DEEP, WATER, 0.8)])
    colours = shades[np.digitize(swell, (0.32, 0.68))]
    colours[(swell > 0.68) & (np.roll(swell, 1, 0) <= 0.68)] = mix(WATER, FOAM, 0.6)
    joints = (np.indices((SHEET, SHEET)) % ART == ART - 1).any(0)  # they show through, so that steps can be counted
    return picture(colours * np.where(joints, 0.84, 1)[..., None])


@screen_cache(64)
def _shore(dry: int, frame: int) -> Surface:
    lap = 2.6 + np.sin((_X + _Y) * np.pi / 7 + frame * np.pi / 2)
    return film(FOAM, np.select([depths(dry) < lap, depths(dry) < lap + 2], [1, 0.3]))


@screen_cache(1)
def _hatching() -> Surface:
    """Light beside dark, which shows on any floor."""
    stripe = (_X + _Y) % 7
    colours = np.array([mix(WATER, FOAM, 0.7), WATER, mix(WATER_DEEP, INK, 0.3), WATER_DEEP])[stripe.clip(0, 3)]
    return picture(colours, np.where(stripe < 3, 0.9, 0.2))
