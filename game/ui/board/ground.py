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
from game.ui.board.light import BANDS, brightness, shine
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.memory import screen_cache

_UNLIT = len(theme.SLOTS)  # the ramp for floor that no light reaches
_UNLIT_BAND, _GLOW = 5, 4
_STRIP_PIXELS = 96
_DETAILS = (24, 22.8), (12, 11.4), (6, 8)  # pixels of pattern along a tile, and the least size of tile for that


@dataclass(frozen=True)
class Ground:
    """Arrays are [y, x]. A plain passable array will do for `tiles`."""

    tiles: Bytes | Bools  # as in game.rules.terrain
    heights: Ints | None = None
    basins: Ints | None = None  # the slot whose colour lights each tile; -1 for none
    water: Bools | None = None
    rising: Bools | None = None  # floods next
    falloff: float = 8  # steps over which light fades to a third
    scenery: str = "cellars"
    known: Bools | None = None  # the rest is hidden
    glowing: Bools | None = None  # brighter than its height alone would make it


@cache
def _shades() -> Bytes:
    """[ramp, band, channel]: eleven bands of floor, then a glow toward the light's own colour."""
    ramps = [[*slot.floor_ramp, theme.mix(slot.floor_ramp[-1], slot.main, 0.5)] for slot in theme.SLOTS]
    ramps.append([theme.mix(theme.STONE2, theme.STONE3, step / 6) for step in range(7)])
    stops = [0, 2, 4, 6, 8, 10, BANDS - 1]
    channels = [[np.interp(range(BANDS), stops, channel) for channel in np.array(ramp).T] for ramp in ramps]
    return np.ascontiguousarray(np.array(channels, np.uint8).transpose(0, 2, 1))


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


@screen_cache(4096)
def _pattern(key: int, detail: int, scenery: str) -> memoryview:
    full = patterns.pattern(key & 7, key >> 3 & 255, key >> 11 & 15, (key >> 15) - 1, scenery)
    shrink = patterns.SIDE // detail
    if shrink == 1:
        return full.data
    return np.ascontiguousarray(full.reshape(detail, shrink, detail, shrink, 4).mean(axis=(1, 3)), np.uint8).data


def _pattern_keys(ground: Ground, view: Rect, skip: int, tiles: Ints, basins: Ints, textured: bool) -> Ints:
    wet, rising = (crop(grid, view, 0, skip) > 0 for grid in (ground.water, ground.rising))
    materials = [patterns.WALL, patterns.CRACKED, patterns.WATER, patterns.RISING]
    material = np.select([tiles == WALL, tiles == CRACKED, wet, rising], materials, patterns.PLAIN)
    if ground.known is not None:
        material[crop(ground.known, view, 0, skip) == 0] = patterns.UNSEEN
    if not textured:  # a few pixels a tile have no room for edges
        return np.asarray(material | (material == patterns.PLAIN) * 15 << 3, np.int32)
    mask = _mask(tiles != WALL)
    mask = np.where(wet, _mask((tiles == FLOOR) & ~wet), np.where(tiles == WALL, mask, mask & 15))
    y, x = np.ogrid[view.top : view.bottom, view.left : view.right]
    variant = ((x * 7919 + y * 104_729) % 65_521) ** 2 // 97 % patterns.VARIANTS
    glyph = np.where((tiles == FLOOR) & ((x + y) % 2 == 0), basins + 1, 0)
    keys = material | mask << 3 | variant << 11 | glyph << 15
    return np.asarray(np.where(material == patterns.UNSEEN, material, keys), np.int32)


def paint_ground(surface: pygame.Surface, camera: Camera, ground: Ground) -> None:
    """Fill the camera's area of `surface`. It takes a few milliseconds, so keep the result until something changes."""
    detail = next((side for side, least in _DETAILS if camera.size >= least), 1)
    skip = ceil(1 / camera.size)
    shown = camera.visible
    view = Rect(shown.left - skip, shown.top - skip, shown.w + 2 * skip, shown.h + 2 * skip)
    tiles, basins = crop(ground.tiles, view, WALL, skip), crop(ground.basins, view, -1, skip)
    keys = _pattern_keys(ground, view, skip, tiles, basins, textured=detail > 1)
    used = np.flatnonzero(np.bincount(keys.ravel()) > 0)
    places = np.zeros(used[-1] + 1, np.int32)
    places[used] = range(len(used))
    textures = bytearray().join([_pattern(key, detail, ground.scenery) for key in used.tolist()])
    atlas = np.frombuffer(textures, "<u4").reshape(-1, detail, detail)

    lit, floor = basins >= 0, tiles == FLOOR
    bands = np.where(lit, brightness(crop(ground.heights, view, 0, skip), ground.falloff), np.float32(_UNLIT_BAND))
    ramps = np.where(lit, basins, np.int32(_UNLIT))
    if ground.glowing is not None:
        bands += (lit & (crop(ground.glowing, view, 0, skip) > 0)) * np.float32(_GLOW)
    bands[~floor] = -1
    facing = ~floor[:-1] & floor[1:]  # a wall's face catches the light of the floor below it
    bands[:-1][facing], ramps[:-1][facing] = bands[1:][facing], ramps[1:][facing]

    rows, columns = tiles.shape[0] - 2, tiles.shape[1] - 2
    art = pygame.Surface((columns * detail, rows * detail), depth=32)
    shine(atlas, places[keys], bands, ramps, _shades(), np.asarray(art.get_view("2")).T)
    clip = surface.get_clip()
    surface.set_clip(camera.area.clip(clip))
    pitch = skip * camera.size
    left, top = camera.pixel(shown.topleft)
    for first in range(0, rows, strip := ceil(_STRIP_PIXELS / pitch)):  # a strip at a time stays in the cache
        part = art.subsurface(0, first * detail, art.width, min(strip, rows - first) * detail)
        size = round(columns * pitch), round((first + part.height // detail) * pitch) - round(first * pitch)
        surface.blit(pygame.transform.scale(part, size), (left, top + round(first * pitch)))
    surface.set_clip(clip)
