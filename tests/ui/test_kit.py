import pygame
import pytest
from pygame import Rect

from game.ui.common.settings import SettingsScreen
from game.ui.kit import theme, widgets
from game.ui.kit.sprites import GRIDS, art, sprite
from game.ui.kit.text import measure, wrap
from game.ui.shell.help import Help
from game.ui.shell.screen import Screen
from tests.ui.driver import SCANCODES
from tests.ui.scenes import view


class Form(Screen):
    help_text = (("Form", "A screen with one of each widget."),)

    def __init__(self, app):
        super().__init__(app)
        self.presses, self.share, self.number = 0, 0.5, 5

    def count(self):
        self.presses += 1

    def draw(self, canvas):
        widgets.button(canvas, Rect(10, 10, 200, 40), "Count", self.count, key="Z")
        widgets.button(canvas, Rect(300, 10, 200, 40), "Off", None, key="X")
        widgets.slider(canvas, Rect(10, 60, 212, 30), "Share", self.share, lambda v: setattr(self, "share", v), 0.25)
        number = Rect(10, 100, 200, 30)
        widgets.number_field(canvas, number, "Width", self.number, lambda v: setattr(self, "number", v), (1, 50))


@pytest.fixture
def form(window):
    return window.show(Form(window.app))


def test_a_button_works_by_click_shortcut_and_focus(window, form):
    window.click("Count")
    window.press("Z", "Tab", "Enter", "X")
    window.click("Off")
    assert form.presses == 3


@pytest.mark.parametrize(
    ("scene", "row"),
    [
        ("settings", ["Slow", "Normal", "Fast", "Instant"]),
        ("levels", ["level 3", "level 4", "level 5"]),
        ("maze-setup", ["Small", "Medium", "Large", "Vast"]),
        ("maze-setup", ["Width less", "Width", "Width more"]),
    ],
)
def test_the_arrows_keep_to_a_row(window, scene, row):
    view(window, scene)
    controls = window.screen.controls
    controls.focus = row[0]
    for key, names in ("Right", row[1:]), ("Left", row[-2::-1]):
        for name in names:
            window.press(key)
            assert controls.focus == name


def test_sliding_off_a_button_cancels_the_click(window, form):
    window.drag("Count", (600, 600))
    assert form.presses == 0


def test_a_held_key_acts_once(window, form):
    for _ in range(3):
        window.send(pygame.KEYDOWN, scancode=SCANCODES["Z"], mod=0, key=0)
    assert form.presses == 1


def test_a_slider_follows_the_pointer_and_the_arrows(window, form):
    window.drag("Share", (900, 300))
    assert form.share == 1
    window.press("Down", "Down", "Left")
    assert form.share == 0.75


def test_typing_takes_the_shortcuts_and_refuses_a_bad_number(window, form):
    window.click("Width")
    window.type("42")
    window.press("Z", "Enter")
    assert (form.number, form.presses) == (42, 0)
    window.click("Width")
    window.type("51")
    window.press("Enter")
    assert form.number == 42
    assert "from 1 to 50" in window.app.notice


def test_clicks_land_after_a_resize(window, form):
    window.app.window.size = 1920, 1200
    window.settle()
    window.click("Count")
    assert (window.canvas.scale, form.presses) == (1.5, 1)


def test_help_opens_and_closes(window, form):
    window.press("F1")
    assert isinstance(window.screen, Help)
    window.press("Z", "Esc")
    assert (window.screen, form.presses) == (form, 0)


def test_wrapped_lines_fit_and_lose_nothing(window):
    spans = ("Flows to the ", ("Надежда-Александровна", theme.AMBER), " by /a/very/long/path" * 3, "/x" * 40)
    lines = wrap(spans, theme.BODY, theme.BONE, 1, 200)
    assert all(sum(measure(run.rstrip(), style, 1) for run, style, _ in line) <= 200 for line in lines)
    assert "".join(run for line in lines for run, _, _ in line) == spans[0] + spans[1][0] + spans[2] + spans[3]


def test_every_sprite_is_a_full_grid_of_palette_letters(window):
    for name, rows in GRIDS.items():
        assert art(name).size == (len(rows[0]) + 2, len(rows) + 2)


def test_the_caret_moves_and_erases_on_either_side(window, form):
    window.click("Width")
    window.type("919")
    window.press("Home", "Delete", "Right")
    window.type("27")
    window.press("Backspace", "Delete", "Enter")
    assert form.number == 12


def test_cached_pictures_last_as_long_as_their_screen_and_its_size(window):
    def picture():
        return sprite("rat", 7)

    window.show(SettingsScreen(window.app))
    first = picture()
    window.press("F1", "Esc")
    assert picture() is first
    window.app.window.size = 1024, 600
    window.settle()
    second = picture()
    window.show(SettingsScreen(window.app))
    assert first is not second is not picture()
