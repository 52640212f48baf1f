"""The pay for a round, as it comes in: embers that fly to the counter, and the flash and banner of a chain."""

from dataclasses import dataclass
from math import pi, sin

import pygame
from pygame import Rect, Vector2

from game.rules.embers import CHAIN
from game.ui.battle.board.brush import Brush
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import EMBER, INK, WHITE

_FLIGHT, _STAGGER, _PULSE, _FLASH, _BANNER = 0.55, 0.045, 0.2, 0.22, 1.3  # seconds
_MOST_FLYING = 40


@dataclass
class _Ember:
    tile: int
    age: float
    start: Vector2 | None = None  # in pixels, once it has been drawn


class Fanfare:
    def __init__(self) -> None:
        self.counter = Vector2()  # in canvas units
        self.flashes = True  # the player's setting
        self.chain = 0  # the kills that have been seen this round
        self._owed = 0  # by the part of the animation that is still to come
        self._flying: list[_Ember] = []
        self._pulse = self._flash = self._banner = 0.0  # seconds left

    @property
    def busy(self) -> bool:
        return bool(self._flying or self._banner or self._pulse)

    @property
    def unpaid(self) -> int:
        """Embers that the rules have counted, and that have not reached the counter."""
        return self._owed + len(self._flying)

    @property
    def pulse(self) -> float:
        """From 1 as an ember arrives, to 0."""
        return self._pulse / _PULSE

    def expect(self, embers: int, chain: int) -> None:
        self._owed, self.chain = embers, chain

    def settle(self) -> None:
        """The animation is over, or was skipped."""
        self._owed = 0

    def clear(self) -> None:
        self._owed, self._flying, self._banner = 0, [], 0

    def pay(self, tile: int, embers: int) -> None:
        self._owed -= embers
        count = min(embers, _MOST_FLYING - len(self._flying))
        self._flying += [_Ember(tile, -_STAGGER * place) for place in range(count)]

    def count_kill(self) -> None:
        self.chain += 1
        if self.chain == CHAIN:
            self._flash = _FLASH * self.flashes
        if self.chain >= CHAIN:
            self._banner = _BANNER if self.chain == CHAIN else max(self._banner, 0.8 * _BANNER)

    def update(self, seconds: float) -> None:
        self._pulse, self._flash, self._banner = (
            max(0, left - seconds) for left in (self._pulse, self._flash, self._banner)
        )
        for ember in self._flying:
            ember.age += seconds
        if any(ember.age >= _FLIGHT for ember in self._flying):
            self._flying, self._pulse = [ember for ember in self._flying if ember.age < _FLIGHT], _PULSE

    def draw(self, canvas: Canvas, brush: Brush, board: Rect) -> None:
        for ember in self._flying:
            ember.start = ember.start or Vector2(brush.middle(ember.tile))
        if self._flash:
            glow = pygame.Surface((brush.camera.area.w, 16), 0, brush.surface)  # a blit adds much faster than a fill
            glow.fill(theme.mix((0, 0, 0), EMBER, 0.55 * self._flash / _FLASH))
            rows = range(brush.camera.area.top, brush.camera.area.bottom, glow.height)
            brush.surface.fblits([(glow, (brush.camera.area.x, y)) for y in rows], pygame.BLEND_RGB_ADD)
        if self._banner:
            self._draw_banner(canvas, board)

    def _draw_banner(self, canvas: Canvas, board: Rect) -> None:
        opened = min(1, (_BANNER - self._banner) / 0.08 + 0.2, self._banner / 0.12)
        strip = Rect(0, 0, board.w, round(84 * opened)).move_to(center=(board.centerx, board.y + 48))
        with canvas.clipped(strip):
            canvas.fill(strip, EMBER)
            canvas.fill(strip.inflate(0, -8), INK)
            title = canvas.text(
                f"Chain of {self.chain}",
                (strip.centerx, strip.centery - 10),
                theme.TITLE._replace(size=46),
                EMBER,
                "center",
            )
            canvas.text("Every kill pays double", (strip.centerx, strip.centery + 25), theme.STRONG, WHITE, "center")
            for place in range(min(self.chain, 6)):
                hop = 5 * sin(self._banner * 14 + place)
                for x in title.left - 34 - 40 * place, title.right + 34 + 40 * place:
                    canvas.sprite("ember", (x, strip.centery + hop), 4)

    def draw_embers(self, canvas: Canvas) -> None:
        """Last of all, since they fly over the bar."""
        for place, ember in enumerate(self._flying):
            if ember.start and ember.age > 0:
                along = ember.age / _FLIGHT
                swing = Vector2(46 * sin(ember.tile + place * 2.4), 0) * sin(along * pi)
                for lag, name, zoom in (0.12, "spark", 1), (0.06, "spark", 2), (0, "ember", 3):
                    at = Vector2(canvas.units(tuple(ember.start))).lerp(self.counter, max(0, along - lag) ** 2) + swing
                    canvas.sprite(name, (at.x, at.y), zoom)
