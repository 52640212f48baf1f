"""Opening the system's window."""

import os
from functools import partial

import pygame

from game.ui.kit.canvas import DESIGN_SIZE
from game.ui.kit.sprites import sprite

_TITLE = "Watershed"
_SMALLEST = 800, 450
_TITLE_BAR_AND_TASKBAR = 88  # points, like every size here; a dense display has more pixels than that

_window = partial(pygame.Window, _TITLE, resizable=True, allow_high_dpi=True)


class NoDisplayError(RuntimeError):
    """There is nowhere to show a window."""


def _desktop_size() -> tuple[float, float]:
    """On Windows alone, SDL gives it in pixels, and only a window can tell how many make a point."""
    (width, height), density = pygame.display.get_desktop_sizes()[0], 1.0
    if pygame.display.get_driver() == "windows":
        probe = _window(hidden=True)
        density = probe.get_surface().width / probe.size[0]
        probe.destroy()
    return width / density, height / density


def _first_window() -> pygame.Window:
    """Whole pixels of art where there is room for that, and otherwise all the room that there is."""
    width, height = _desktop_size()
    zoom = 1.5 if width > 2000 and height > 1200 else min(1, width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    size = round(DESIGN_SIZE[0] * zoom), round(DESIGN_SIZE[1] * zoom)
    return _window(size, maximized=size[1] + _TITLE_BAR_AND_TASKBAR > height)


def _open(size: tuple[int, int] | None) -> pygame.Window:
    pygame.display.init()
    # With no display SDL quietly picks a driver that shows nothing; only accept that when it was asked for.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
        raise NoDisplayError
    if pygame.display.get_driver() == "x11":  # else SDL loads OpenGL only to copy our pixels, at 100 MB
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    window = _window(size) if size else _first_window()
    window.get_surface()
    return window


def _open_on_wayland(size: tuple[int, int] | None) -> pygame.Window | None:
    """SDL would rather use XWayland, whose picture a dense display stretches."""
    if not os.environ.get("WAYLAND_DISPLAY") or os.environ.get("SDL_VIDEODRIVER"):
        return None
    os.environ["SDL_VIDEODRIVER"] = "wayland"
    try:
        pygame.display.init()
        _window(opengl=True, hidden=True).destroy()  # without OpenGL this raises, where asking for a surface crashes
        return _open(size)
    except pygame.error:
        pygame.display.quit()
        return None
    finally:
        del os.environ["SDL_VIDEODRIVER"]


def create_window(size: tuple[int, int] | None) -> pygame.Window:
    try:
        window = _open_on_wayland(size) or _open(size)
    except pygame.error as error:
        raise NoDisplayError from error
    pygame.font.init()
    pygame.key.set_repeat(280, 55)
    window.minimum_size = _SMALLEST
    window.set_icon(sprite("warden", 4))
    return window
