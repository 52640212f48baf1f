"""A distance field as a PNG, in the colours of the first explorer's light."""

import io

import numpy as np
from PIL import Image, ImageColor

from game.kernels import Bools, Ints
from game.resources import sprite_sheet

_BAND = 64  # rows
_LONGER_SIDE = 960  # pixels, unless the board has more tiles than that


def field_picture(passable: Bools, distances: Ints) -> bytes:
    sheet = sprite_sheet()
    palette = sheet["palette"]
    ramp = np.array([ImageColor.getrgb(code) for code in (palette["A"], *reversed(sheet["slots"][0]["floor_ramp"]))])
    along = np.linspace(0, len(ramp) - 1, 253)
    shades = np.stack([np.interp(along, range(len(ramp)), channel) for channel in ramp.T], axis=1)
    wall, unreached, source = (ImageColor.getrgb(palette[letter]) for letter in "k3w")
    indices, furthest = np.empty(distances.shape, np.uint8), max(1, int(distances.max()))
    for top in range(0, len(distances), _BAND):  # in bands, since the sums take eight bytes a tile
        steps, walls = distances[top : top + _BAND], ~passable[top : top + _BAND]
        shade = 3 + steps.astype(np.int64) * 252 // furthest
        indices[top : top + _BAND] = np.select([walls, steps < 0, steps == 0], [0, 1, 2], shade)
    image = Image.fromarray(indices)
    image.putpalette(np.array([wall, unreached, source, *shades], np.uint8).tobytes())
    zoom = min(48, max(1, _LONGER_SIDE // max(image.size)))
    file = io.BytesIO()
    image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()
