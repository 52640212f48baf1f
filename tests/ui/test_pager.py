import pygame
import pytest
from pygame import Rect

from game.ui.kit.pager import Pager
from game.ui.shell.screen import Screen


class Listing(Screen):
    def __init__(self, app, height):
        super().__init__(app)
        self.pager, self.count, self.height = Pager("Things"), 7, height

    def on_pointer(self, event):
        self.pager.take_pointer(event)

    def draw(self, canvas):
        self.shown = list(self.pager.page(self.count, 3, Rect(0, 0, 100, 100)))
        self.pager.draw(canvas, Rect(0, 200, 600, self.height))


@pytest.mark.parametrize("height", [22, 36], ids=["arrows", "words"])
def test_buttons_keys_and_the_wheel_turn_pages_and_stop_at_the_ends(window, height):
    listing = window.show(Listing(window.app, height))
    window.click("Things →")
    assert listing.shown == [3, 4, 5]
    window.press("PageDown", "PageDown")
    assert listing.shown == [6]
    window.send(pygame.MOUSEWHEEL, y=1)
    assert listing.shown == [6]
    window.hover((50, 50))
    window.send(pygame.MOUSEWHEEL, y=1)
    assert listing.shown == [3, 4, 5]
    window.press("PageUp", "PageUp")
    assert listing.shown == [0, 1, 2]


def test_a_list_that_shrinks_shows_its_last_page_and_one_page_has_no_buttons(window):
    listing = window.show(Listing(window.app, 36))
    window.press("PageDown", "PageDown")
    for listing.count, expected in (5, [3, 4]), (0, []):
        window.settle()
        assert listing.shown == expected
    assert listing.controls.shown == []
