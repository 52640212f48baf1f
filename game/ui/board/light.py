"""The light is the field: each pixel's brightness is its height, blended between neighbouring open tiles."""

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, Ints, kernel

BANDS = 14
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.float32) / 16
_DITHER = 0.5  # of a band, so that only the seams between bands are speckled

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint32]


def brightness(heights: Ints, falloff: float) -> Floats:
    """The band, from 0 to BANDS - 1, for each height. `falloff` is the steps over which light fades to a third."""
    lowest = min(0, int(heights.min()))  # under a Loud light all else dims, instead of a wide patch going white
    steps = np.multiply(heights - lowest, 0.65 if lowest else 1, dtype=np.float32)
    bands: Floats = 0.6 + 9.9 * np.exp(-steps / falloff) + 3.4 * np.exp(-steps * steps / 3)
    return bands


@kernel
def shine(atlas: Pixels, patterns: Ints, bands: Floats, ramps: Ints, shades: Bytes, pixels: Pixels) -> None:
    """Paint every tile but the outer ring, which is there to be blended with. A tile with a negative band is unlit."""
    side, at = atlas.shape[1], np.uint64  # an unsigned index spares numba's check for a negative one
    offsets = np.empty(side, np.float32)  # of each pixel from the tile's middle, from -1 to 1
    for pixel in range(side):
        offsets[pixel] = (2 * pixel + 1) / side - 1
    knots = np.empty((3, 3), np.float32)
    for row in range(1, patterns.shape[0] - 1):
        for column in range(1, patterns.shape[1] - 1):
            own, ramp = max(0, bands[row, column]), ramps[row, column]
            for down in range(3):
                for across in range(3):
                    total, count = own, 1
                    for y, x in (
                        (row + down - 1, column),
                        (row, column + across - 1),
                        (row + down - 1, column + across - 1),
                    ):
                        if bands[y, x] >= 0 and ramps[y, x] == ramp and abs(bands[y, x] - own) < 4.5:
                            total, count = total + bands[y, x], count + 1
                    knots[down, across] = total / count
            pattern, top, start = at(patterns[row, column]), (row - 1) * side, (column - 1) * side
            for y in range(side):
                v = offsets[y]
                edge = 0 if v < 0 else 2
                left = knots[1, 0] + (knots[edge, 0] - knots[1, 0]) * abs(v)
                middle = knots[1, 1] + (knots[edge, 1] - knots[1, 1]) * abs(v)
                right = knots[1, 2] + (knots[edge, 2] - knots[1, 2]) * abs(v)
                for x in range(side):
                    texel = int(atlas[pattern, at(y), at(x)])
                    red, green, blue, share = texel & 255, texel >> 8 & 255, texel >> 16 & 255, texel >> 24
                    colour = red << 16 | green << 8 | blue
                    if share:  # most of a wall takes no light
                        u = offsets[x]
                        band = middle + ((left if u < 0 else right) - middle) * abs(u) + _BAYER[y & 3, x & 3] * _DITHER
                        shade = at(min(int(band), BANDS - 1))
                        colour = min(255, red + (shades[at(ramp), shade, 0] * share >> 7)) << 16
                        colour |= min(255, green + (shades[at(ramp), shade, 1] * share >> 7)) << 8
                        colour |= min(255, blue + (shades[at(ramp), shade, 2] * share >> 7))
                    pixels[at(top + y), at(start + x)] = colour


def warm_up() -> None:
    tiles = np.zeros((3, 3), np.int32)
    atlas, shades = np.zeros((1, 1, 1), np.uint32), np.zeros((1, BANDS, 3), np.uint8)
    shine(atlas, tiles, brightness(tiles, 1), tiles, shades, np.zeros((1, 1), np.uint32))
