"""Painting the ground that a camera sees. The cost depends on the view, never on the size of the board."""

from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.kernels import Bools, Bytes, Ints
from game.rules.terrain import CRACKED, FLOOR, WALL
from game.ui.board import patterns
from game.ui.board.light import BANDS, Floats, Pixels, brightness, shine
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.memory import screen_cache

_UNLIT = len(theme.SLOTS)  # the ramp for floor that no light reaches
_UNLIT_BAND, _GLOW = 5, 4
_STRIP_PIXELS = 128
_DETAILS = (24, 22.8), (12, 11.4), (6, 8)  # pixels of pattern along a tile, and the least size of tile for that


@dataclass(frozen=True)
class Ground:
    """Arrays are [y, x]. A plain passable array will do for `tiles`."""

    tiles: Bytes | Bools  # as in game.rules.terrain
    heights: NDArray[np.signedinteger] | None = None
    basins: NDArray[np.signedinteger] | None = None  # the slot whose colour lights each tile; -1 for none
    water: Bools | None = None
    rising: Bools | None = None  # floods next
    falloff: float = 8  # steps over which light fades to a third
    scenery: str = "cellars"
    known: Bools | None = None  # the rest is hidden
    glowing: Bools | None = None  # brighter than its height alone would make it
    frame: int = 0  # which of the water's two


@cache
def _shades() -> Pixels:
    """[ramp, band, share of the light]: eleven bands of floor, then a glow toward the light's own colour."""
    ramps = [[*slot.floor_ramp, theme.mix(slot.floor_ramp[-1], slot.main, 0.5)] for slot in theme.SLOTS]
    ramps.append([theme.mix(theme.STONE2, theme.STONE3, step / 6) for step in range(7)])
    stops = [0, 2, 4, 6, 8, 10, BANDS - 1]
    channels = [[np.interp(range(BANDS), stops, channel) for channel in np.array(ramp).T] for ramp in ramps]
    shared = np.multiply.outer(np.array(channels, np.int32), np.arange(256, dtype=np.int32)) >> 7
    red, green, blue = shared.clip(0, 255).astype(np.uint32).transpose(1, 0, 2, 3)
    return np.ascontiguousarray(red << 16 | green << 8 | blue, np.uint32)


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


def _mask(marked: Bools) -> Ints:
    mask = np.zeros(marked.shape, np.int32)
    for bit, (dx, dy) in enumerate(patterns.AROUND):
        mask[1:-1, 1:-1] |= marked[1 + dy : marked.shape[0] - 1 + dy, 1 + dx : marked.shape[1] - 1 + dx] << bit
    return mask


@screen_cache(1024)  # 2.3 kB each at the most
def _texels(key: int, detail: int, scenery: str) -> bytes:
    """A pattern as `shine` takes it."""
    full = patterns.pattern(key & 7, key >> 3 & 255, key >> 11 & 15, (key >> 15) - 1, scenery)
    shrink = patterns.SIDE // detail
    texels = full.reshape(detail, shrink, -1).sum(1).reshape(detail, detail, shrink, 4).sum(2) // shrink**2
    texels[..., :3] = np.minimum(texels[..., 2::-1], np.maximum(0, 255 - 2 * texels[..., 3:]))  # room for the light
    return bytes(texels.astype(np.uint8).tobytes())


