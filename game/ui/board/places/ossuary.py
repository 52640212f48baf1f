"""The Ossuary: dark slate between walls of stacked bone, with niches of skulls and candles all round."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui.board import craft
from game.ui.board.craft import FACE, FRAMES, SHEET, blank, clouds, cover, grain, masonry, picture, put, roll, tones
from game.ui.board.places.place import ABOVE, Place
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, Colour, rgb

_SLATE, _INLAY = rgb("34353E"), rgb("3F414B")
_BONE, _PALE, _ASHLAR, _DUST, _SHADOW = rgb("E4DBC4"), rgb("F4EEDC"), rgb("BDB39A"), rgb("A1957C"), rgb("6A5F4E")
_HOLLOW, _FLAME, _GLOW = rgb("241E22"), rgb("FFB833"), rgb("FFD596")
_AGE = rgb("7D6C52")
_BAY, _STOREY, _FRIEZE = 56, 42, 8


def _skull(bone: Colour, socket: Colour) -> Surface:
    return craft.drawn(".bbb. bbbbb bkbkb bbbbb .bcb.", b=bone, c=craft.shade(bone, 0.75), k=socket)


@screen_cache(1)
def _floor() -> Surface:
    y, x = np.indices((SHEET, SHEET))
    across, down = abs(x % ART - 13), abs(y % ART - 13)
    light = 0.95 + 0.1 * grain(1)[y // ART, x // ART] + 0.1 * (clouds(2, 12, 12) - 0.5) + 0.06 * (grain(3) > 0.93)
    light += 0.14 * ((x % ART == 0) | (y % ART == 0)) + 0.1 * (across + down == 12)
    light[(abs(clouds(4, 10, 10) - 0.5) < 0.012) & (clouds(5, 7, 7) > 0.68)] = 0.7  # hairline cracks
    light[(across == 14) | (down == 14)] = 0.55
    return picture(np.where((across + down < 13)[..., None], tones(_INLAY, light), tones(_SLATE, light)))


@screen_cache(1)
def _top() -> Surface:
    """A course of skulls, then two of long bones. They are old and dull, so that the living dead stand out."""
    image = picture(tones(_ASHLAR, 0.97 + 0.08 * clouds(6, 14, 14)))
    long_bone = craft.drawn("bb........bb .bbbbbbbbbb. bbddddddddbb", b=_BONE, d=_DUST)
    skulls = _skull(_BONE, _SHADOW), _skull(_PALE, _DUST)
    for course, top in enumerate(range(0, SHEET, 14)):
        image.fblits([(skulls[roll(x, top) % 4 == 0], (x + 1, top + 1)) for x in range(0, SHEET, 7)])
        for down, shift in (7, 0), (10, 7):
            image.fblits([(long_bone, (x + shift + course % 2 * 3, top + down)) for x in range(-14, SHEET, 14)])
    image.blit(picture(np.full((SHEET, SHEET, 3), _AGE), np.full((SHEET, SHEET), 0.6)))
    return image


def _face(variant: int) -> Surface:
    image = picture(tones(_SHADOW, masonry(ART, FACE, (14, 6), 0.8, 0.06, variant)))
    for left in 2, 16:
        image.blit(craft.film(_HOLLOW, craft.arch(10, 9)), (left, 1))
        if roll(variant, left) % 4:
            image.blit(_skull(_DUST, _HOLLOW), (left + 2 + variant % 2, 4))
        else:
            put(image, craft.halo(_FLAME, 6, 0.7), center=(left + 5, 5))
            image.blit(_candle(2, 0), (left + 4, 3))
    return image


def _candle(height: int, frame: int) -> Surface:
    flame = (".. A. yA wy k.", "A. yA yA wy k.", ".. .A Ay yw k.", ".A Ay yy yw k.")[frame % FRAMES]
    return craft.drawn(
        flame + " bd" * height, A=_FLAME, y=rgb("FFE9A0"), w=(255, 255, 250), k=_HOLLOW, b=_PALE, d=_BONE
    )


@screen_cache(FRAMES + 1)
def _niche(frame: int | None) -> Surface:
    """With candles, or with no frame a heap of skulls."""
    image, y = blank(52, 52), np.indices((26, 28))[0]
    if frame is not None:
        image.blit(craft.halo(_GLOW, 26, (1.9, 2.1, 1.7, 2)[frame]))
    colours = tones(_BONE, 1.05 - y / 200)
    colours[~craft.arch(28, 26, 1)] = _DUST
    colours[craft.arch(28, 26, 2.5)] = _SHADOW
    colours[craft.arch(28, 26, 3.5)] = _HOLLOW
    recess = picture(colours, craft.arch(28, 26))
    if frame is None:
        for tier, count in enumerate((4, 3, 2)):
            skull = craft.outlined(_skull(craft.shade(_ASHLAR, 1 - tier * 0.08), _HOLLOW), rgb("453C38"))
            recess.fblits([(skull, (13 - 5 * count // 2 + 5 * place, 20 - 5 * tier)) for place in range(count)])
    else:
        put(recess, craft.halo(rgb("E8862E"), 13, (0.6, 0.7, 0.5, 0.65)[frame]), center=(14, 19))
        for place, height in enumerate((4, 7, 10, 5, 7)):
            put(recess, _candle(height, frame + place), bottomleft=(6 + place * 7 // 2, 26))
    image.blit(recess, (12, 11))
    image.fill(_PALE, (11, 37, 30, 2))
    image.fill(_SHADOW, (12, 39, 29, 1))
    return image


def _ornament(number: int, roomy: bool, frame: int) -> Surface | None:
    return _niche((frame + number) % FRAMES) if roomy else None


@screen_cache(1)
def _ashlar() -> Surface:
    return picture(tones(_ASHLAR, masonry(SHEET, SHEET, (14, 7), 0.8, 0.05) * (0.92 + 0.1 * clouds(7, 6, 6))))


@screen_cache(1)
def _frieze() -> Surface:
    image = Surface((7 * 24, _FRIEZE), depth=32)
    image.fill(craft.shade(_SHADOW, 0.75))
    image.fill(_PALE, (0, 0, image.width, 1))
    image.fblits([(_skull(_ASHLAR, _HOLLOW), (left, 2)) for left in range(1, image.width, 7)])
    return image


@screen_cache(1)
def _spine() -> Surface:
    vertebra = " .wwwwwb.s wwbbbbbbs .sdddddss "
    return craft.drawn(vertebra * 13, w=_PALE, b=_BONE, d=_DUST, s=craft.shade(_DUST, 0.85))


@screen_cache(FRAMES)
def _great_skull(frame: int) -> Surface:
    y, x = np.indices((38, 40)) + 0.5
    side = abs(x - 20)
    dome = np.hypot(side / 19, (y - 15) / 15)
    shape = (dome < 1) | (np.hypot(side - 12, y - 24) < 5.5) | ((side < 11) & (y > 20))
    colours = np.array([_PALE, _BONE, _ASHLAR])[np.digitize(np.hypot(x - 16, (y - 11) * 0.9), (14, 21))]
    socket = np.hypot(side - 8.5, (y - 18) * 1.1)
    colours[socket < 6.6] = _DUST
    colours[socket < 5.6] = _HOLLOW
    colours[(side < (y - 22) * 0.55) & (y < 29)] = _HOLLOW
    colours[(y > 32) & (x.astype(int) % 3 == 0) | (y.astype(int) == 31) & (side < 10)] = _SHADOW
    image = picture(colours, shape)
    pygame.draw.lines(image, _DUST, False, ((24, 0), (22, 4), (25, 7), (23, 11)))
    for eye in 11, 28:
        put(image, craft.halo(rgb("FF7A1F"), 5, (0.8, 1, 0.7, 0.9)[frame]), center=(eye + 1, 19))
        put(image, _candle(0, frame + eye), center=(eye + 1, 19))
    return craft.outlined(image, _SHADOW)


def _surround(surface: Surface, room: Rect, frame: int) -> None:
    view, base = surface.get_clip(), room.top - _FRIEZE
    cover(surface, _ashlar(), view, room.topleft)

    def niche(number: int, x: int, y: int) -> None:
        put(surface, _niche((frame + number // 2) % FRAMES if number % 2 == 0 else None), center=(x, y))

    for bay, row, x, y in craft.lattice(view, (room.centerx, base), (_BAY, ABOVE), _BAY):
        if row < 0:
            surface.blit(_spine(), (x + _BAY // 2 - 4, y + _FRIEZE - 1))
            cover(surface, _frieze(), Rect(x, y + ABOVE, _BAY, _FRIEZE), (room.centerx, y + ABOVE))
            if (bay, row) != (0, -1):
                niche(bay + row + 1, x, y + 28)
    put(surface, _great_skull(frame), midbottom=(room.centerx, base + 2))
    for side, edge in (-1, room.left - 29), (1, room.right + 29):
        for column, row, x, y in craft.lattice(view, (edge, room.top + 22), (_STOREY, _STOREY), _STOREY):
            if column * side >= 0 and row >= 0 and y < room.bottom - 12:
                niche(column + row + (side > 0), x, y)
    for bay, row, x, y in craft.lattice(view, (room.centerx, room.bottom + 36), (_BAY, _STOREY), _BAY):
        if row >= 0:
            niche(bay + row, x, y)
    cover(surface, _frieze(), craft.band(surface, room.bottom + 6, _FRIEZE), (room.centerx, room.bottom + 6))
    clip = view.clip(craft.band(surface, room.top - 1, room.h + 7))
    surface.set_clip(clip)
    craft.rings(surface, room, INK, _PALE, _BONE, _DUST, _BONE, _BONE, _SHADOW)
    surface.set_clip(view)


OSSUARY = Place(_INLAY, rgb("5E5140"), _PALE, _floor, _top, _face, _ornament, _surround)
