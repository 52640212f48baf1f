"""The program's icon: the Warden, on the ridge between two lights."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from game.content.sprites import sprite_grids
from game.resources import sprite_sheet

_TILES = 8  # along a side


def icon() -> Image.Image:
    sheet = sprite_sheet()
    amber, teal = sheet["slots"][:2]
    ground = Image.new("RGB", (_TILES, _TILES))
    for x, y in np.ndindex(ground.size):
        steps, light = min((x + y, amber), (2 * (_TILES - 1) - x - y, teal), key=lambda way: way[0])
        ground.putpixel((x, y), ImageColor.getrgb(light["floor_ramp"][5 - steps // 2]))
    picture = ground.resize((1024, 1024), Image.Resampling.NEAREST)

    colours = sheet["palette"] | {shade: sheet["palette"][amber[shade]] for shade in "Pp"}
    pixels = [(x, y, c) for y, row in enumerate(sprite_grids()["warden"]) for x, c in enumerate(row) if c != "."]
    outline = [(x + dx, y + dy, "k") for x, y, _ in pixels for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    for x, y, letter in outline + pixels:
        left, top = 128 + 48 * x, 128 + 48 * y
        picture.paste(colours[letter], (left, top, left + 48, top + 48))

    shape = Image.new("L", picture.size)
    ImageDraw.Draw(shape).rounded_rectangle((16, 16, 1007, 1007), 190, 255)
    picture.putalpha(shape)
    return picture
