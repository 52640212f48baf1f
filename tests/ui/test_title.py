import subprocess
import sys

import pytest

from game.nav import distance_field
from game.ui.run.setup import SetupScreen
from game.ui.title import TitleScreen
from game.ui.title.menu import CONTINUE
from tests.conftest import ROOT
from tests.session.run.runs import begin
from tests.ui.driver import TITLE_ITEMS


@pytest.mark.parametrize(
    "item", [item for item in TITLE_ITEMS if item.build and item is not CONTINUE], ids=lambda d: d.label
)
def test_every_item_opens_by_its_key(window, item):
    title = window.show(TitleScreen(window.app))
    window.press(item.key)
    assert (window.screen is not title, window.app.notice) == (True, "")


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
    assert len({item.key for item in TITLE_ITEMS}) == len(TITLE_ITEMS)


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
    assert done.stdout.endswith("Full run: floor 1 of 9, the Cellars. False\n")
