"""Drawing by tile, at whatever size the camera shows tiles."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.kernels import Bools, Ints
from game.nav import Board
from game.nav.fog import FogOfWar
from game.ui.kit import text
from game.ui.kit.camera import ART, Camera
from game.ui.kit.memory import picture_cache
from game.ui.kit.sprites import Look, sprite
from game.ui.kit.theme import BONE, INK, Colour, Style

Stamp = tuple[pygame.Surface, Rect | Sequence[int]]
_SPECKS_BELOW = 12  # pixels a tile
_FEW = 12
_DETAILED = 0.9  # zoom


class Brush:
    """With a fog, it does not see what the darkness hides."""

    def __init__(self, surface: pygame.Surface, camera: Camera, board: Board, fog: FogOfWar | None = None) -> None:
        self.surface, self.camera, self.board = surface, camera, board
        self.fog = fog if fog and fog.dark else None
        self.zoom = camera.size / ART  # window pixels in one pixel of art
        self.view = camera.visible.inflate(2, 2)
        self.is_distant = camera.size < _SPECKS_BELOW  # too far out for a sprite to be made out
        self.is_close = self.zoom >= _DETAILED  # near enough for health, badges and idle frames

    def px(self, length: float) -> int:
        """Pixels of art as window pixels, and never none."""
        return max(1, round(length * self.zoom))

    def sees(self, tile: int) -> bool:
        return self.view.collidepoint(self.board.point(tile)) and (not self.fog or self.fog.lit.item(tile))

    def sees_each(self, points: NDArray[Any], *, remembered: bool = False) -> Bools:
        """For (x, y) rows, which may lie between tiles."""
        (x, y), view = points.T, self.view
        seen: Bools = (x >= view.left) & (x < view.right) & (y >= view.top) & (y < view.bottom)
        if self.fog:
            columns, rows = np.rint(points[seen]).astype(np.int32).T + 1
            seen[seen] = (self.fog.known if remembered else self.fog.lit)[rows * self.board.stride + columns]
        return seen

    def among_seen(self, tiles: Sequence[int] | Ints) -> list[int]:
        """The places in `tiles` of those that it sees. For a crowd's, this is much faster than `sees`."""
        found: list[int] = np.flatnonzero(self.sees_each(self.board.points(np.asarray(tiles, np.int32)))).tolist()
        return found

    def middles(self, points: NDArray[Any]) -> Ints:
        """The pixel in the middle of each (x, y) row's tile."""
        return np.asarray(np.rint((points + 0.5) * self.camera.size) + self.camera.origin, np.int32)

    def many(self, image_of: Callable[..., pygame.Surface], centres: Ints, *arguments: NDArray[Any]) -> Iterator[Stamp]:
        """`image_of(*arguments)` at each pixel. It is called once for each distinct row, so a crowd is cheap."""
        if len(centres) <= _FEW:  # sorting them would cost more than it saves
            images = map(image_of, *(column.tolist() for column in arguments))
            return ((image, image.get_rect(center=at)) for image, at in zip(images, centres.tolist(), strict=True))
        keys = np.zeros(len(centres), np.int64)
        for column in arguments:
            least = int(column.min())
            keys = keys * (int(column.max()) - least + 1) + column - least
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        pictures = [image_of(*row) for row in zip(*(column[firsts].tolist() for column in arguments), strict=True)]
        left, top = (centres - np.array([image.size for image in pictures])[which] // 2).T.tolist()
        return zip(map(pictures.__getitem__, which.tolist()), zip(left, top, strict=True), strict=True)

    def specks(self, points: NDArray[Any], colours: Sequence[Colour], which: Ints, share: float = 0.7) -> None:
        """A plain square on each (x, y) row's tile, `share` of it wide."""
        side, clip = max(1, round(self.camera.size * share)), self.surface.get_clip()
        x, y = (self.middles(points) - side // 2).T
        inside = (x >= clip.left) & (x <= clip.right - side) & (y >= clip.top) & (y <= clip.bottom - side)
        paints = np.array([self.surface.map_rgb(colour) for colour in colours]).astype(np.uint32)[which[inside]]
        pixels, x, y = pygame.surfarray.pixels2d(self.surface), x[inside], y[inside]
        for across, down in np.ndindex(side, side):
            pixels[across:, down:][x, y] = paints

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


@picture_cache(2)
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
