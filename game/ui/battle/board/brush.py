"""Drawing by tile, at whatever size the camera shows tiles."""

from collections.abc import Iterable
from functools import lru_cache

import pygame
from pygame import Rect

from game.nav import Board
from game.ui.kit import text
from game.ui.kit.camera import ART, Camera
from game.ui.kit.sprites import Look, sprite
from game.ui.kit.theme import BONE, INK, Colour, Style

Stamp = tuple[pygame.Surface, Rect]


class Brush:
    def __init__(self, surface: pygame.Surface, camera: Camera, board: Board) -> None:
        self.surface, self.camera, self.board = surface, camera, board
        self.zoom = camera.size / ART  # window pixels in one pixel of art
        self.view = camera.visible.inflate(2, 2)

    def px(self, length: float) -> int:
        """Pixels of art as window pixels, and never none."""
        return max(1, round(length * self.zoom))

    def sees(self, tile: int) -> bool:
        return self.view.collidepoint(self.board.point(tile))

    def square(self, tile: int, inset: float = 0) -> Rect:
        margin = 2 * round(inset * self.zoom)
        return self.camera.square(self.board.point(tile)).inflate(-margin, -margin)

    def middle(self, tile: int) -> tuple[int, int]:
        return self.camera.middle(self.board.point(tile))

    def centred(self, image: pygame.Surface, tile: int) -> Stamp:
        return image, image.get_rect(center=self.middle(tile))

    def stamp(self, image: pygame.Surface, tiles: Iterable[int]) -> None:
        self.surface.fblits([self.centred(image, tile) for tile in tiles])

    def sprite(self, name: str, tile: int, slot: int = 0, look: Look = "plain", flipped: bool = False) -> None:
        self.stamp(sprite(name, self.zoom, slot, look, flipped), [tile])

    def outline(self, tile: int, colour: Colour, inset: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.square(tile, inset), self.px(1))


@lru_cache(maxsize=256)
def tag(
    words: str, zoom: float, fill: Colour, border: Colour, colour: Colour = BONE, icon: str = "", size: int = 16
) -> pygame.Surface:
    """A small framed label, with an icon before the words if it has one."""
    parts = [sprite(icon, zoom)] if icon else []
    parts += [text.render(words, Style(size, 700), colour, zoom / 2)] if words else []
    edge, pad = max(1, round(zoom)), max(1, round(zoom * (1 if icon else 2)))
    height = max(part.height for part in parts) + (4 if icon or size > 14 else 2) * edge
    image = pygame.Surface((sum(part.width for part in parts) + 2 * (pad + 2 * edge), height + edge), pygame.SRCALPHA)
    for inset, paint in enumerate((INK, border, fill)):
        box = image.get_rect().inflate(-2 * inset * edge, -2 * inset * edge)
        pygame.draw.rect(image, paint, box, border_radius=(3 - inset) * edge)
    x = pad + 2 * edge
    for part in parts:
        x = image.blit(part, part.get_rect(midleft=(x, image.height // 2))).right
    return image
