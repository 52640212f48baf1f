"""Painting the ground that a camera sees. The cost depends on the view, never on the size of the board.

From the bottom up: scenery, stone and its shadows, ornaments, basins, pools of light, and the dark.
"""

from math import ceil

import numpy as np
import pygame
from pygame import Rect, Surface

from game.kernels import Ints
from game.ui.board import basins, craft, gloom, stone
from game.ui.board.basins import Lamp
from game.ui.board.craft import FRAMES, SHEET_TILES
from game.ui.board.flat import paint_flat
from game.ui.board.mosaic import SIDES, lay, mask, neighbours
from game.ui.board.ornaments import lay_ornaments
from game.ui.board.patch import INNER, Ground, Patch, crop, room_of
from game.ui.board.places import PLACES
from game.ui.board.places.place import Place
from game.ui.kit.camera import ART, Camera

_BEAT = 0.275  # seconds for each frame of the loop
_TEXTURED, _VARIED = 8, 16  # the least pixels a tile for any texture, and for glyphs and tiles that differ
_SMALL_PICTURE = 400_000  # pixels of art that are cheap to paint in full and then shrink
_DISTANT_WASH = 2  # thin edges and glyphs no longer tell basins apart

__all__ = ["Ground", "KeptGround", "crop", "loop_frame", "paint_ground"]


def loop_frame(now: float) -> int:
    """Which of the four frames of water, flames and gears to show."""
    return int(now / _BEAT) % FRAMES


def paint_ground(surface: Surface, camera: Camera, ground: Ground) -> None:
    """Fill the camera's area of `surface`. A wide view takes a few milliseconds."""
    clip, view, size = surface.get_clip(), camera.visible, camera.size
    surface.set_clip(camera.area.clip(clip))
    if size > ART or (size < ART and view.w * view.h * ART**2 < _SMALL_PICTURE):
        art = Surface((view.w * ART, view.h * ART), depth=32)
        _paint(art, (-view.x * ART, -view.y * ART), ART, view, ground)
        scale = pygame.transform.scale if size > ART else pygame.transform.smoothscale
        for row in range(0, view.h, 2):  # in strips, which spares a second picture as large as the window
            rows = min(2, view.h - row)
            strip = art.subsurface(0, row * ART, art.width, rows * ART)
            surface.blit(scale(strip, (view.w * size, ceil(rows * size))), camera.pixel((view.x, view.y + row)))
    else:
        _paint(surface, camera.origin, size, view, ground)
    surface.set_clip(clip)


class KeptGround:
    """A copy of what was last painted, for a board whose marks change more often than its ground does."""

    def __init__(self) -> None:
        self._picture = Surface((1, 1))
        self._shows: list[object] = []

    def paint(self, surface: Surface, camera: Camera, ground: Ground | None) -> None:
        """With no ground, it is as it was."""
        if ground and (wanted := _likeness(camera, ground)) != self._shows:
            if self._picture.size != surface.size:
                self._picture = Surface(surface.size, 0, surface)
            self._shows = wanted
            paint_ground(self._picture, camera, ground)
        surface.blit(self._picture, camera.area, camera.area)


def _likeness(camera: Camera, ground: Ground) -> list[object]:
    """By value, since an animation changes its arrays in place."""
    parts = (part.tobytes() if isinstance(part, np.ndarray) else part for part in vars(ground).values())
    return [*parts, camera.origin, camera.size, camera.area.copy()]


def _paint(surface: Surface, origin: tuple[int, int], side: float, view: Rect, ground: Ground) -> None:
    """With tiles of `side` pixels, and the board's corner at `origin`."""

    def pixels(tiles: Rect) -> Rect:
        left, top, width, height = (round(length * side) for length in tiles)
        return Rect(origin[0] + left, origin[1] + top, max(1, width), max(1, height))

    place = PLACES[ground.scenery]
    if place.surround:
        room = room_of(ground.tiles)
        if not room.contains(view):
            place.surround(surface, pixels(room), ground.frame)
        view = view.clip(room)
    if view and side < _TEXTURED:
        paint_flat(surface, pixels(view), Patch(ground, view, ceil(1 / side)), place)
    elif view:
        _paint_textured(surface, pixels(view), Patch(ground, view), place)


