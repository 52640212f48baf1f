"""The Cellars: damp flagstones and mossy brick, under a wall of casks, with the sluices running on either side."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui.board import craft
from game.ui.board.craft import FACE, FRAMES, SHEET, blank, clouds, cover, grain, masonry, picture, put, roll, tones
from game.ui.board.places.place import ABOVE, Place
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import art
from game.ui.kit.theme import INK, Colour, mix, rgb

_FLAG, _DARK_BRICK, _BRICK, _COPING = rgb("5F735E"), rgb("2F1A19"), rgb("6E3527"), rgb("94553A")
_MOSS, _CANAL, _SPRAY = rgb("3C6630"), rgb("1D6683"), rgb("CDEBF5")
_OAK, _HOOP, _LAMP = rgb("8A5528"), rgb("5C6470"), rgb("FFD45E")
_BAY, _KERB = 70, 9


@screen_cache(1)
def _floor() -> Surface:
    """Small flags, with a deeper joint round each tile so that steps can be counted."""
    y, x = np.indices((SHEET, SHEET))
    course = y // ART * 3 + y % ART * 3 // ART
    flag = x // ART * 3 + (x % ART + 5 + roll(x // ART, course) % 8) // 17
    light = 0.93 + 0.15 * grain(1)[course, flag] + 0.1 * (clouds(2, 7, 7) - 0.5) + 0.05 * (grain(3) > 0.9)
    light[course != np.roll(course, 1, 0)] += 0.1
    light[(course != np.roll(course, -1, 0)) | (flag != np.roll(flag, -1, 1))] = 0.79
    light[(x % ART == ART - 1) | (y % ART == ART - 1)] = 0.56
    colours = tones(_FLAG, light)
    colours[(light < 0.85) & (clouds(4, 9, 9) + 0.3 * grain(5) > 1)] = craft.shade(_MOSS, 1.15)
    damp = clouds(6, 8, 12)
    colours[damp > 0.82] *= 0.88, 0.97, 1.1
    colours[(damp > 0.82) & (clouds(7, 34, 168) > 0.9)] = mix(_FLAG, _SPRAY, 0.45)
    return picture(colours)


def _moss(thickness: craft.Field) -> Surface:
    """Leaves wherever `thickness` is positive, lit from above."""
    height, width = thickness.shape
    leaves = clouds(8, width // 2, height // 2, width, height)
    grown = thickness + 0.2 * (leaves - 0.5) > 0
    light = np.select([~np.roll(grown, -1, 0), leaves > 0.74, leaves < 0.3], [0.55, 1.3, 0.74], 1)
    return picture(tones(_MOSS, light), grown)


@screen_cache(1)
def _top() -> Surface:
    image = picture(tones(_DARK_BRICK, masonry(SHEET, SHEET, (7, 4), 0.6, 0.22)))
    image.blit(_moss(0.7 * clouds(11, 8, 8) + 0.3 * clouds(12, 21, 21) - 0.585))
    return image


def _face(variant: int) -> Surface:
    image = picture(tones(_BRICK, masonry(ART, FACE, (7, 4), 0.45, 0.16, variant)))
    if variant % 3 == 0:  # moss hangs over the edge
        for x in range(3 + variant % 7, 15 + variant % 11):
            image.fill(craft.shade(_MOSS, 0.8 + roll(x, variant) % 3 * 0.25), (x, 0, 1, roll(variant, x) % 8))
    return image


def _ornament(number: int, _roomy: bool, _frame: int) -> Surface | None:
    return _stored_barrel() if number % 6 == 0 else None


@screen_cache(1)
def _stored_barrel() -> Surface:
    """Dim, so that it is not taken for a keg."""
    image = art("barrel").copy()
    craft.darken(image, image.get_rect(), 0.8)
    return image


@screen_cache(FRAMES)
def _lit_wall(frame: int) -> Surface:
    """One bay of brick, with a lamp in its middle."""
    y, x = np.indices((ABOVE, _BAY))
    glow = craft.stepped((1 - np.hypot(x - 34.5, (y - 25) * 0.8) / (25, 26, 24, 26)[frame]).clip(0), 7)
    bricks = masonry(_BAY, ABOVE, (7, 4), 0.42, 0.15) * np.interp(y, (0, 12, 40, ABOVE), (0.55, 0.9, 1, 0.7))
    image = picture(tones(_BRICK, bricks) + tones((170, 84, 30), bricks * glow))
    image.fill(INK, (34, 14, 2, 6))
    lamp = "..kk.. .kkkk. kkkkkk kaAAak kAwwAk kAwwAk kAwwAk kaAAak kkkkkk .k..k."
    flame = mix(_LAMP, (255, 255, 240), (0.8, 1, 0.55, 1)[frame])
    image.blit(craft.drawn(lamp, k=rgb("2A1810"), a=rgb("E8962E"), A=_LAMP, w=flame), (32, 19))
    return image


@screen_cache(1)
def _ivy() -> Surface:
    down = np.indices((22, SHEET))[0]
    return _moss(0.6 * clouds(13, 9, 2, SHEET, 22) + 0.4 * clouds(14, 56, 2, SHEET, 22) - 0.22 - down / 30)


def _cask(radius: int) -> Surface:
    """Seen from its end."""
    (distance, angle), (y, x) = craft.polar(radius), np.indices((2 * radius, 2 * radius))
    lit = -np.sin(angle + 0.7)
    colours = tones(_OAK, 1.12 - 0.35 * y / len(y) - 0.26 * (x % 4 == 1) + 0.08 * (roll(x // 4) % 2))
    colours[distance > radius - 2.2] = craft.shade(_OAK, 0.55)
    colours = np.where((distance > radius - 1.2)[..., None], tones(_HOOP, 1 + 0.35 * np.rint(lit)), colours)
    image = picture(colours, distance < radius)
    image.blit(craft.drawn("AA Aa .k", A=_LAMP, a=rgb("B8701C"), k=INK), (radius - 1, radius * 5 // 4))
    return craft.outlined(image)


def _archway(width: int, height: int, stone: Colour) -> Surface:
    y, x = np.indices((height, width)) + 0.5
    along = np.where(y < width / 2, np.arctan2(width / 2 - y, abs(x - width / 2)) * width / 2, width / 2 - y)
    colours = tones(stone, np.where(along % 6 < 1, 0.5, 1.1 - 0.16 * (along // 6 % 2) - 0.2 * y / height))
    colours[~craft.arch(width, height, 1)] = craft.shade(stone, 0.25)
    colours[craft.arch(width, height, 4)] = craft.shade(stone, 0.45)
    colours[craft.arch(width, height, 5)] = rgb("150C10")
    return picture(colours, craft.arch(width, height))


@screen_cache(2)
def _vault(has_tun: bool) -> Surface:
    image = _archway(48, 39, rgb("A8674A"))
    for radius, centre in [(15, (24, 23))] if has_tun else [(8, (24, 16)), (8, (15, 30)), (8, (33, 30))]:
        put(image, _cask(radius), center=centre)
    return image


@screen_cache(FRAMES)
def _sluice(frame: int) -> Surface:
    """A raised gate, and the water that pours under it into the canal."""
    image = blank(36, 66)
    image.blit(_archway(32, 38, _HOOP), (2, 3))
    y, x = np.indices((15, 22))
    image.blit(picture(tones(_OAK, 1 - y / 50 - 0.45 * (x % 4 == 3)), craft.arch(22, 15)), (7, 9))
    for top in 14, 21:
        image.fill(craft.shade(_HOOP, 0.7), (7, top, 22, 2))
    put(image, craft.outlined(craft.drawn(_WHEEL, r=rgb("C46A3A"), s=_BRICK)), midtop=(18, 0))
    image.fill(INK, (17, 9, 2, 3))
    fall = np.roll(clouds(15, 14, 3, 22, 28), frame * 7, 0) + np.indices((28, 22))[0] / 90
    image.blit(
        picture(np.array([_CANAL, rgb("3F9CC0"), rgb("86CBE3"), _SPRAY])[np.digitize(fall, (0.4, 0.62, 0.82))]), (7, 25)
    )
    for colour, rise in (rgb("6FB5CF"), 0), (_SPRAY, 2):
        for puff in range(7):
            number = roll(puff, frame)
            pygame.draw.circle(image, colour, (6 + 4 * puff, 54 + number % 3 - rise), 4 + number // 3 % 2 - rise // 2)
    return image


_WHEEL = "..rrr.. .r.r.s. r..r..s rrrrsss r..s..s .s.s.s. ..sss.."


@screen_cache(FRAMES)
def _canal(frame: int) -> Surface:
    """The swells stay, and the streaks run down through them."""
    streaks = np.tile(np.roll(clouds(16, 60, 2, SHEET, 24), frame * 6, 0), (SHEET // 24, 1))
    swell = 0.68 * clouds(17, 20, 5) + 0.32 * streaks
    shades = np.array([craft.shade(_CANAL, 0.62), craft.shade(_CANAL, 0.8), _CANAL, rgb("2F86A3"), rgb("7FC0D6")])
    return picture(shades[np.digitize(swell, (0.33, 0.48, 0.66, 0.8))])


@screen_cache(FRAMES)
def _flotsam(frame: int) -> Surface:
    image, spread = blank(28, 22), (0, 1, 2, 1)[frame]
    pygame.draw.ellipse(image, craft.shade(_CANAL, 0.55), (5, 11, 18, 8))
    pygame.draw.ellipse(image, rgb("9CCFE0"), Rect(4, 10, 20, 8).inflate(2 * spread, spread), 1)
    sunk = frame // 2
    image.blit(art("barrel"), (7, 3 + sunk), (0, 0, 14, 12 - sunk))
    return image


@screen_cache(FRAMES)
def _jetty(frame: int) -> Surface:
    image = blank(42, 48)
    image.fill((*INK, 110), (0, 40, 42, 7))
    for left in 3, 35:
        image.fill(craft.shade(_OAK, 0.4), (left, 38, 4, 9))
        image.fill(_SPRAY, (left - frame % 2, 47, 4 + frame % 2 * 2, 1))
    image.blit(picture(tones(craft.shade(_OAK, 0.75), masonry(42, 40, (21, 5), 0.45, 0.12))))
    image.fill(craft.shade(_OAK, 0.3), (0, 39, 42, 3))
    put(image, craft.halo(rgb("FFA23A"), (15, 16, 14, 16)[frame], 0.6), center=(30, 27))
    image.fblits([(art("barrel"), corner) for corner in ((2, 1), (17, 2), (8, 14))])
    put(image, _lit_wall(frame).subsurface(32, 21, 6, 7), center=(31, 28))
    return image


def _surround(surface: Surface, room: Rect, frame: int) -> None:
    view, wall = surface.get_clip(), craft.band(surface, room.top - ABOVE, ABOVE)
    canal = craft.band(surface, room.top, max(0, view.bottom - room.top))
    cover(surface, _top(), craft.band(surface, view.top, max(0, wall.top - view.top)), room.topleft)
    cover(surface, _canal(frame), canal, room.topleft)
    craft.darken(surface, craft.band(surface, room.top, 4), 0.6)
    cover(surface, _lit_wall(frame), wall, (room.centerx, wall.top))
    cover(surface, _ivy(), wall.move_to(top=wall.top, height=_ivy().height), (room.left, wall.top))
    surface.fill(_COPING, craft.band(surface, wall.top - 1, 1).clip(view))
    for bay, x in craft.posts(view.left, view.right, room.centerx, _BAY, _BAY):
        beyond = max(room.left - x, x - room.right)
        if beyond < 22 or (beyond > 22 + _BAY and bay % 2 == 0):  # a sluice on each side, then every other bay
            put(surface, _vault(bay % 3 == 0), midbottom=(x, room.top))
        else:
            put(surface, _sluice(frame), midtop=(x, room.top - 41))
    for side, edge in (-1, room.left - _KERB), (1, room.right + _KERB):
        for row, y in craft.posts(view.top, view.bottom, room.top + 12 * side, 56, 48):
            if row > 0 and y < room.bottom - 16:
                moored = _jetty(frame) if row % 4 == 2 else _flotsam((frame + row) % FRAMES)
                put(surface, moored, center=(edge + side * (21 if row % 4 == 2 else 16 + roll(row, side) % 12), y))
    kerb = Rect(room.left - _KERB, room.top, room.w + 2 * _KERB, room.h + _KERB - 2)
    left, foot = kerb.move_to(width=_KERB), Rect(kerb.left, room.bottom, kerb.w, _KERB - 2)
    strips = left, left.move_to(right=kerb.right), foot
    for strip in strips:
        craft.darken(surface, strip.inflate(6, 0).move(1, 3), 0.6)
    for strip in strips:
        cover(surface, _top(), strip, room.topleft)
    pygame.draw.lines(surface, _COPING, False, (kerb.topleft, kerb.bottomleft, kerb.bottomright, kerb.topright))
    craft.rings(surface, room, INK)


CELLARS = Place(_FLAG, _DARK_BRICK, _COPING, _floor, _top, _face, _ornament, _surround)
