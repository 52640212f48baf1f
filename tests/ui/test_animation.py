"""How a battle moves: where figures end up, how long it takes, and the settings."""

import gc
import weakref

import pygame
import pytest
from msgspec.structs import replace

from game.content.generation.floors import generate_floor
from game.rules.commands import EndTurn
from game.rules.components import TILE
from game.ui.battle import BattleScreen
from game.ui.kit.sprites import art, picture_cache
from game.ui.kit.theme import SHEET
from tests.ui.test_battle import begin


def play_round(battle):
    """Returns the playback, and the seconds that it took."""
    battle.do(EndTurn())
    playback, frames = battle.view.playback, 0
    while battle.view.playback:
        battle.view.update(1 / 60, battle.app.settings)
        frames += 1
    return playback, frames / 60


def assert_shows(figures, state):
    tiles = state.entities.table[TILE, : state.entities.count]
    assert figures.shown.tolist() == (tiles > 0).tolist()
    assert figures.places[figures.shown] == pytest.approx(state.board.points(tiles[tiles > 0]), abs=0.01)


@pytest.mark.parametrize(("seed", "layout"), list(enumerate(["hall", "warren", "maze"] * 2)))
def test_a_round_ends_soon_with_everyone_where_the_rules_put_them(window, seed, layout):
    battle = window.show(BattleScreen(window.app, generate_floor(seed, layout)))
    while not battle.state.outcome:
        playback, seconds = play_round(battle)
        assert seconds < 1.2
        assert_shows(playback.shown.figures, battle.state)


def test_a_boar_stays_where_its_charge_ended_while_a_hound_runs_on(window):
    battle = begin(window, "@...........t ............d")
    assert_shows(play_round(battle)[0].shown.figures, battle.state)


def test_the_speed_setting_shortens_a_round(window):
    usual = play_round(begin(window, "@........d"))[1]
    window.app.change_settings(replace(window.app.settings, animation_speed=2))
    assert play_round(begin(window, "@........d"))[1] == pytest.approx(usual / 2, abs=0.02)


@pytest.mark.parametrize("allowed", [True, False])
def test_a_bite_shakes_and_flashes_only_if_the_settings_allow(window, allowed):
    window.app.change_settings(replace(window.app.settings, shake=allowed, flashes=allowed))
    battle = begin(window, "@h....")
    window.press("Space")
    far_wall, pictures, flashed = battle.view.camera.square((5, -1)), set(), False
    while playback := battle.view.playback:
        flashed |= playback.shown.figures.flashing.any()
        pictures.add(pygame.image.tobytes(window.picture().subsurface(far_wall), "RGB"))
        window.app.frame(1 / 60)
    assert (flashed, len(pictures) > 1) == (allowed, allowed)


def test_an_arrow_key_skips_the_animation_and_frees_it_without_a_collection(window):
    battle = begin(window, "@........d")
    gc.disable()
    try:
        window.press("Space")
        figures = weakref.ref(battle.view.playback.shown.figures)
        window.press("Right")
        assert (battle.view.playback, figures()) == (None, None)
    finally:
        gc.enable()


def test_whatever_lives_has_a_second_frame_of_the_same_size(window):
    for name in [name for group in ("explorers", "brood", "hollow", "bosses", "idle") for name in SHEET[group]]:
        first, second = art(name), art(name, frame=1)
        assert first.size == second.size
        assert pygame.image.tobytes(first, "RGBA") != pygame.image.tobytes(second, "RGBA")


def test_a_picture_cache_keeps_to_its_size():
    paint = picture_cache(1)(lambda number: pygame.Surface((256, 256), depth=32))
    pictures = [weakref.ref(paint(number)) for number in range(50)]
    assert sum(picture() is not None for picture in pictures) <= 5
    assert paint(49) is pictures[49]()
