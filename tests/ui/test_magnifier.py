"""Dense displays, and an interface that is larger than the window."""

import pygame
import pytest

from game.session.settings import Settings
from game.ui.common.settings import SettingsScreen
from game.ui.kit.canvas import Canvas
from tests.ui.scenes import view

ALT_ARROWS = {"Left": pygame.KSCAN_LEFT, "Right": pygame.KSCAN_RIGHT, "Up": pygame.KSCAN_UP, "Down": pygame.KSCAN_DOWN}


class DenseWindow:
    """As SDL has it at 200%: the size and the pointer in points, and the surface in pixels."""

    size = 1280, 720

    def __init__(self):
        self.surface = pygame.Surface((2560, 1440))

    def get_surface(self):
        return self.surface


def seen(window):
    return Canvas(window.app.magnifier.page()).seen


def look(window, *ways):
    for way in ways:
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            window.send(kind, scancode=ALT_ARROWS[way], mod=pygame.KMOD_LALT)


def steer_to(window, control):
    """Move the pointer a little at a time toward where the control is on show, as a hand does."""
    point, bounds = pygame.Vector2(640, 360), pygame.Rect(0, 0, 1280, 720)
    for _ in range(200):
        miss = pygame.Vector2(control.rect.center) - window.app.magnifier.units(point)
        if miss.length() < 3:
            return tuple(point)
        point = pygame.Vector2(pygame.FRect(point.move_towards(point + miss, 20), (1, 1)).clamp(bounds).topleft)
        window.app.magnifier.follow(point)
    raise AssertionError(f"{control.name} cannot be reached")


def click_at(window, point):
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        window.send(kind, pos=point, button=pygame.BUTTON_LEFT)


def test_a_dense_display_gets_all_its_pixels_and_clicks_land(window):
    window.app.magnifier.window = DenseWindow()
    window.show(SettingsScreen(window.app))
    assert Canvas(window.app.magnifier.page()).scale == 2
    click_at(window, window.find("Flashes").rect.center)
    assert not window.app.settings.flashes


def test_the_pointer_reaches_every_control_and_the_middle_of_the_window_is_still(window):
    window.show(SettingsScreen(window.app))
    window.click("200%")
    for control in window.screen.controls.shown:
        steer_to(window, control)
    window.hover((400, 300))
    before = seen(window)
    window.hover((900, 500))
    assert (seen(window), before.size) == (before, (640, 360))
    click_at(window, steer_to(window, window.find("Restore the defaults")))
    assert seen(window).size == (1280, 720)


def test_the_view_follows_the_focus_and_the_cursor(window):
    window.app.change_settings(Settings(interface_scale=2))
    controls = window.show(SettingsScreen(window.app)).controls
    for _ in controls.shown.copy():
        window.press("Tab")
        assert seen(window).contains(controls.find(controls.focus).rect)
    view(window, "battle")
    for key in "Right", "Up", "Left", "Down":
        window.press(*[key] * 12)
        assert window.app.magnifier.page().get_clip().contains(window.screen.cursor_square)


@pytest.mark.parametrize("name", ["battle", "lab-solve"])
def test_looking_around_leaves_nothing_undrawn(window, name):
    window.app.change_settings(Settings(interface_scale=2))
    view(window, name)
    look(window, *["Right", "Down"] * 4)
    assert seen(window).bottomright == (1280, 720)
    look(window, "Left", "Up", "Left")
    area, part = window.app.magnifier.page().get_clip(), window.picture()
    window.press("Ctrl+0")
    window.app.notify("")
    window.app.window.size = 2560, 1440
    window.settle()
    area.height -= 60  # a battle's prompt keeps to the foot of the view
    part, whole = part.subsurface((0, 0), area.size), window.picture().subsurface(area)
    assert pygame.transform.threshold(None, part, None, (8, 8, 8), None, 0, whole) > 0.97 * area.w * area.h


def test_a_browsers_keys_change_the_size(window):
    window.show(SettingsScreen(window.app))
    sizes = []
    for key in "++00-0-":
        window.press(f"Ctrl+{key}")
        sizes.append(window.app.settings.interface_scale)
    assert sizes == [1.25, 1.5, 1, 1.5, 1.25, 1, 0.9]
