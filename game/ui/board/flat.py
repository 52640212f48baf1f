"""The ground from so far away that a tile is one colour."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui.board.gloom import mist_colour
from game.ui.board.mosaic import neighbours
from game.ui.board.patch import INNER, Patch
from game.ui.board.places.place import Place
from game.ui.board.stone import SANDSTONE
from game.ui.kit.theme import FOAM, INK, SLOTS, STONE3, WATER, mix

_RIDGE = 2  # a light has three paints: for its basin, for a washed tile and for a ridge


def paint_flat(surface: Surface, area: Rect, patch: Patch, place: Place) -> None:
    """Everything is dark, since whoever stands on it is only a speck."""
    slots, (_, east, south, *_) = patch.slots[INNER], neighbours(patch.slots)
    paints = [mix(place.rock, INK, 0.5), SANDSTONE, FOAM, WATER, mist_colour(place), STONE3, STONE3, STONE3]
    shades = (len(paints) + 3 * slots + (patch.washes(0)[INNER] > 0)).astype(np.uint8)  # slot -1 is the bare stone
    for other in east, south:
        ridge = (other != slots) & (other >= 0)
        shades[ridge] = len(paints) + 3 * slots[ridge] + _RIDGE
    for paint, where in enumerate((patch.solid, patch.cracked, patch.rising, patch.wet, patch.unseen)):
        np.copyto(shades, paint, where=where[INNER])
    for light in SLOTS:
        paints += light.floor_ramp[3], light.floor_ramp[5], light.main
    image = pygame.image.frombuffer(shades.data, shades.shape[::-1], "P")
    image.set_palette(paints)
    surface.blit(pygame.transform.scale(image.convert(surface), area.size), area)
