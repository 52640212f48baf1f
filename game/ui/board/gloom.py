"""The dark: mist over what is unseen, and a dusk over what is only remembered."""

import numpy as np
import pygame
from pygame import Surface

from game.ui.board import craft
from game.ui.board.craft import SHEET_TILES
from game.ui.board.mosaic import depths
from game.ui.board.places.place import Place
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import STONE1, STONE2, Colour, mix

IN_SIGHT, REMEMBERED, UNSEEN = range(3)
_DUSK, _FRINGE = 0.3, 9


def mist_colour(place: Place) -> Colour:
    return mix(STONE2, place.rock, 0.35)


def tile(place: Place, sight: int, unseen: int, cell: int) -> Surface:
    """`unseen` marks the neighbours whose mist frays over this tile."""
    row, column = divmod(cell, SHEET_TILES)
    mist = _mist(place)[row * ART : (row + 1) * ART, column * ART : (column + 1) * ART]
    if sight == UNSEEN:
        return craft.picture(mist, np.ones((ART, ART)))
    image = craft.blank(ART, ART)
    if sight == REMEMBERED:
        image.fill((*STONE1, round(255 * _DUSK)))
    image.blit(craft.picture(mist, craft.stepped((1 - depths(unseen) / _FRINGE).clip(0), 3)))
    return image


@screen_cache(1)
def _mist(place: Place) -> craft.Field:
    """The place's own masonry, lost in it."""
    swirl = craft.stepped(0.65 * craft.clouds(1, 3, 5) + 0.35 * craft.clouds(2, 8, 14), 6)
    rock = pygame.surfarray.array3d(place.top()).swapaxes(0, 1).astype(np.float32)
    showing = (rock - rock.mean((0, 1))) * (0.55 - 0.5 * swirl)[..., None]
    return np.asarray(craft.tones(mist_colour(place), 0.7 + 0.45 * swirl) + showing)
