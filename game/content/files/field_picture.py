"""A distance field as a PNG, in the colours of the first explorer's light."""

import io

import numpy as np
from PIL import Image, ImageColor

from game.kernels import Bools, Ints
from game.resources import sprite_sheet

_LONGER_SIDE = 960  # pixels, unless the board has more tiles than that


def field_picture(passable: Bools, distances: Ints) -> bytes:
    sheet = sprite_sheet()
    palette = sheet["palette"]
    ramp = np.array([ImageColor.getrgb(code) for code in (palette["A"], *reversed(sheet["slots"][0]["floor_ramp"]))])
    along = np.linspace(0, len(ramp) - 1, 253)
    shades = np.stack([np.interp(along, range(len(ramp)), channel) for channel in ramp.T], axis=1)
    wall, unreached, source = (ImageColor.getrgb(palette[letter]) for letter in "k3w")
    indices = 3 + distances.astype(np.int64) * 252 // max(1, distances.max())
    indices = np.select([~passable, distances < 0, distances == 0], [0, 1, 2], indices)
    image = Image.fromarray(indices.astype(np.uint8))
    image.putpalette(np.array([wall, unreached, source, *shades], np.uint8).tobytes())
    zoom = min(48, max(1, _LONGER_SIDE // max(image.size)))
    file = io.BytesIO()
    image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()
