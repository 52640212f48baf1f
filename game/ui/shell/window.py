"""Opening the system's window."""

import os

import pygame

from game.ui.kit.canvas import DESIGN_SIZE
from game.ui.kit.sprites import sprite

_TITLE = "Watershed"
_SMALLEST = 800, 450
_TITLE_BAR_AND_TASKBAR = 88  # pixels


class NoDisplayError(RuntimeError):
    """There is nowhere to show a window."""


def _first_window() -> pygame.Window:
    """Whole pixels of art where there is room for that, and otherwise all the room that there is."""
    width, height = pygame.display.get_desktop_sizes()[0]
    zoom = 1.5 if width > 2000 and height > 1200 else min(1, width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    size = round(DESIGN_SIZE[0] * zoom), round(DESIGN_SIZE[1] * zoom)
    return pygame.Window(_TITLE, size, resizable=True, maximized=size[1] + _TITLE_BAR_AND_TASKBAR > height)


def create_window(size: tuple[int, int] | None) -> pygame.Window:
    try:
        pygame.display.init()
        # With no display SDL quietly picks a driver that shows nothing; only accept that when it was asked for.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise NoDisplayError
        if pygame.display.get_driver() == "x11":  # else SDL loads OpenGL only to copy our pixels, at 100 MB
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window(_TITLE, size, resizable=True) if size else _first_window()
        window.get_surface()
    except pygame.error as error:
        raise NoDisplayError from error
    pygame.font.init()
    pygame.key.set_repeat(280, 55)
    window.minimum_size = _SMALLEST
    window.set_icon(sprite("warden", 4))
    return window
