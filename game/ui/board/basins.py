"""Whose ground is whose: a light tint, an edge, a ridge where two basins meet, a glyph, and a pool round each light."""

from typing import NamedTuple

import numpy as np
import pygame
from pygame import Surface

from game.nav import Point
from game.rules.components import Flaring, Light
from game.rules.state import State
from game.ui.board import craft
from game.ui.board.craft import film
from game.ui.board.mosaic import depths
from game.ui.board.places.place import Place
from game.ui.kit.camera import ART
from game.ui.kit.memory import picture_cache, screen_cache
from game.ui.kit.theme import INK, SLOTS, WHITE, Colour, mix

WASHES = 12  # steps from a tint to the light's full colour
UNTINTED = -1  # the wash of water, which must stay blue
_TINT, _PALE_TINT = 0.1, 0.2
_RINGS = np.array([0.9, 0.55, 0.32, 0.18, 0.08, 0])
_POOL, _FLARED_POOL = 60, 96
_PALE = 128  # stone brighter than this would swallow a glyph without a dark groove round it
_LUMA = np.array([0.299, 0.587, 0.114])
# A solid circle would be taken for a coin. The square and the star have middles, since to the colour-blind
# their lights look like those of the circle and the diamond.
_GLYPHS = {
    "circle": "..xxxx.. .x....x. x......x x......x x......x x......x .x....x. ..xxxx..",
    "diamond": "....x.... ...x.x... ..x...x.. .x.....x. x.......x .x.....x. ..x...x.. ...x.x... ....x....",
    "triangle": "....x.... ....x.... ...x.x... ...x.x... ..x...x.. ..x...x.. .x.....x. .xxxxxxx.",
    "square": "xxxxxxx x.....x x.xxx.x x.xxx.x x.xxx.x x.....x xxxxxxx",
    "star": "...x... ...x... xxxxxxx .xxxxx. ..xxx.. .xx.xx. .x...x.",
}


class Lamp(NamedTuple):
    point: Point
    slot: int
    flaring: bool = False


def lamps_of(state: State) -> list[Lamp]:
    entities = state.entities
    return [
        Lamp(state.board.point(entities.tile[entity]), light.slot, entities.get(entity, Flaring) is not None)
        for entity, light in entities.all(Light)
        if entities.tile[entity]
    ]


def tile(place: Place, slot: int, wash: int, edges: int, ridges: int, inlaid: bool) -> Surface:
    """To go over the stone. `edges` marks the neighbours outside the basin, and `ridges` those in another."""
    image = craft.blank(ART, ART)
    if slot < 0:
        return image
    light, depth = SLOTS[slot], max(0, wash) / WASHES
    colour = mix(_tint(place.stone, slot), mix(light.dark, light.main, depth**2), min(1, 3 * depth))
    is_pale = bool(_LUMA @ place.stone > _PALE)
    if wash != UNTINTED:
        least = _PALE_TINT if is_pale else _TINT
        image.fill((*colour, round(255 * (least + (0.85 - least) * depth))))
    if edges:
        image.blit(film(light.main, _RINGS.take(depths(edges), mode="clip")))
    if ridges:
        image.blit(film(light.main, depths(ridges) < 3))
        image.blit(film(INK, depths(ridges) < 1))
    if inlaid:
        image.blit(_glyph(slot, is_pale))
    return image


def _tint(stone: Colour, slot: int) -> Colour:
    """The light's hue at full strength, but about as bright as the stone."""
    hue = (SLOTS[slot].main - _LUMA @ SLOTS[slot].main) * 1.6
    red, green, blue = (hue + _LUMA @ stone).clip(0, 255).astype(int).tolist()
    return red, green, blue


@screen_cache(2 * len(SLOTS))
def _glyph(slot: int, on_pale: bool) -> Surface:
    image, light = craft.blank(ART, ART), SLOTS[slot]
    stroke = craft.drawn(_GLYPHS[light.shape], x=mix(light.main, WHITE, 0.15))
    groove = craft.outlined(stroke, mix(light.dark, INK, 0.7))
    for layer, alpha in (groove, 175 if on_pale else 95), (stroke, 200 if on_pale else 165):
        layer.set_alpha(alpha)
        craft.put(image, layer, center=(ART // 2 - stroke.width % 2, ART // 2 - 1))
    return image


@picture_cache(1.5)
def pool(slot: int, flaring: bool, side: int) -> Surface:
    """For tiles of `side` pixels."""
    radius, light = _FLARED_POOL if flaring else _POOL, SLOTS[slot]
    distance, angle = craft.polar(radius)
    near = (1 - distance / radius).clip(0)
    strength = near**1.4 * 0.7
    if flaring:
        strength += near * 0.24 * (np.cos(12 * angle) > 0.45)
    colours = craft.tones(mix(light.dark, light.main, 0.35), 1 - near) + craft.tones(light.main, near)
    return _sized(craft.picture(colours, craft.stepped(strength, 16)), side)


@picture_cache(0.5)
def rays(slot: int, frame: int, side: int) -> Surface:
    """The sunburst behind one who has Flared."""
    image, middle = craft.blank(60, 60), pygame.Vector2(29.5)
    for colour, length in (SLOTS[slot].main, 0), (mix(SLOTS[slot].main, WHITE, 0.8), -3):
        for ray in range(12):
            tip = (27, 24, 21, 24)[(frame + 2 * ray) % craft.FRAMES] + length
            corners = (-3.4 - length / 2, 12), (0, tip), (3.4 + length / 2, 12)
            pygame.draw.polygon(image, colour, [middle + pygame.Vector2(at).rotate(30 * ray) for at in corners])
    return _sized(craft.outlined(image, SLOTS[slot].dark), side)


def _sized(image: Surface, side: int) -> Surface:
    return image if side == ART else pygame.transform.smoothscale_by(image, side / ART)
