"""A boss as it stands on the board: it spills over its tile, but never as far as a neighbour's figure."""

from collections.abc import Sequence

import pygame

from game.ui.battle.board.brush import Brush, Stamp
from game.ui.kit import theme
from game.ui.kit.memory import picture_cache
from game.ui.kit.sprites import GRIDS, Look, enlarge, sprite

_RISE = 3  # pixels of art
_SHARE = 0.75  # of the board's zoom


def giant_of(key: str) -> str:
    """The name of its large sprite, or "" for a kind that has none."""
    return f"giant_{key}" if f"giant_{key}" in GRIDS else ""


def stamps(brush: Brush, name: str, place: Sequence[float], size: float, look: Look, flipped: bool) -> list[Stamp]:
    """A body's parts stay within their tiles. `place` may lie between tiles, and is raised by any lift."""
    (x, y), is_whole = brush.camera.middle(place), len(GRIDS[name]) > 32
    zoom = max(brush.zoom, 1) * _SHARE if is_whole and brush.is_close else brush.zoom
    image = sprite(name, zoom * size, 0, look, flipped)
    if not is_whole:
        return [(image, image.get_rect(center=(x, y)))]
    figure, shadow = image.get_rect(center=(x, y - round(_RISE * zoom))), _shadow(zoom * size)
    return [(shadow, shadow.get_rect(center=(x, figure.bottom - round(3 * zoom)))), (image, figure)]


@picture_cache(0.5)
def _shadow(zoom: float) -> pygame.Surface:
    image = pygame.Surface((48, 12), pygame.SRCALPHA)
    pygame.draw.ellipse(image, (*theme.INK, 110), image.get_rect())
    return enlarge(image, zoom)
