"""A river on the floor: one band, dark where it passes and bright where it will stand, and a head with its count."""

from collections.abc import Container
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.kernels import Bytes
from game.nav.board import DIRECTIONS
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.battle.rivers import NO_LIGHT, TRAPS, River, Step
from game.ui.board import craft
from game.ui.board.craft import FRAMES
from game.ui.kit import text, theme
from game.ui.kit.camera import ART
from game.ui.kit.memory import picture_cache
from game.ui.kit.sprites import art, enlarge
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE, INK, SLOTS, Colour, Style, mix

_BED, _BANK, _EDGE = 9.2, 10.6, 11.6  # pixels of art from the middle of the stream
_NARROWING = 4
_CHEVRON_PITCH = ART // 2


class Dye(NamedTuple):
    main: Colour
    dark: Colour
    is_blueprint: bool = False


BLUE = Dye(BLUEPRINT_LINE, BLUEPRINT, is_blueprint=True)


def dye_of(slot: int) -> Dye:
    return Dye(theme.STONE6, theme.STONE4) if slot == NO_LIGHT else Dye(SLOTS[slot].main, SLOTS[slot].dark)


def _way(brush: Brush, step: Step) -> int:
    return brush.board.steps.index(step.end - step.start)


def band(
    brush: Brush, river: River, dye: Dye, frame: int, shared: Container[int], skipped: Container[int] = ()
) -> list[Stamp]:
    """On tiles that are `shared` with a river already drawn, a real one narrows and a blueprint is only a rim."""
    ahead, head = brush.board.steps, river.head
    steps = {step for step in river.steps if step.end - step.start in ahead}
    swallowing = {death.tile for death in river.deaths if death.cause in TRAPS} - {step.start for step in steps}
    tiles = river.tiles - swallowing
    sides = dict.fromkeys(river.tiles, 0)
    is_tipped = river.count == 1 or (head and any(path[0] == head.start for path in river.paths.values()))
    for step in steps - {head}:
        sides[step.start] |= 1 << _way(brush, step)
        sides[step.end] |= 1 << (_way(brush, step) + 2) % 4
    stops, stamps = river.stops, list[Stamp]()
    seen = {tile for tile in river.tiles if tile not in skipped and brush.sees(tile)}
    for tile in tiles & seen:
        corners = 0
        for way in range(4):
            one, other = ahead[way], ahead[(way + 1) % 4]
            if {tile + one, tile + other, tile + one + other} <= tiles:
                corners |= 1 << way
                sides[tile] |= 1 << way | 1 << (way + 1) % 4
        has_head = head is not None and head.start == tile and not is_tipped
        piece = _piece(dye, sides[tile], corners, has_head, tile in shared, tile in stops, brush.zoom)
        stamps.append((piece, brush.square(tile)))  # centred, tiles of an odd size would leave seams
    for step in steps - {head}:
        is_bare = step.start not in stops and not (dye.is_blueprint and step.start in shared)
        if is_bare and step.start in seen and step.end in seen:
            way = _way(brush, step)
            image, (dx, dy) = _chevron(dye, way, brush.zoom), DIRECTIONS[way]
            x, y = image.get_rect(center=brush.middle(step.start)).topleft
            for along in range(frame * _CHEVRON_PITCH // FRAMES, ART // (1 + (step.end in stops)), _CHEVRON_PITCH):
                stamps.append((image, (x + round(dx * along * brush.zoom), y + round(dy * along * brush.zoom))))
    return stamps


def _bed(dye: Dye, *, is_stop: bool = False) -> Colour:
    if dye.is_blueprint:
        return dye.dark
    return mix(dye.dark, INK, 0.2 if is_stop else 0.7)


def shade(brush: Brush, tile: int, kind: str, dye: Dye) -> Stamp:
    """A creature's shape, small and flat, where it will stand."""
    return brush.centred(_shade(kind, dye, brush.zoom), tile)


@picture_cache(0.5)
def _shade(kind: str, dye: Dye, zoom: float) -> Surface:
    colours, shape = pygame.surfarray.array3d(art(kind)), pygame.surfarray.array_alpha(art(kind))
    is_inked = (colours == INK).all(axis=2)
    paint = mix(dye.main, dye.dark, 0.15) if dye.is_blueprint else mix(dye.dark, INK, 0.85)
    figure = craft.film(paint, ((shape > 0) & ~is_inked).T)
    is_on_stone = dye == dye_of(NO_LIGHT)  # which may be as dark as it is
    return enlarge(craft.outlined(figure, theme.STONE5) if is_on_stone else figure, zoom * 0.75)


@picture_cache(8)
def _piece(dye: Dye, sides: int, corners: int, has_head: bool, is_shared: bool, is_stop: bool, zoom: float) -> Surface:
    """`sides` has a bit for each way that the band goes on, and `corners` for each quarter that is filled."""
    bed = _bed(dye, is_stop=is_stop)
    inks = (bed, mix(bed, dye.main, 0.16), dye.main) if dye.is_blueprint else (bed, dye.main, INK)
    palette = np.array([*((*ink, 255) for ink in inks), (0, 0, 0, 0)], np.uint8)
    pixels = palette.take(_pattern(sides, corners, has_head, is_shared, dye.is_blueprint), axis=0)
    return enlarge(pygame.image.frombuffer(pixels.data, (ART, ART), "RGBA").convert_alpha(), zoom)


@cache
def _pattern(sides: int, corners: int, has_head: bool, is_shared: bool, is_blueprint: bool) -> Bytes:
    """Which of three inks each pixel has, or 3 for none. Rivers of every colour share it."""
    y, x = np.indices((ART, ART)) - (ART - 1) / 2
    along = [x * dx + y * dy for dx, dy in DIRECTIONS]
    distance = np.hypot(x, y)
    for way in range(4):
        aside = along[(way + 1) % 4]
        if sides >> way & 1:
            distance = np.where(along[way] > 0, np.minimum(distance, abs(aside)), distance)
        if corners >> way & 1:
            distance[(along[way] > 0) & (aside > 0)] = 0
    if has_head and sides.bit_count() == 1:  # the head takes the place of its round end
        distance[along[sides.bit_length() - 1] < 0] = ART
    if not is_blueprint:
        return np.asarray(np.digitize(distance + _NARROWING * is_shared, (_BED, _BANK, _EDGE)), np.uint8)
    inks: Bytes = ((x + y) % 4 == 0).astype(np.uint8)
    inks[(distance > 12) & (distance < 13.2) & ((x + y) % 7 < 4)] = 2
    inks[(distance >= ART / 2) | (is_shared & (distance <= _EDGE))] = 3
    return inks


@picture_cache(0.5)
def _chevron(dye: Dye, way: int, zoom: float) -> Surface:
    image = craft.blank(12, 8)
    for row in range(6):
        for left in 5 - row, 6 + row:
            image.fill(mix(_bed(dye), dye.main, 0.3), (left, row, 1, 3))
    return enlarge(pygame.transform.rotate(image, -90 * way), zoom)


def trickle(brush: Brush, tile: int, way: int, dye: Dye) -> Stamp:
    """A small dart where the course leaves this tile."""
    image = _dart(dye, way, brush.zoom)
    centre = brush.middle(tile) + Vector2(DIRECTIONS[way]) * brush.camera.size / 2
    return image, image.get_rect(center=centre)


@picture_cache(0.25)
def _dart(dye: Dye, way: int, zoom: float) -> Surface:
    image = craft.drawn("...xx... ..xxxx.. .xxxxxx. xxx..xxx xx....xx", x=dye.main)
    edged = craft.outlined(image, dye.dark if dye.is_blueprint else INK)
    return enlarge(pygame.transform.rotate(edged, -90 * way), zoom)


def head_stamp(brush: Brush, step: Step, count: int, dye: Dye) -> Stamp:
    """It fills the end of its tile. With a count of 0 it is a mere tip, on the tile's edge."""
    way = _way(brush, step)
    image = _head(dye, way, count, brush.zoom)
    centre = brush.middle(step.start) + Vector2(DIRECTIONS[way]) * (4 if count else 13) * brush.zoom
    return image, image.get_rect(center=centre)


@picture_cache(1)
def _head(dye: Dye, way: int, count: int, zoom: float) -> Surface:
    width, length, shoulder = (26, 19, 6) if count else (14, 8, 1)
    y, x = np.indices((length, width))
    depth = np.minimum(y + 1 - abs(x - (width - 1) / 2) * (length - shoulder) / (width / 2), length - y)
    depth = np.minimum(depth, np.minimum(x + 1, width - x))
    colours = np.full((length, width, 3), dye.dark if dye.is_blueprint else dye.main)
    colours[depth < 1.3] = dye.main if dye.is_blueprint else mix(dye.main, theme.WHITE, 0.55)
    image = enlarge(pygame.transform.rotate(craft.outlined(craft.picture(colours, depth > 0)), -90 * way), zoom)
    if count:
        style = Style(22 - 3 * (count > 9), 700)
        number = text.render(str(count), style, BLUEPRINT_LINE if dye.is_blueprint else INK, zoom / 2)
        centre = image.get_rect().center - Vector2(DIRECTIONS[way]) * 3 * zoom
        image.blit(number, number.get_rect(center=centre))
    return image
