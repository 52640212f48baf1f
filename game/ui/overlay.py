"""The game's debug overlay, for anybody's field on any pygame surface."""

from collections.abc import Iterable, Sequence

import numpy as np
import pygame
from numpy.typing import ArrayLike

from game.files import InputError
from game.kernels import Ints
from game.nav import Board, downhill
from game.nav.board import EAST, SOUTH
from game.nav.given import field_grid, point_rows, real
from game.rules.lights import Landscape
from game.ui.battle.board.brush import Brush
from game.ui.battle.board.overlay import draw_landscape
from game.ui.kit import memory
from game.ui.kit.camera import Camera
from game.ui.kit.theme import SLOTS

_LARGEST_TILE = 1024  # pixels
_FURTHEST = 2**29  # pixels from the surface's corner to the board's
_FAINTEST, _STRONGEST = 35, 150  # of the tint, at the top and at the bottom


class FieldOverlay:
    """Each tile's height and way down, tinted by where that way ends. Make one whenever the field changes.

    Basins take their colours in the order of `sources`, so that each keeps its own as the sources move.
    """

    def __init__(self, field: ArrayLike, sources: Iterable[Sequence[int]] = ()) -> None:
        grid = field_grid(field)
        board = self._board = Board((grid >= 0) & (grid < np.inf))
        tiles = np.flatnonzero(board.cells)
        heights, points = grid[board.passable].astype(np.float64), board.points(tiles)
        steps = (downhill(field, points) - points) @ (1, board.stride)
        self._in_tenths = grid.dtype.kind == "f"
        labels, ways = np.zeros(len(board.cells), np.int64), np.full(len(board.cells), -1, np.int32)
        labels[tiles] = np.rint(np.minimum(heights, 2**53) * (10 if self._in_tenths else 1))
        for way, step in enumerate(EAST + SOUTH * board.stride):
            ways[tiles[steps == step]] = way
        basins = _basins(board, tiles, steps, [board.tile(at) for at in point_rows(sources, "sources", grid.shape)])
        self._landscape = Landscape(labels, basins, ways)  # type: ignore[arg-type]
        self._tint = np.zeros((*grid.shape, 4), np.uint8)
        depths = 1 - heights / max(1, heights.max(initial=0))
        colours = np.array([slot.main[::-1] for slot in SLOTS])[basins[tiles]]  # blue first, which blits fastest
        self._tint[board.passable] = np.column_stack((colours, _FAINTEST + (_STRONGEST - _FAINTEST) * depths**2))

    def draw(self, surface: pygame.Surface, tile_size: float, origin: Sequence[float] = (0, 0)) -> None:
        """`origin` is the pixel of the board's top-left corner. Only what is inside the surface's clip is drawn."""
        if not 1 <= real(tile_size, "tile_size") <= _LARGEST_TILE:
            raise InputError(f"tile_size must be from 1 to {_LARGEST_TILE} pixels, not {tile_size}")
        if np.shape(origin) != (2,) or not all(abs(real(each, "origin")) < _FURTHEST for each in origin):
            raise InputError(f"origin is a pixel (x, y), not {origin!r}")
        _ready_fonts()
        camera = Camera(self._board.width, self._board.height)
        camera.area, camera.size = surface.get_clip(), float(tile_size)
        camera.origin = round(origin[0]), round(origin[1])
        if not (view := camera.visible.clip(0, 0, camera.width, camera.height)):
            return
        tint = pygame.image.frombytes(
            self._tint[view.top : view.bottom, view.left : view.right].tobytes(), view.size, "BGRA"
        )
        corner = pygame.Vector2(camera.pixel(view.topleft))
        surface.blit(pygame.transform.scale(tint, camera.pixel(view.bottomright) - corner), corner)
        surface.fblits(draw_landscape(Brush(surface, camera, self._board), self._landscape, in_tenths=self._in_tenths))


def _basins(board: Board, tiles: np.ndarray, steps: np.ndarray, sources: list[int]) -> Ints:
    """A slot for each tile, by the bottom that it runs down to."""
    ends = np.arange(len(board.cells))
    ends[tiles] += steps
    while not np.array_equal(further := ends[ends], ends):  # each round goes twice as far
        ends = further
    slots, bottoms = np.full(len(board.cells), -1, np.int32), tiles[steps == 0]
    slots[bottoms] = np.arange(len(sources), len(sources) + len(bottoms)) % len(SLOTS)
    for number, tile in enumerate(sources):
        if slots[tile] >= 0:
            slots[tile] = number % len(SLOTS)
    return slots[ends]


@memory.screen_cache(1)
def _ready_fonts() -> None:
    """Once after each `pygame.quit`, which kills the fonts that we keep."""
    pygame.font.init()
    pygame.register_quit(memory.release)
