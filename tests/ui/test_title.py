import subprocess
import sys

import pytest

from game.nav import distance_field
from game.ui.run.setup import SetupScreen
from game.ui.title import TitleScreen
from game.ui.title.menu import CONTINUE, ENTRIES, ITEMS
from tests.conftest import ROOT
from tests.session.run.runs import begin


@pytest.mark.parametrize("item", [item for item in ITEMS if item.build and item is not CONTINUE], ids=lambda d: d.label)
def test_every_item_opens_by_its_key(window, item):
    title = window.show(TitleScreen(window.app))
    window.press(item.key)
    assert (window.screen is not title, window.app.notice) == (True, "")


def test_play_comes_first_of_eight_and_every_item_can_be_reached_by_mouse(window):
    journey = begin()
    journey.save()
    journey.close()
    title = window.show(TitleScreen(window.app))
    assert [control.name for control in title.controls.shown if control.rect] == [entry.id for entry in ENTRIES]
    assert (ENTRIES[0].label, len(ENTRIES), title.controls.focus) == ("Play", 8, "play")
    for entry in (entry for entry in ENTRIES if entry.items):
        window.click(entry.id)
        assert all(window.find(item.id).rect and window.find(item.id).usable for item in entry.items)
        window.press("Esc")
        assert title.controls.focus == entry.id


def test_play_goes_straight_to_a_new_run_when_none_is_saved(window):
    window.show(TitleScreen(window.app))
    window.click("play")
    assert isinstance(window.screen, SetupScreen)


def test_the_creatures_run_to_the_pointer(window):
    title = window.show(TitleScreen(window.app))
    backdrop = title.backdrop
    window.hover(window.canvas.units(backdrop.camera.middle((9, 7))))
    window.wait(1)
    field = distance_field(backdrop.board, [(9, 7)])
    gains = [
        field[backdrop.board.point(start)[::-1]] - field[backdrop.board.point(end)[::-1]]
        for start, end in backdrop.steps
    ]
    assert 1 in gains and set(gains) <= {0, 1}
    window.hover("Quit")
    assert len(backdrop.lights) == 3


def test_no_two_items_share_a_key():
    assert len({item.key for item in ITEMS}) == len(ITEMS)


def test_the_tutorial_is_offered_until_it_is_declined(window):
    window.show(TitleScreen(window.app))
    window.click("No thanks")
    assert not window.show(TitleScreen(window.app)).controls.find("Play the tutorial")


def test_a_newcomer_goes_from_the_tutorial_to_a_first_run(window):
    window.show(TitleScreen(window.app))
    window.click("Play the tutorial")
    window.press("Esc")
    window.click("Skip the tutorial")
    assert isinstance(window.screen, SetupScreen)


def test_the_first_frame_needs_no_numba_even_with_a_saved_run():
    journey = begin()
    journey.save()
    journey.close()
    script = """
import sys
from game.ui.title.crash import ReportingApp, TitleScreen
app = ReportingApp()
app.push(TitleScreen(app))
app.frame(0)
print(app.screen.saved, "numba" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout.endswith("Full run: floor 1, the Cellars. False\n")
