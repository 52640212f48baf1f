"""The map, the forge, scenes, dares and kits, as a player works them."""

import json

import pygame
import pytest
from msgspec.structs import replace

from game.content import story
from game.content.story import Dare
from game.rng import Rng
from game.rules.commands import EndTurn
from game.session.run.active import ActiveRun
from game.ui.kit import theme
from game.ui.run import continue_run
from game.ui.run.forge import ForgeScreen
from game.ui.run.map import MapScreen
from tests.session.run.runs import FIXTURES, begin, enter
from tests.session.run.test_model import TWO_SPIKED
from tests.ui.test_layout import assert_all_fits, words_on


def show(window, active):
    active.save()
    active.close()
    return window.show(continue_run(window.app))


def pad(window, *buttons):
    for button in buttons:
        for kind in pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP:
            window.send(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{button}"))


def test_a_far_stop_is_shown_but_not_entered(window, title):
    screen = show(window, begin())
    window.click("stop 6 2")
    window.press("Space")
    assert (window.screen, screen.shown.kind, screen.run.trail) == (screen, "boss", ())


def test_no_key_sets_off_until_a_way_is_picked(window, title, monkeypatch):
    screen = show(window, begin())
    window.press("Space", "Enter", "Space")
    assert window.screen is screen and any("Pick a way first" in text for text, _ in words_on(window, monkeypatch))
    window.press("Right", "Space")
    assert screen.run.trail == (0,)


def test_a_controller_picks_a_lane(window, title):
    screen = show(window, begin())
    pad(window, "DPAD_DOWN", "DPAD_RIGHT")
    assert (screen.shown.step, screen.shown.lane) == (1, 1)
    pad(window, "DPAD_LEFT", "DPAD_DOWN", "A")
    assert (screen.run.trail, screen.run.phase) == ((2,), "battle")


def test_a_purchase_is_saved_at_once_and_a_controller_can_make_one(window, title, home):
    active = begin()
    active.run.trail, active.run.embers = (1,) * 4, 44
    show(window, active)
    pad(window, "DPAD_RIGHT", "Y")
    assert isinstance(window.screen, ForgeScreen)
    pad(window, "DPAD_DOWN", "A")
    saved = json.loads((home / "run.json").read_bytes())["game"]["run"]
    assert (len(saved["relics"]), saved["embers"]) == (1, 4)
    pad(window, "Y")
    assert isinstance(window.screen, MapScreen)


def test_a_controller_can_read_a_ware_that_is_too_dear_but_not_buy_it(window, title):
    active = begin()
    active.run.trail = (1,) * 4
    show(window, active)
    pad(window, "DPAD_RIGHT", "Y")
    window.press("Tab")
    controls = window.screen.controls
    assert "relics of this build wake" in controls.find(controls.focus).tip
    pad(window, "A")
    assert (window.screen.run.relics, window.screen.run.embers) == ((), 0)


def test_a_scene_tells_what_came_of_a_choice_and_cannot_be_chosen_twice(window, title):
    active = begin()
    active.run.trail, active.run.scene = (1, 1), story.scenes()["saint"]
    screen = show(window, active)
    window.press("Enter", "Space", "1")
    assert screen.chosen is None
    window.press("2", "2")
    window.send(pygame.QUIT)
    saved = ActiveRun.resume()
    saved.close()
    assert (saved.run.phase, saved.run.swell, saved.run.double) == ("map", 2, True)


def test_the_dare_counts_what_is_done_and_what_end_turn_would_add(window, title, monkeypatch):
    active, dare = begin(), Dare(name="Two", text="Spike two", deed="killed by spikes", least=2, pay=7)
    active.battle = enter(active.run, TWO_SPIKED, dare=dare, rounds=3)
    screen = show(window, active)
    assert "0+2/2" in dict(words_on(window, monkeypatch))
    screen.do(EndTurn())
    window.wait(3, 0.5)
    assert "Done" in dict(words_on(window, monkeypatch))


def test_a_kit_is_shut_until_its_feat_is_in_the_history(window, title, home, monkeypatch):
    window.press("R", "K")
    assert_all_fits(window, monkeypatch)
    assert not window.find("kit purse").usable
    window.press("Esc", "Esc")
    file = json.loads((FIXTURES / "replay-1.json").read_bytes())
    file["summary"]["deeds"] = {"dares": 9}
    (home / "replays").mkdir()
    (home / "replays" / "a.json").write_text(json.dumps(file))
    window.press("R", "K")
    window.click("kit purse")
    window.press("Space")
    assert (window.screen.run.terms.kit, window.screen.run.embers) == ("purse", story.kits()["purse"].deal.embers)


@pytest.mark.parametrize("key", story.scenes())
def test_every_scene_fits_its_page(window, title, monkeypatch, key):
    active, scene = begin(), story.scenes()[key]
    run = active.run
    run.trail, run.relics = (1, 1), ("mirror",)
    run.scene = replace(scene, deals=tuple(run.holdings.offered(deal, Rng(0)) for deal in scene.deals))
    show(window, active)
    assert_all_fits(window, monkeypatch)
    assert window.find(f"deal {len(scene.deals)}").rect.bottom < window.canvas.rect.h - theme.BAR
    assert scene.text.split()[-1] in " ".join(dict(words_on(window, monkeypatch)))


def test_the_fourth_relic_of_a_build_wakes_its_crown_and_the_party_page_lists_it(window, title, monkeypatch):
    active = begin()
    active.run.trail, active.run.embers, active.run.relics = (1,) * 4, 44, ("mirror", "gleam", "cinders")
    active.go(active.run.ways[0])
    show(window, active)
    assert "Wakes Lighthouse Lens!" in dict(words_on(window, monkeypatch))
    window.press("1", "I")
    assert window.app.notice.startswith("Lighthouse Lens wakes")
    assert "Lighthouse Lens" in dict(words_on(window, monkeypatch))