def _pattern_keys(ground: Ground, view: Rect, skip: int, tiles: Ints, basins: Ints, textured: bool) -> Ints:
    """Each tile's arguments for `patterns.pattern`, as bits: material, mask, variant and glyph."""
    wet, rising = (crop(grid, view, 0, skip) > 0 for grid in (ground.water, ground.rising))
    material = np.where(wet, np.int32(patterns.WATER), rising * np.int32(patterns.RISING))
    material = np.where(tiles == WALL, patterns.WALL, np.where(tiles == CRACKED, patterns.CRACKED, material))
    if ground.known is not None:
        material[crop(ground.known, view, 0, skip) == 0] = patterns.UNSEEN
    if not textured:  # a few pixels a tile have no room for edges
        return np.asarray(material | (material == patterns.PLAIN) * np.int32(15 << 3), np.int32)
    mask = _mask(tiles != WALL)
    y, x = np.ogrid[view.top : view.bottom, view.left : view.right]
    variant = ((x * 7919 + y * 104_729) % 65_521) ** 2 // 97 % patterns.VARIANTS
    if (wet := material == patterns.WATER).any():
        mask = np.where(wet, _mask((tiles == FLOOR) & ~wet), mask)
        variant = np.where(wet, variant & 6 | ground.frame, variant)
    glyph = np.where((material == patterns.PLAIN) & (tiles == FLOOR) & ((x ^ y) & 1 == 0), basins + 1, 0)
    mask, variant = patterns.MASKS[material, mask], patterns.LOOKALIKES[material, variant]
    return np.asarray(material | mask << 3 | variant << 11 | glyph << 15, np.int32)


def _atlas(keys: Ints, detail: int, scenery: str) -> tuple[Pixels, Ints]:
    """The patterns that are in view, and each tile's place among them."""
    places = np.zeros(keys.max() + 1, np.int32)
    places[keys] = 1
    used = np.flatnonzero(places > 0)
    places[used] = np.arange(len(used))
    textures = bytearray().join([_texels(key, detail, scenery) for key in used.tolist()])
    return np.frombuffer(textures, "<u4").reshape(-1, detail, detail), places.take(keys)


def _light(ground: Ground, view: Rect, skip: int, tiles: Ints, basins: Ints) -> tuple[Floats, Ints]:
    """Each tile's band and ramp."""
    lit, floor = basins >= 0, tiles == FLOOR
    heights = crop(ground.heights, view, 0, skip) * lit
    bands = np.where(lit, brightness(heights, ground.falloff), np.float32(_UNLIT_BAND))
    ramps = np.where(lit, basins, np.int32(_UNLIT))
    if ground.glowing is not None:
        bands += (lit & (crop(ground.glowing, view, 0, skip) > 0)) * np.float32(_GLOW)
    bands[~floor] = -1
    facing = ~floor[:-1] & floor[1:]  # a wall's face catches the light of the floor below it
    bands[:-1][facing], ramps[:-1][facing] = bands[1:][facing], ramps[1:][facing]
    return bands, ramps


def paint_ground(surface: pygame.Surface, camera: Camera, ground: Ground) -> None:
    """Fill the camera's area of `surface`. A wide view takes a few milliseconds."""
    detail = next((side for side, least in _DETAILS if camera.size >= least), 1)
    skip = ceil(1 / camera.size)
    view = camera.visible.inflate(2 * skip, 2 * skip)
    tiles, basins = crop(ground.tiles, view, WALL, skip), crop(ground.basins, view, -1, skip)
    atlas, places = _atlas(_pattern_keys(ground, view, skip, tiles, basins, detail > 1), detail, ground.scenery)
    bands, ramps = _light(ground, view, skip, tiles, basins)

    rows, columns, pitch = tiles.shape[0] - 2, tiles.shape[1] - 2, skip * camera.size
    (left, top), clip = camera.pixel(camera.visible.topleft), surface.get_clip()
    surface.set_clip(camera.area.clip(clip))
    for first in range(0, rows, strip := ceil(_STRIP_PIXELS / pitch)):  # a strip is small, and stays in the cache
        last = min(rows, first + strip)
        art, part = pygame.Surface((columns * detail, (last - first) * detail), depth=32), slice(first, last + 2)
        shine(atlas, places[part], bands[part], ramps[part], _shades(), np.asarray(art.get_view("2")).T)
        size = round(columns * pitch), round(last * pitch) - round(first * pitch)
        surface.blit(art if size == art.size else pygame.transform.scale(art, size), (left, top + round(first * pitch)))
    surface.set_clip(clip)
