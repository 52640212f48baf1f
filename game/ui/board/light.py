"""The light is the field: each pixel's brightness is its height, blended between neighbouring open tiles."""

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, Ints, kernel

BANDS = 14
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.float32) / 16
_DITHER = 0.5  # of a band, so that only the seams between bands are speckled

Floats = NDArray[np.float32]


def brightness(heights: Ints, falloff: float) -> Floats:
    """The band, from 0 to BANDS - 1, for each height. `falloff` is the steps over which light fades to a third."""
    steps = np.maximum(heights, 0).astype(np.float32)
    bands: Floats = 0.6 + 9.9 * np.exp(-steps / falloff) + 3.4 * np.exp(-steps * steps / 3)
    return bands


@kernel
def shine(atlas: Bytes, patterns: Ints, bands: Floats, ramps: Ints, shades: Bytes, pixels: NDArray[np.uint32]) -> None:
    """Paint every tile but the outer ring, which is there to be blended with. A tile with a negative band is unlit."""
    side = atlas.shape[1]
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
            texture = atlas[patterns[row, column]]
            for y in range(side):
                v = (2 * y + 1) / side - 1
                edge = 0 if v < 0 else 2
                left = knots[1, 0] + (knots[edge, 0] - knots[1, 0]) * abs(v)
                middle = knots[1, 1] + (knots[edge, 1] - knots[1, 1]) * abs(v)
                right = knots[1, 2] + (knots[edge, 2] - knots[1, 2]) * abs(v)
                for x in range(side):
                    u = (2 * x + 1) / side - 1
                    band = middle + ((left if u < 0 else right) - middle) * abs(u) + _BAYER[y & 3, x & 3] * _DITHER
                    shade, colour = min(int(band), BANDS - 1), 0
                    for channel in range(3):
                        lit = np.int32(shades[ramp, shade, channel] * texture[y, x, 3]) >> 7
                        colour = colour << 8 | min(255, lit + texture[y, x, channel])
                    pixels[(row - 1) * side + y, (column - 1) * side + x] = colour


def warm_up() -> None:
    tiles = np.zeros((3, 3), np.int32)
    atlas, shades = np.zeros((1, 1, 1, 4), np.uint8), np.zeros((1, BANDS, 3), np.uint8)
    shine(atlas, tiles, brightness(tiles, 1), tiles, shades, np.zeros((1, 1), np.uint32))
