"""Short-lived flourishes: scattered pixels, rising numbers, rings and missiles. None of them holds up play."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sin

import numpy as np
import pygame
from pygame import Vector2

from game.ui.battle.board.brush import Brush, tag
from game.ui.kit import text
from game.ui.kit.sprites import art, sprite
from game.ui.kit.theme import AMBER, INK, Colour, Style

_MOST, _MOST_SCATTERED = 120, 30  # a horde's thousand deaths look no better than a hundred
_SHAKE_SECONDS = 0.25


@dataclass
class _Spark:
    seconds: float
    draw: Callable[[Brush, float], object]  # given how far along it is, from 0 to 1
    age: float = 0


class Sparks:
    def __init__(self) -> None:
        self._alive: list[_Spark] = []
        self._shaking = 0.0
        self.shakes = self.flashes = True  # the player's settings
        self._rng = np.random.default_rng()  # looks only; the rules never see it

    @property
    def busy(self) -> bool:
        return bool(self._alive or self._shaking)

    def clear(self) -> None:
        self._alive, self._shaking = [], 0

    def update(self, seconds: float) -> None:
        self._shaking = max(0, self._shaking - seconds)
        for spark in self._alive:
            spark.age += seconds
        self._alive = [spark for spark in self._alive if spark.age < spark.seconds]

    def draw(self, brush: Brush) -> None:
        """Last of all, since a shake moves everything that is on the board."""
        for spark in self._alive:
            spark.draw(brush, spark.age / spark.seconds)
        if self._shaking:
            reach = min(3, 1.5 * brush.zoom) * (self._shaking / _SHAKE_SECONDS) ** 1.5
            brush.surface.scroll(round(reach * sin(self._shaking * 90)), round(reach * sin(self._shaking * 67)))

    def shake(self, strength: float = 1) -> None:
        self._shaking = max(self._shaking, _SHAKE_SECONDS * strength * self.shakes)

    def add(self, seconds: float, draw: Callable[[Brush, float], object]) -> None:
        if len(self._alive) < _MOST:
            self._alive.append(_Spark(seconds, draw))

    def scatter(self, tile: int, sprite_name: str, slot: int = 0) -> None:
        """The sprite's own pixels fly apart."""
        if len(self._alive) >= _MOST_SCATTERED:
            return
        image = art(sprite_name, slot)
        solid = np.argwhere(pygame.surfarray.array_alpha(image) > 0)[::4]
        colours = [image.get_at(tuple(pixel)) for pixel in solid.tolist()]
        starts = solid - np.array(image.size) / 2
        throws = starts * 1.6 + self._rng.normal(0, 5, starts.shape) - (0, 12)

        def draw(brush: Brush, along: float) -> None:
            side = brush.px(2 - 1.5 * along)
            places = (starts + throws * along + (0, 20 * along**2)) * brush.zoom + brush.middle(tile)
            for colour, (x, y) in zip(colours, places.tolist(), strict=True):
                pygame.draw.rect(brush.surface, colour, (x, y, side, side))

        self.add(0.5, draw)

    def float_up(self, tile: int, words: str, colour: Colour) -> None:
        def draw(brush: Brush, along: float) -> None:
            image = text.render(words, Style(22, 700), colour, max(0.5, brush.zoom / 2), outlined=True)
            x, y = brush.middle(tile)
            brush.surface.blit(image, image.get_rect(center=(x, y - (8 + 12 * along**0.5) * brush.zoom)))

        self.add(0.7, draw)

    def emblem(self, tile: int, icon: str) -> None:
        """A relic's picture leaps out of a tile that it acts on."""

        def draw(brush: Brush, along: float) -> None:
            image, (x, y) = sprite(icon, brush.zoom * (1.5 if along < 0.25 else 1)), brush.middle(tile)
            brush.surface.blit(image, image.get_rect(center=(x, y - 6 * along * brush.zoom)))

        self.ring(tile, AMBER, 0.7)
        self.add(0.5, draw)

    def caption(self, tile: int, words: str, line: int) -> None:
        """Under the tile, clear of a chain's banner. Captions that come together take different lines."""

        def draw(brush: Brush, along: float) -> None:
            image, (x, y) = tag(words, max(brush.zoom, 1.6), INK, AMBER, AMBER, size=15), brush.middle(tile)
            place = image.get_rect(midtop=(x, y + (18 - 4 * along) * brush.zoom + line % 3 * image.height))
            brush.surface.blit(image, place.clamp(brush.camera.area))

        self.add(1.1, draw)

    def ring(self, tile: int, colour: Colour, tiles: float = 1.5) -> None:
        def draw(brush: Brush, along: float) -> None:
            radius = along**0.5 * tiles * brush.camera.size
            pygame.draw.circle(brush.surface, colour, brush.middle(tile), radius, brush.px(3 * (1 - along)))

        self.add(0.45, draw)

    def flare(self, tile: int, colours: tuple[Colour, ...]) -> None:
        def draw(brush: Brush, along: float) -> None:
            for layer, colour in enumerate(colours):
                radius = (sin(along * np.pi) * 14 - 4 * layer) * brush.zoom
                pygame.draw.circle(brush.surface, colour, brush.middle(tile), radius)

        if self.flashes:
            self.add(0.3, draw)
        else:
            self.ring(tile, colours[0], 0.5)

    def missile(self, start: int, end: int, colour: Colour, seconds: float) -> None:
        def draw(brush: Brush, along: float) -> None:
            place = Vector2(brush.middle(start)).lerp(brush.middle(end), along) - (
                0,
                sin(along * np.pi) * 12 * brush.zoom,
            )
            pygame.draw.circle(brush.surface, colour, place, brush.px(2.5))

        self.add(seconds, draw)