def _paint_textured(surface: Surface, area: Rect, patch: Patch, place: Place) -> None:
    view, side = patch.view, area.w // patch.view.w
    y, x = np.mgrid[view.top : view.bottom, view.left : view.right] % (SHEET_TILES if side >= _VARIED else 1)
    cells = y * SHEET_TILES + x
    _lay_stone(surface, area, patch, place, cells)
    if side == ART:
        lay_ornaments(surface, area, view, patch.ground, place)
    if patch.ground.basins is not None:
        _lay_basins(surface, area, patch, place, is_near=side >= _VARIED)
    for lamp in patch.ground.lamps:
        _lay_pool(surface, area, patch, lamp)
    if patch.ground.known is not None:
        remembered = patch.crop(patch.ground.in_sight, 1)[INNER] == 0
        unseen = patch.unseen[INNER]
        sight = np.select([unseen, remembered], [gloom.UNSEEN, gloom.REMEMBERED], gloom.IN_SIGHT)
        fringe = mask(neighbours(patch.unseen)) * ~unseen
        lay(surface, area, gloom.tile, place, sight, fringe, cells * (unseen | (fringe > 0)))


def _lay_stone(surface: Surface, area: Rect, patch: Patch, place: Place, cells: Ints) -> None:
    kinds = [grid[INNER] for grid in (patch.solid, patch.cracked, patch.wet, patch.rising)]
    materials = np.select(kinds, [stone.SOLID, stone.CRUMBLING, stone.WET, stone.RISING], stone.DRY)
    solid, cracked, wet, _ = kinds
    masks = np.where(solid, mask(neighbours(~patch.solid)), mask(neighbours(~patch.floor)) & stone.SHADING) * ~cracked
    if wet.any():
        masks = np.where(wet, mask(neighbours(patch.floor & ~patch.wet)), masks)
    lay(surface, area, stone.tile, place, materials, masks, cells, wet * patch.ground.frame)


def _lay_basins(surface: Surface, area: Rect, patch: Patch, place: Place, *, is_near: bool) -> None:
    slots, around = patch.slots[INNER], neighbours(patch.slots)
    edged = (slots >= 0) & (patch.ground.heights is None)
    edges = mask([(other != slots) & ~hidden for other, hidden in zip(around, neighbours(patch.unseen), strict=True)])
    ridges = mask([(other != slots) & (other >= 0) for other in around[:4]]) & SIDES
    washes = np.where(patch.wet | patch.rising, basins.UNTINTED, patch.washes(0 if is_near else _DISTANT_WASH))[INNER]
    lay(surface, area, basins.tile, place, slots, washes, edges * edged, ridges * edged, edged & is_near)


def _lay_pool(surface: Surface, area: Rect, patch: Patch, lamp: Lamp) -> None:
    """Only on its own basin, and not on water, which must stay blue."""
    side, (x, y) = area.w // patch.view.w, lamp.point
    centre = area.x + (x - patch.view.x) * side + side // 2, area.y + (y - patch.view.y) * side + side // 2
    image = basins.pool(lamp.slot, lamp.flaring, side)
    spread = image.get_rect(center=centre)
    reach = Rect(x, y, 1, 1).inflate(6, 6)
    dry = np.where(patch.wet | patch.rising, -1, patch.slots)[INNER]
    own = crop(dry, reach.move(-patch.view.x, -patch.view.y), -1) == lamp.slot
    for row, column in np.argwhere(own).tolist():
        square = Rect(0, 0, side, side).move_to(center=centre).move((column - 3) * side, (row - 3) * side).clip(spread)
        surface.blit(image, square, square.move(-spread.x, -spread.y))
    if lamp.flaring:
        craft.put(surface, basins.rays(lamp.slot, patch.ground.frame, side), center=centre)
