"""The light is the field: each tile's brightness is its height."""

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints

BANDS = 14

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint32]


def brightness(heights: Ints, falloff: float) -> Floats:
    """The band, from 0 to BANDS - 1, for each height. `falloff` is the steps over which light fades to a third."""
    lowest = min(0, int(heights.min()))  # under a Loud light all else dims, instead of a wide patch going white
    steps = np.multiply(heights - lowest, 0.65 if lowest else 1, dtype=np.float32)
    bands: Floats = 0.6 + 9.9 * np.exp(-steps / np.float32(falloff)) + 3.4 * np.exp(-steps * steps / 3)
    return bands


def shine(atlas: Pixels, patterns: Ints, bands: Floats, ramps: Ints, shades: Pixels, pixels: Pixels) -> None:
    """Paint every tile but the outer ring. A texel is 0xSSRRGGBB: its colour plus `shades[ramp, band, SS]`."""
    inner = np.s_[1:-1, 1:-1]
    looks = (patterns[inner] * len(shades) + ramps[inner]) * BANDS + bands[inner].clip(0, BANDS - 1).astype(np.int32)
    used, places = np.unique(looks, return_inverse=True)
    pattern, shade = np.divmod(used, len(shades) * BANDS)
    lit = (atlas[pattern] & 0xFFFFFF) + shades.take(shade[:, None, None] * 256 + (atlas[pattern] >> 24))
    pixels[...] = lit[places.reshape(looks.shape)].swapaxes(1, 2).reshape(pixels.shape)


def warm_up() -> None:
    """Nothing here is compiled."""
