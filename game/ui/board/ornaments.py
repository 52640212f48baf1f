"""Where barrels, niches and gears go on the tops of walls."""

import numpy as np
from pygame import Rect, Surface

from game.kernels import Bools
from game.rules.terrain import FLOOR, WALL
from game.ui.board.craft import FACE, roll
from game.ui.board.mosaic import AROUND, neighbours
from game.ui.board.patch import Ground, crop, room_of
from game.ui.board.places.place import Place
from game.ui.kit.camera import ART

_MARGIN = 4  # tiles beyond the view that decide what is in it


def lay_ornaments(surface: Surface, area: Rect, view: Rect, ground: Ground, place: Place) -> None:
    """`area` is the pixels of the tiles in `view`. A large ornament needs a 2x2 block to itself."""
    if not place.ornament:
        return
    tiles = view.inflate(2 * _MARGIN, 2 * _MARGIN).clip(room_of(ground.tiles))
    solid = (crop(ground.tiles, tiles, FLOOR) == WALL) & (crop(ground.known, tiles, 1) > 0)
    y, x = np.mgrid[tiles.top : tiles.bottom, tiles.left : tiles.right]
    rolls, blocks = roll(x, y), np.zeros_like(solid)
    blocks[:-1, :-1] = solid[:-1, :-1] & solid[1:, :-1] & solid[:-1, 1:] & solid[1:, 1:]
    blocks = _foremost(_foremost(blocks) | blocks & (x % 2 == 0) & (y % 2 == 0) & (rolls % 4 == 0))
    taken = blocks | np.roll(blocks, 1, 0)
    taken |= np.roll(taken, 1, 1)
    stamps = []
    for roomy, spots in (True, blocks), (False, solid & ~taken):
        across, down = (ART, ART - FACE // 2) if roomy else (ART // 2, (ART - FACE) // 2 + 1)
        for column, row, number in zip(x[spots].tolist(), y[spots].tolist(), rolls[spots].tolist(), strict=True):
            if image := place.ornament(number, roomy, ground.frame):
                centre = area.x + (column - view.x) * ART + across, area.y + (row - view.y) * ART + down
                stamps.append((image, image.get_rect(center=centre)))
    surface.fblits(stamps)


def _foremost(blocks: Bools) -> Bools:
    """Those that overlap none that comes before them in reading order."""
    around = zip(AROUND, neighbours(np.pad(blocks, 1)), strict=True)
    return np.asarray(blocks & ~np.logical_or.reduce([other for (dx, dy), other in around if (dy, dx) < (0, 0)]))
