"""What the window shows while a board too large to run plain waits for its kernels."""

import time

import pygame
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas


def show_waiting(window: pygame.Window) -> None:
    """One frame, over whatever is there. Input stays queued for the screen that is waiting."""
    pygame.event.pump()
    surface = window.get_surface()
    canvas = Canvas(surface.subsurface(surface.get_rect()))  # the screen may be in mid-draw, with a clip set
    box = Rect(0, 0, 420, 72).move_to(center=canvas.rect.center)
    canvas.box(box, theme.INK, theme.AMBER)
    canvas.text("Getting ready for a board this large", (box.centerx, box.y + 24), anchor="center")
    for lamp in range(5):
        lit = lamp == int(time.monotonic() * 6) % 5
        canvas.fill(Rect(box.centerx - 44 + 20 * lamp, box.y + 46, 8, 8), theme.AMBER if lit else theme.STONE3)
    window.flip()
