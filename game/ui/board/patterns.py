"""The pixel art of walls, floor and water, drawn by code.

A pattern is [y, x, 4]: a colour of its own, and how much of the tile's light is added to it (128 for all).
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bools
from game.ui.kit import theme
from game.ui.kit.theme import INK, STONE1, STONE2, STONE3, STONE4, STONE5, Colour, mix

SIDE = 24
FACE = 9  # rows of brick on a wall that has floor below it
# The neighbour that each bit of a mask stands for; the first four are north, east, south and west.
AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
VARIANTS = 16
PLAIN, WALL, CRACKED, WATER, RISING, UNSEEN = range(6)

_STONE_TINTS = {"cellars": (1, 1, 1), "ossuary": (1.32, 1.3, 0.92), "clockworks": (0.86, 1.08, 1.06)}

Pattern = NDArray[np.int16]
_Y, _X = np.mgrid[:SIDE, :SIDE]


def _without_covered_corners(mask: int) -> int:
    edges = mask & 15
    return edges | (mask >> 4 & ~(edges | edges >> 1 | edges << 3)) << 4


# [material, mask] and [material, variant]: one that looks the same, so that few patterns need drawing.
MASKS, LOOKALIKES = np.zeros((6, 256), np.int32), np.zeros((6, VARIANTS), np.int32)
MASKS[[PLAIN, RISING]] = np.arange(256) & 15 | SOUTH
MASKS[[WALL, WATER]] = [_without_covered_corners(mask) for mask in range(256)]
LOOKALIKES[[PLAIN, WATER]], LOOKALIKES[CRACKED] = np.arange(VARIANTS) % 8, np.arange(VARIANTS) % 4
LOOKALIKES[WALL] = [variant if variant in (0, 5, 8) else 1 for variant in range(VARIANTS)]  # see `_decorate`


def pattern(material: int, mask: int, variant: int, glyph: int, scenery: str) -> Pattern:
    """`mask` marks the neighbours that are not wall or, for water, that are dry floor."""
    if material == WALL:
        pixels = _pillar() if mask & 15 == 15 else _wall(mask, variant, scenery)
    elif material == CRACKED:
        pixels = _cracked(variant)
    elif material == WATER:
        pixels = _water(mask, variant)
    elif material == UNSEEN:
        pixels = _filled(mix(INK, (0, 0, 0), 0.55))
        pixels[(_X % 12 == _Y % 12) & (_X % 12 == 5)] = (*STONE2, 0)
    else:
        pixels = _floor(mask, variant, glyph)
    if material in (WALL, CRACKED):
        pixels[..., :3] = pixels[..., :3] * _STONE_TINTS[scenery]
    if material == RISING:
        pixels[(_X + _Y) % 6 == 0] = (*mix(theme.WATER, theme.FOAM, 0.15), 10)  # light beside dark shows on any floor
        pixels[(_X + _Y) % 6 == 1] = (*mix(theme.WATER_DEEP, INK, 0.25), 10)
    return pixels.clip(0, 255)


@cache
def _noise(seed: int) -> NDArray[np.float64]:
    return np.random.default_rng(seed).random((SIDE, SIDE))


def _filled(colour: Colour, light: int = 0) -> Pattern:
    return np.full((SIDE, SIDE, 4), (*colour, light), np.int16)


def _spread(mask: Bools, reach: int) -> Bools:
    """Of a neighbourhood, the pixels of its middle tile that are within `reach` of a marked one."""
    shifted = [slice(SIDE + shift, 2 * SIDE + shift) for shift in range(-reach, reach + 1)]
    rows = np.logical_or.reduce([mask[part] for part in shifted])
    near: Bools = np.logical_or.reduce([rows[:, part] for part in shifted])
    return near


def _neighbourhood(mask: int) -> Bools:
    """Three tiles by three, in pixels, true on the marked neighbours."""
    tiles = np.zeros((3, 3), np.bool_)
    for bit, (dx, dy) in enumerate(AROUND):
        tiles[1 + dy, 1 + dx] = mask >> bit & 1
    return tiles.repeat(SIDE, 0).repeat(SIDE, 1)


def _floor(mask: int, variant: int, glyph: int) -> Pattern:
    light = 124.0 + variant % 4 * 2.5 + (_noise(variant) > 0.9) * 5 - (_noise(variant) < 0.08) * 7
    light[0, :] += 9
    light[:, 0] += 6
    light[-1, :] -= 24
    light[:-1, -1] -= 24
    for x, y in np.random.default_rng(variant).integers(3, SIDE - 5, (variant % 3, 2)):  # chips in the flagstone
        light[y, x : x + 2] -= 30
        light[y + 1, x + 1 : x + 3] += 16
    if glyph >= 0:
        light[_glyph_outline(theme.SLOTS[glyph].shape)] += 48
    if not mask & NORTH:
        light[:4] *= np.array([0.5, 0.62, 0.78, 0.9])[:, None]
    if not mask & WEST:
        light[:, :2] *= 0.68, 0.86
    if not mask & EAST:
        light[:, -1] *= 0.8
    pixels = _filled((0, 0, 0))
    pixels[..., 3] = light
    return pixels


@cache
def _glyph_outline(shape: str) -> Bools:
    x, y = np.abs(_X - 11.5), _Y - 11.5
    solid: Bools = {
        "circle": np.hypot(x, y) < 3.2,
        "diamond": x + np.abs(y) < 4.5,
        "triangle": (2 * x < y + 4) & (y < 3),
        "square": np.maximum(x, np.abs(y)) < 3,
    }[shape]
    inside = np.logical_and.reduce([np.roll(solid, shift, axis) for shift in (-1, 1) for axis in (0, 1)])
    outline: Bools = solid & ~inside
    return outline


def _brick_face(pixels: Pattern, stone: Colour) -> None:
    row = _Y - (SIDE - FACE)
    course, face = row // 4, row >= 0
    pixels[face] = (*stone, 26)
    pixels[face & (row % 4 == 1)] += (7, 7, 9, 8)
    pixels[face & ((row % 4 == 0) | ((_X + 4 * course) % 8 == 0))] = (*mix(INK, stone, 0.45), 10)
    pixels[-1] = (*INK, 6)


def _wall(mask: int, variant: int, scenery: str) -> Pattern:
    pixels = _filled(mix(INK, STONE1, 0.7))
    pixels[(_Y % 6 == 0) | ((_X + 6 * (_Y // 6)) % 12 == 0)] = (*mix(INK, STONE1, 0.42), 0)
    if not mask:
        return pixels
    open_ground = _neighbourhood(mask)
    lower = open_ground.copy()  # than the wall's top: the floor, and the faces above it
    lower[:-FACE] |= open_ground[FACE:]
    for reach, colour in (4, INK), (3, STONE3), (1, STONE4):
        pixels[_spread(lower, reach)] = (*colour, 0 if colour == INK else 7)
    if mask & SOUTH:
        pixels[SIDE - FACE - 1] = (*mix(STONE4, STONE5, 0.6), 14)
        _brick_face(pixels, mix(STONE1, STONE2, 0.75))
        _decorate(pixels, variant, scenery)
    pixels[_spread(open_ground, 1)] = (*mix(INK, STONE2, 0.5), 0)
    return pixels


def _decorate(pixels: Pattern, variant: int, scenery: str) -> None:
    if scenery == "ossuary" and variant % 8 == 0:  # a skull in a niche
        pixels[16:23, 7:16] = (*INK, 0)
        pixels[17:21, 9:14] = pixels[21, 10:13] = (*STONE4, 6)
        pixels[19, 10:13:2] = (*INK, 0)
    elif scenery == "clockworks" and variant % 8 == 0:  # a cog
        radius, angle = np.hypot(_X - 11.5, _Y - 17.5), np.arctan2(_Y - 17.5, _X - 11.5)
        pixels[radius < 6] = (*INK, 0)
        pixels[(radius > 1.2) & (radius < 4.2 + np.sin(8 * angle))] = (*STONE3, 10)
    elif variant == 0:  # moss
        for x, length in enumerate((2, 4, 3, 6, 3, 5, 2), 8):
            pixels[12 + x % 2 : 13 + length, x] = (*mix(theme.PALETTE["H"], theme.GREEN_DARK, x % 3 / 3), 0)
    elif variant == 5:  # a drain
        pixels[16:23, 8:17] = (*INK, 0)
        pixels[17:23, 10:16:2] = (*STONE4, 10)


def _pillar() -> Pattern:
    """Pale, since a lone dark square would read as a pit."""
    pixels = _filled(STONE4, 8)
    pixels[1, :] = pixels[:, 1] = pixels[SIDE - FACE - 1] = (*STONE5, 10)
    pixels[4:11, 5:19] = (*mix(STONE3, STONE4, 0.55), 8)
    pixels[4, 5:19] = pixels[4:11, 5] = (*STONE3, 4)
    _brick_face(pixels, STONE2)
    pixels[0] = pixels[:, 0] = pixels[:, -1] = (*INK, 0)
    return pixels


def _cracked(variant: int) -> Pattern:
    pixels = _filled(mix(STONE4, STONE5, 0.3), 8)
    pixels[(_noise(variant) > 0.93)] = (*STONE3, 0)
    pixels[1, :] = pixels[SIDE - FACE - 1] = (*mix(STONE5, theme.STONE6, 0.4), 8)
    _brick_face(pixels, STONE3)
    wander = np.array([13, 13, 12, 11, 10, 10, 11, 12, 13, 13, 12, 11, 10, 9, 9, 10, 11, 12, 12, 11, 11, 10, 10, 10])
    split = np.abs(_X - wander[:, None]) <= np.where(_Y < 4, 2, 1)
    split |= (_X < 11) & (_X > 2) & (3 + _X // 3 == _Y) | (_X > 12) & (_X < 21) & (15 - _X // 2 == _Y)
    pixels[np.roll(split, 1, 1) & (_Y < SIDE - FACE)] = (*theme.STONE6, 0)
    pixels[split] = pixels[0] = pixels[:, 0] = pixels[:, -1] = (*INK, 0)
    return pixels[:, ::-1] if variant % 2 else pixels


def _water(mask: int, variant: int) -> Pattern:
    pixels = _filled(mix(theme.WATER_DEEP, theme.WATER, 0.3), 12)
    turn = 2 * np.pi / SIDE
    sway = 0.7 * (variant % 2)  # odd variants are the second frame
    ripples = np.sin(2 * turn * _Y + 1.4 * np.sin(turn * _X + sway)) + np.sin(turn * (_X + _Y) + np.sin(2 * turn * _X))
    pixels[np.abs(ripples + 1.1) < 0.35] = (*mix(theme.WATER_DEEP, INK, 0.12), 10)
    pixels[np.abs(ripples - 0.5) < 0.22] = (*mix(theme.WATER, theme.FOAM, 0.25), 10)
    pixels[_noise(variant) > 0.993] = (*theme.FOAM, 0)
    shore = _neighbourhood(mask)
    ragged = np.sin(3 * turn * _X + 2 * sway) + np.sin(3 * turn * _Y + 2 * sway) > 0.2
    pixels[_spread(shore, 4)] = (*theme.WATER, 10)
    pixels[_spread(shore, 1) | _spread(shore, 2) & ragged] = (*theme.FOAM, 0)
    return pixels
