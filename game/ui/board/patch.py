"""What there is to paint: a board's arrays, and the patch of them that is in view."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from game.kernels import Bools, Bytes, Ints
from game.rules.terrain import CRACKED, WALL
from game.ui.board.basins import WASHES, Lamp

INNER = np.s_[1:-1, 1:-1]  # a patch without its ring
_FALLOFF = 8  # the height at which a wash has faded to a third
_RIVERBED = 4  # steps of wash


@dataclass(frozen=True)
class Ground:
    """Arrays are [y, x]. A plain passable array will do for `tiles`."""

    tiles: Bytes | Bools  # as in game.rules.terrain
    heights: NDArray[np.signedinteger] | None = None  # if given, low tiles are washed with colour, and none is edged
    basins: NDArray[np.signedinteger] | None = None  # the slot of the light that owns each tile; -1 for none
    water: Bools | None = None
    rising: Bools | None = None  # floods next
    scenery: str = "plain"
    known: Bools | None = None  # the rest is hidden
    in_sight: Bools | None = None  # the rest of what is known is only remembered
    glowing: Bools | None = None  # more strongly coloured
    lamps: Sequence[Lamp] = ()
    frame: int = 0  # see `loop_frame`


def room_of(tiles: Bytes | Bools) -> Rect:
    """The tiles inside the outer wall, which scenery replaces. A side with anything else in it is kept."""
    height, width = tiles.shape
    left, right = (int(width > 2 and (line == WALL).all()) for line in (tiles[:, 0], tiles[:, -1]))
    top, bottom = (int(height > 2 and (line == WALL).all()) for line in (tiles[0], tiles[-1]))
    return Rect(left, top, width - left - right, height - top - bottom)


def crop(grid: NDArray[Any] | None, tiles: Rect, fill: int, skip: int = 1) -> Ints:
    """Every `skip`th tile of a rectangle, with `fill` beyond the grid's edge."""
    window = np.full((ceil(tiles.h / skip), ceil(tiles.w / skip)), fill, np.int32)
    if grid is not None:
        row, column = max(0, ceil(-tiles.top / skip)), max(0, ceil(-tiles.left / skip))
        part = grid[
            tiles.top + row * skip : max(0, tiles.bottom) : skip,
            tiles.left + column * skip : max(0, tiles.right) : skip,
        ]
        window[row : row + part.shape[0], column : column + part.shape[1]] = part
    return window


class Patch:
    """The ground's arrays for the tiles in view, with a ring of their neighbours. What is unseen counts as wall."""

    def __init__(self, ground: Ground, view: Rect, skip: int = 1) -> None:
        self.ground, self.view, self._skip = ground, view, skip
        tiles = self.crop(ground.tiles, WALL)
        self.unseen = self.crop(ground.known, 1) == 0
        self.solid, self.cracked = (tiles == WALL) | self.unseen, (tiles == CRACKED) & ~self.unseen
        self.floor = ~(self.solid | self.cracked)
        self.wet, self.rising = (self.floor & (self.crop(grid, 0) > 0) for grid in (ground.water, ground.rising))
        self.slots = np.where(self.floor, self.crop(ground.basins, -1), np.int32(-1))

    def crop(self, grid: NDArray[Any] | None, fill: int) -> Ints:
        return crop(grid, self.view.inflate(2 * self._skip, 2 * self._skip), fill, self._skip)

    def washes(self, least: int) -> Ints:
        """How strongly each tile takes its light's colour."""
        washes = least + self.crop(self.ground.glowing, 0) * _RIVERBED
        if self.ground.heights is not None:
            heights = self.crop(self.ground.heights, 0).clip(0)
            washes = np.rint(WASHES * np.exp(heights / np.float32(-_FALLOFF))).astype(np.int32)
        return np.asarray(washes * (self.slots >= 0))
