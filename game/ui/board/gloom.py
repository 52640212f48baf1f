"""The dark: mist over what is unseen, and a dusk over what is only remembered."""

import numpy as np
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
    return mix(STONE2, place.rock, 0.25)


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
    swirl = 0.65 * craft.clouds(1, 4, 7) + 0.35 * craft.clouds(2, 10, 18)
    return craft.tones(mist_colour(place), 0.62 + 0.6 * craft.stepped(swirl, 6))
