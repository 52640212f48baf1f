"""The strokes that the ground's pixel art is made of. Arrays are [y, x], and lengths are pixels of art."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.kernels import Bools
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import INK, Colour

Field = NDArray[np.floating[Any]]

FRAMES = 4  # in the loop of water, flames and gears
SHEET_TILES = 6  # a texture repeats after so many
SHEET = SHEET_TILES * ART
FACE = 11  # the height of a wall's face
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def roll(x: Any, y: Any = 0) -> Any:
    """A number that looks random, and is always the same for a place. It takes arrays too."""
    return ((x * 7919 + y * 104_729 + 1237) % 32_749) ** 2 // 97 % 1009


def shade(colour: Colour, light: float) -> Colour:
    red, green, blue = (min(255, round(channel * light)) for channel in colour)
    return red, green, blue


def blank(width: int, height: int) -> Surface:
    return Surface((width, height), pygame.SRCALPHA)


def picture(colours: NDArray[Any], alpha: NDArray[Any] | None = None) -> Surface:
    """`colours` is [y, x, 3], and `alpha` runs from 0 to 1."""
    solid = pygame.surfarray.make_surface(colours.clip(0, 255).astype(np.uint8).swapaxes(0, 1))
    image = Surface(solid.size, 0 if alpha is None else pygame.SRCALPHA, 32)
    image.blit(solid)
    if alpha is not None:
        pygame.surfarray.pixels_alpha(image)[...] = (alpha.T * 255.0).clip(0, 255)
    return image


def film(colour: Colour, alpha: NDArray[Any]) -> Surface:
    image = blank(*alpha.shape[::-1])
    image.fill(colour)
    pygame.surfarray.pixels_alpha(image)[...] = (alpha.T * 255.0).clip(0, 255)
    return image


def tones(colour: Colour, light: NDArray[Any]) -> Field:
    return np.asarray(light[..., None] * np.array(colour, np.float32))


def stepped(values: NDArray[Any], steps: int) -> Field:
    """Rounded to so many steps a unit, with the seams dithered."""
    y, x = np.indices(values.shape)
    return np.asarray(np.floor(values * steps + _BAYER[y % 4, x % 4]) / steps)


def grain(seed: int, width: int = SHEET, height: int = SHEET) -> Field:
    return np.random.default_rng(seed).random((height, width))


@screen_cache(4)  # the frames of a loop share theirs
def clouds(seed: int, across: int, down: int, width: int = SHEET, height: int = SHEET) -> Field:
    """Smooth noise from 0 to 1 that tiles, with so many swells across and down."""

    def weights(knots: int, length: int) -> Field:
        apart = (np.arange(length)[:, None] * knots / length - np.arange(knots) + knots / 2) % knots - knots / 2
        return np.asarray(np.cos(apart.clip(-1, 1) * np.pi / 2) ** 2)

    rows = np.einsum("yk,kj->yj", weights(down, height), grain(seed, across, down))
    return np.asarray(np.einsum("yj,xj->yx", rows, weights(across, width)))


def masonry(width: int, height: int, block: tuple[int, int], joint: float, variety: float, seed: int = 0) -> Field:
    """The light on courses of blocks: 1 on a plain one, `joint` between them."""
    y, x = np.indices((height, width))
    course, down = np.divmod(y, block[1])
    number, along = np.divmod((x + course % 2 * (block[0] // 2)) % width, block[0])
    light = 1 + variety * (2 * grain(seed, width, height)[course, number] - 1) + (down == 0) * variety
    return np.asarray(np.where((down == block[1] - 1) | (along == block[0] - 1), joint, light))


def polar(radius: int) -> tuple[Field, Field]:
    """Each pixel's distance and angle from the middle of a square."""
    y, x = np.indices((2 * radius, 2 * radius), np.float32) - np.float32(radius - 0.5)
    return np.hypot(x, y), np.arctan2(y, x)


@screen_cache(16)
def halo(colour: Colour, radius: int, strength: float) -> Surface:
    return film(colour, stepped((1 - polar(radius)[0] / radius).clip(0) ** 1.4, 8) * strength)


def arch(width: int, height: int, inset: float = 0) -> Bools:
    y, x = np.indices((height, width)) + 0.5
    return np.asarray(np.hypot(x - width / 2, (width / 2 - y).clip(0)) < width / 2 - inset)


def outlined(image: Surface, colour: Colour = INK) -> Surface:
    edged = blank(image.width + 2, image.height + 2)
    shadow = pygame.mask.from_surface(image).to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0))
    edged.fblits([*((shadow, corner) for corner in ((0, 1), (2, 1), (1, 0), (1, 2))), (image, (1, 1))])
    return edged


def drawn(rows: str, **colours: Colour) -> Surface:
    """A small grid of letters, as in `sprites.toml`, with no outline."""
    lines = rows.split()
    image = blank(len(lines[0]), len(lines))
    for y, line in enumerate(lines):
        for x, letter in enumerate(line):
            if letter != ".":
                image.set_at((x, y), colours[letter])
    return image


def put(surface: Surface, image: Surface, **anchor: tuple[int, int]) -> None:
    surface.blit(image, image.get_rect(**anchor))


def posts(start: int, end: int, origin: int, pitch: int, reach: int = 0) -> list[tuple[int, int]]:
    """The number and place of each span of an endless row that comes within `reach` of a stretch."""
    numbers = range((start - reach - origin) // pitch, (end + reach - 1 - origin) // pitch + 1)
    return [(number, origin + number * pitch) for number in numbers]


def lattice(area: Rect, origin: tuple[int, int], pitch: tuple[int, int], reach: int = 0) -> Iterator[tuple[int, ...]]:
    """`posts` both ways: each cell's column, row, x and y."""
    columns = posts(area.left, area.right, origin[0], pitch[0], reach)
    for row, y in posts(area.top, area.bottom, origin[1], pitch[1], reach):
        for column, x in columns:
            yield column, row, x, y


def cover(surface: Surface, texture: Surface, area: Rect, origin: tuple[int, int]) -> None:
    """Repeat a texture over an area."""
    clip = surface.get_clip()
    if area := area.clip(clip):
        surface.set_clip(area)
        surface.fblits([(texture, (x, y)) for _, _, x, y in lattice(area, origin, texture.size)])
        surface.set_clip(clip)


def band(surface: Surface, top: int, height: int) -> Rect:
    """Rows that span the view."""
    return surface.get_clip().move_to(top=top, height=height)


def darken(surface: Surface, area: Rect, light: float) -> None:
    if area := area.clip(surface.get_clip()):
        surface.fill(shade((255, 255, 255), light), area, pygame.BLEND_RGB_MULT)


def rings(surface: Surface, room: Rect, *colours: Colour) -> None:
    """Lines round a rectangle, from the inside out."""
    for out, colour in enumerate(colours, 1):
        pygame.draw.rect(surface, colour, room.inflate(2 * out, 2 * out), 1)
