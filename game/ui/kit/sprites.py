"""Pixel art from `assets/sprites.toml`, outlined in ink and cached at each size."""

from collections.abc import Mapping
from math import ceil
from typing import Any, Literal

import numpy as np
import pygame

from game.content.sprites import sprite_grids
from game.ui.kit.memory import picture_cache, release
from game.ui.kit.theme import BONE_MID, INK, PALETTE, SHEET, SLOTS, STONE1, STONE2, STONE4, STONE5, WHITE, Colour, mix

Look = Literal["plain", "ghost", "flash", "dim"]

_BEAT = 0.55  # seconds for each of the two idle frames; slow, since a resting window draws only a few a second
_BREATHING = {name for group in ("explorers", "brood", "hollow", "bosses") for name in SHEET[group]}


class _Grids(dict[str, list[str]]):
    def __missing__(self, name: str) -> list[str]:
        """An old replay may name a picture that this version lacks."""
        return self["skull"]


GRIDS = _Grids(sprite_grids())
_worn: dict[str, str] = {}


def wear(sprites: Mapping[str, str]) -> None:
    """Draw with a catalog's own sprites from now on. Those that only an earlier one had stay, for its screen."""
    wanted = {name: art for name, art in _worn.items() if name not in sprite_grids()} | dict(sprites)
    if wanted != _worn:
        _worn.clear()
        _worn.update(wanted)
        GRIDS.update(sprite_grids())
        GRIDS.update(
            {name: art.split() if "\n" in art else _Grids(sprite_grids())[art] for name, art in wanted.items()}
        )
        release()


def idle_frame(now: float, phase: Any = 0) -> Any:
    """0 or 1; an array of phases gives an array of frames."""
    return np.int32(now / _BEAT + phase) % 2


def _second_frame(name: str) -> list[str]:
    """The drawn one if there is one. Otherwise a living thing sinks a pixel, losing the row that matters least."""
    rows, name = GRIDS[name], _worn.get(name, name)  # a borrowed sprite moves as its owner does
    if name in SHEET["idle"]:
        top: list[str] = SHEET["idle"][name].split()
        return top + rows[len(top) :]
    if name not in _BREATHING:
        return rows
    lost = min(range(len(rows) // 2, len(rows) - 2), key=lambda y: sum(map(str.__ne__, rows[y], rows[y + 1])))
    return ["." * len(rows[0]), *rows[:lost], *rows[lost + 1 :]]


def _restyled(colour: Colour, look: Look, slot: int) -> Colour:
    bright = sum(colour) > 330
    match look:
        case "ghost":
            return SLOTS[slot].dark if bright else mix(SLOTS[slot].dark, INK, 0.55)
        case "dim":
            return STONE4 if bright else STONE2
        case "flash":
            return WHITE
    return colour


@picture_cache(1)
def art(name: str, slot: int = 0, look: Look = "plain", flipped: bool = False, frame: int = 0) -> pygame.Surface:
    """One pixel for each character, plus the outline. Side views face right unless flipped."""
    rows = _second_frame(name) if frame else GRIDS[name]
    main, dark = (SLOTS[slot].main, SLOTS[slot].dark) if slot >= 0 else (WHITE, BONE_MID)  # below 0 is nobody's
    colours = {**PALETTE, "P": main, "p": dark}
    letters = np.pad(np.array([list(row) for row in rows]), 1, constant_values=".")
    solid = letters != "."
    pixels = np.zeros((*letters.shape, 4), np.uint8)
    for axis in 0, 1:
        pixels[np.roll(solid, 1, axis) | np.roll(solid, -1, axis)] = (*INK, 255)
    for letter in set("".join(rows)) - {"."}:
        pixels[letters == letter] = (*_restyled(colours[letter], look, slot), 255)
    image = pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "RGBA").convert_alpha()
    return pygame.transform.flip(image, flipped, False)


def enlarge(image: pygame.Surface, zoom: float) -> pygame.Surface:
    """Scale pixel art. Between whole zooms, overshoot and smooth down, which keeps every pixel the same size."""
    whole = pygame.transform.scale_by(image, ceil(zoom))
    if zoom == ceil(zoom):
        return whole
    return pygame.transform.smoothscale(whole, [max(1, round(side * zoom)) for side in image.size])


@picture_cache(3)
def sprite(
    name: str, zoom: float, slot: int = 0, look: Look = "plain", flipped: bool = False, frame: int = 0
) -> pygame.Surface:
    return enlarge(art(name, slot, look, flipped, frame), zoom)


@picture_cache(1)
def disc(slot: int, zoom: float, selected: bool = False) -> pygame.Surface:
    """Without it, a light's own glow would hide whoever carries it."""
    y, x = np.mgrid[-13.5:14, -13.5:14]
    radius, image = np.hypot(x, y), pygame.Surface((28, 28), pygame.SRCALPHA)
    rings = (13.9, INK), (13, WHITE if selected else STONE5)  # pale, or ghosts of the same colour would hide it
    for reach, colour in (*rings, (12, SLOTS[slot].main), (11, mix(INK, STONE1, 0.6))):
        pygame.surfarray.pixels3d(image)[radius < reach] = colour
        pygame.surfarray.pixels_alpha(image)[radius < reach] = 255
    return enlarge(image, max(zoom, 0.05))
