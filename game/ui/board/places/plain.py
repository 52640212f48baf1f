"""Quiet stone with nothing round it, for the lab, where the marks on the floor are all that matters."""

import numpy as np
from pygame import Surface

from game.ui.board.craft import FACE, SHEET, grain, masonry, picture, tones
from game.ui.board.places.place import Place
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, STONE1, STONE2, STONE3, STONE4, mix

_STONE, _ROCK = mix(STONE3, STONE4, 0.35), mix(INK, STONE1, 0.7)


@screen_cache(1)
def _floor() -> Surface:
    y, x = np.indices((SHEET, SHEET)) % ART
    light = 1 + 0.05 * (grain(1) > 0.9) + 0.08 * ((x == 0) | (y == 0)) - 0.22 * ((x == ART - 1) | (y == ART - 1))
    return picture(tones(_STONE, light))


@screen_cache(1)
def _top() -> Surface:
    return picture(tones(_ROCK, masonry(SHEET, SHEET, (14, 7), 0.8, 0.03)))


def _face(roll: int) -> Surface:
    return picture(tones(mix(STONE1, STONE2, 0.6), masonry(ART, FACE, (7, 4), 0.6, 0.08, roll)))


PLAIN = Place(_STONE, _ROCK, STONE2, _floor, _top, _face)
