"""The light is the field: each pixel's brightness is its height, blended between neighbouring open tiles."""

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints, kernel

BANDS = 14
_DITHER = np.float32(0.5)  # of a band, so that only the seams between bands are speckled
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.float32) / 16 * _DITHER

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint32]


def brightness(heights: Ints, falloff: float) -> Floats:
    """The band, from 0 to BANDS - 1, for each height. `falloff` is the steps over which light fades to a third."""
    lowest = min(0, int(heights.min()))  # under a Loud light all else dims, instead of a wide patch going white
    steps = np.multiply(heights - lowest, 0.65 if lowest else 1, dtype=np.float32)
    bands: Floats = 0.6 + 9.9 * np.exp(-steps / np.float32(falloff)) + 3.4 * np.exp(-steps * steps / 3)
    return bands


@kernel
def _blend_corners(bands: Floats, ramps: Ints, row: int, column: int, knots: Floats) -> None:
    """Fill the 3x3 `knots` with the band at a tile's corners, the middles of its edges and its centre."""
    own, ramp = bands[row, column], ramps[row, column]
    for down in range(3):
        for across in range(3):
            total, count = own, 1
            for y, x in (row + down - 1, column), (row, column + across - 1), (row + down - 1, column + across - 1):
                if bands[y, x] >= 0 and ramps[y, x] == ramp and abs(bands[y, x] - own) < 4.5:
                    total, count = total + bands[y, x], count + 1
            knots[down, across] = total / count


@kernel
def shine(atlas: Pixels, patterns: Ints, bands: Floats, ramps: Ints, shades: Pixels, pixels: Pixels) -> None:
    """Paint every tile but the outer ring, which is there to be blended with. A tile with a negative band is unlit.

    A texel is 0xSSRRGGBB. Its pixel is its colour plus `shades[ramp, band, SS]`, which must not carry.
    """
    side, at = atlas.shape[1], np.uint64  # an unsigned index spares numba's check for a negative one
    offsets = np.empty(side, np.float32)  # of each pixel from the tile's middle, from -1 to 1
    for pixel in range(side):
        offsets[pixel] = (2 * pixel + 1) / side - 1
    knots = np.empty((3, 3), np.float32)
    for row in range(1, patterns.shape[0] - 1):
        for column in range(1, patterns.shape[1] - 1):
            pattern, ramp = at(patterns[row, column]), at(ramps[row, column])
            top, start = (row - 1) * side, (column - 1) * side
            dimmest = brightest = max(np.float32(0), bands[row, column])
            if side > 1 and dimmest > 0:
                _blend_corners(bands, ramps, row, column, knots)
                for down in range(3):
                    for across in range(3):
                        dimmest, brightest = min(dimmest, knots[down, across]), max(brightest, knots[down, across])
                brightest += _DITHER
            if int(dimmest) == int(brightest):  # half the tiles of a wide view have no seam in them
                shade = at(min(int(dimmest), BANDS - 1))
                for y in range(side):
                    for x in range(side):
                        texel = atlas[pattern, at(y), at(x)]
                        pixels[at(top + y), at(start + x)] = (texel & 0xFFFFFF) + shades[ramp, shade, at(texel >> 24)]
                continue
            for y in range(side):
                v = offsets[y]
                edge = 0 if v < 0 else 2
                left = knots[1, 0] + (knots[edge, 0] - knots[1, 0]) * abs(v)
                middle = knots[1, 1] + (knots[edge, 1] - knots[1, 1]) * abs(v)
                right = knots[1, 2] + (knots[edge, 2] - knots[1, 2]) * abs(v)
                for x in range(side):
                    u, texel = offsets[x], atlas[pattern, at(y), at(x)]
                    band = middle + ((left if u < 0 else right) - middle) * abs(u) + _BAYER[y & 3, x & 3]
                    shade = at(min(int(band), BANDS - 1))
                    pixels[at(top + y), at(start + x)] = (texel & 0xFFFFFF) + shades[ramp, shade, at(texel >> 24)]


def warm_up() -> None:
    tiles = np.zeros((3, 3), np.int32)
    atlas, shades = np.zeros((1, 1, 1), np.uint32), np.zeros((1, BANDS, 1), np.uint32)
    shine(atlas, tiles, brightness(tiles, 1), tiles, shades, np.zeros((1, 1), np.uint32))
