"""Drawing in canvas units. A screen always has at least 1280x720 of them, and is drawn sharp at any window size."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import pygame
from pygame import Rect

from game.ui.kit import text as type_cache
from game.ui.kit.controls import Controls, Position
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import Look, sprite
from game.ui.kit.text import Span
from game.ui.kit.theme import BODY, BONE, INK, SLOTS, Colour, Style

DESIGN_SIZE = 1280, 720
Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]

_GLYPHS: dict[str, tuple[tuple[float, float] | pygame.Vector2, ...]] = {
    "diamond": ((0, -1.1), (1.1, 0), (0, 1.1), (-1.1, 0)),
    "triangle": ((0, -1.05), (1.05, 0.85), (-1.05, 0.85)),
    "square": ((-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)),
    "star": tuple(pygame.Vector2(0, -0.6 if corner % 2 else -1.15).rotate(36 * corner) for corner in range(10)),
}


class Canvas:
    """A surface with its scale, and the controls that widgets drawn on it join."""

    interface_scale = 1.0  # the player's setting: below 1, panels shrink and boards get the room

    def __init__(self, surface: pygame.Surface, controls: Controls | None = None, now: float = 0) -> None:
        self.surface = surface
        self.controls = controls or Controls()
        self.now = now  # seconds since launch, for things that pulse
        self.scale = max(
            0.1, min(surface.width / DESIGN_SIZE[0], surface.height / DESIGN_SIZE[1]) * self.interface_scale
        )
        self.rect = Rect(0, 0, round(surface.width / self.scale), round(surface.height / self.scale))

    @property
    def seen(self) -> Rect:
        """The part that can be drawn on now. An enlarged interface shows only some of `rect` at a time."""
        clip = self.surface.get_clip()
        return Rect(self.units(clip.topleft), self.units(clip.size))

    def pixel(self, position: Sequence[float]) -> tuple[int, int]:
        return round(position[0] * self.scale), round(position[1] * self.scale)

    def pixels(self, rect: Rect) -> Rect:
        (left, top), (right, bottom) = self.pixel(rect.topleft), self.pixel(rect.bottomright)
        return Rect(left, top, right - left, bottom - top)

    def units(self, pixel: Sequence[float]) -> Position:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def thickness(self, width: float) -> int:
        return max(1, round(width * self.scale))

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(rect))

    def shade(self, rect: Rect, strength: float = 0.7) -> None:
        """Darken what is already there."""
        area, kept = self.pixels(rect).clip(self.surface.get_clip()), round(255 * (1 - strength))
        self.surface.fill((kept, kept, kept), area, pygame.BLEND_RGB_MULT)
        self.surface.fill([round(part * strength) for part in INK], area, pygame.BLEND_RGB_ADD)

    def box(self, rect: Rect, fill: Colour | None, border: Colour | None = None, width: float = 2) -> None:
        """A rectangle with its corners notched out, like the pixel art."""
        area, edge, paint = self.pixels(rect), self.thickness(width), self.surface.fill
        if fill:
            paint(fill, area.inflate(-2 * edge, -2 * edge))
        rim = border or fill
        if rim:
            across, down = (area.w - 2 * edge, edge), (edge, area.h - 2 * edge)
            for corner, size in (
                ((area.x + edge, area.y), across),
                ((area.x + edge, area.bottom - edge), across),
                ((area.x, area.y + edge), down),
                ((area.right - edge, area.y + edge), down),
            ):
                paint(rim, Rect(corner, size).clip(self.surface.get_clip()))

    def line(self, points: Sequence[Position], colour: Colour, width: float = 1) -> None:
        pygame.draw.lines(self.surface, colour, False, [self.pixel(point) for point in points], self.thickness(width))

    def polygon(self, points: Sequence[Position], colour: Colour) -> None:
        corners = [self.pixel(point) for point in points]
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, colour, True, corners)

    def circle(self, centre: Position, radius: float, colour: Colour, width: float = 0) -> None:
        thickness = self.thickness(width) if width else 0
        pygame.draw.aacircle(self.surface, colour, self.pixel(centre), radius * self.scale, thickness)

    def glyph(self, slot: int, centre: Position, radius: float = 6) -> Rect:
        """A light's shape in its colour."""
        return self.image(glyph(slot, round(radius * self.scale)), centre)

    def image(self, image: pygame.Surface, position: Position, anchor: Anchor = "center") -> Rect:
        """Blit something that is already at the window's resolution; returns where it went, in canvas units."""
        area = image.get_rect(**{anchor: self.pixel(position)})
        self.surface.blit(image, area)
        return Rect(self.units(area.topleft), self.units(area.size))

    def sprite(
        self,
        name: str,
        position: Position,
        zoom: float = 2,
        *,
        slot: int = 0,
        look: Look = "plain",
        anchor: Anchor = "center",
    ) -> Rect:
        return self.image(sprite(name, zoom * self.scale, slot, look), position, anchor)

    def measure(self, text: str, style: Style = BODY) -> float:
        return type_cache.measure(text, style, self.scale)

    def text(
        self,
        text: str,
        position: Position,
        style: Style = BODY,
        colour: Colour = BONE,
        anchor: Anchor = "midleft",
        *,
        width: float | None = None,
        outlined: bool = False,
    ) -> Rect:
        """One line, cut short with an ellipsis if it would be wider than `width`."""
        if width is not None:
            text = type_cache.shorten(text, style, self.scale, width)
        return self.image(type_cache.render(text, style, colour, self.scale, outlined), position, anchor)

    def paragraph_height(self, spans: str | Sequence[Span], width: float, style: Style = BODY) -> int:
        return len(self._wrapped(spans, width, style, BONE)) * _leading(style)

    def paragraph(
        self,
        spans: str | Sequence[Span],
        rect: Rect,
        style: Style = BODY,
        colour: Colour = BONE,
        *,
        centred: bool = False,
    ) -> int:
        """Wrapped text from the top of `rect`, as many lines as fit; returns the y below the last."""
        y, leading = rect.top, _leading(style)
        for line in self._wrapped(spans, rect.w, style, colour)[: max(1, (rect.h + 4) // leading)]:
            widths = [self.measure(run, look) for run, look, _ in line]
            x = rect.centerx - sum(widths) / 2 if centred else rect.left
            for (run, look, ink), width in zip(line, widths, strict=True):
                self.text(run, (x, y + leading / 2), look, ink)
                x += width
            y += leading
        return y

    def _wrapped(
        self, spans: str | Sequence[Span], width: float, style: Style, colour: Colour
    ) -> list[list[type_cache.Word]]:
        return type_cache.wrap((spans,) if isinstance(spans, str) else tuple(spans), style, colour, self.scale, width)


def _leading(style: Style) -> int:
    return round(style.size * 1.32)


@screen_cache(64)
def glyph(slot: int, radius: int) -> pygame.Surface:
    """A light's shape, outlined in ink; `radius` is in pixels."""
    smoothing, side = 4, 3 * max(1, radius) + 2
    image = pygame.Surface((side * smoothing,) * 2, pygame.SRCALPHA)
    centre, corners = pygame.Vector2(image.get_rect().center), _GLYPHS.get(SLOTS[slot].shape)
    for colour, size in (INK, radius * 1.4 * smoothing), (SLOTS[slot].main, radius * smoothing):
        if corners:
            pygame.draw.polygon(image, colour, [centre + pygame.Vector2(corner) * size for corner in corners])
        else:
            pygame.draw.circle(image, colour, centre, size * 0.92)
    return pygame.transform.smoothscale(image, (side, side))
