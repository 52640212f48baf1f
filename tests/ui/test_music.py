from typing import get_args

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.content.level import Level, Scenery
from game.ui.battle import BattleScreen
from game.ui.common.settings import SettingsScreen
from game.ui.shell.music import perform, pitch_of, scores


def test_notes_have_their_usual_pitches():
    assert [round(pitch_of(note)) for note in ("A4", "C4", "G#2", "Bb5")] == [440, 262, 104, 932]


@pytest.mark.parametrize("scenery", get_args(Scenery))
def test_a_theme_is_audible_never_clips_and_loops_without_a_seam(scenery):
    score = scores()[scenery]
    assert all(score.steps % len(voice.notes) == 0 for voice in score.voices)
    tape = np.zeros(score.samples, np.int32)  # wider than the real one, so that an overflow would show
    list(perform(score, tape))
    wave = tape / 32_768
    assert 0.25 < abs(wave).max() < 0.7
    assert 0.04 < np.sqrt(np.mean(wave**2)) < 0.12
    assert abs(wave[0] - wave[-1]) < 0.02


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [sound for channel in channels if (sound := channel.get_sound()) and sound.get_length() > 10]


def test_a_battles_theme_plays_on_under_a_menu_at_its_own_volume(window):
    window.app.change_settings(replace(window.app.settings, music_volume=0.5, effects_volume=0))
    window.show(BattleScreen(window.app, Level(map="@@@..>\n", objective="escape", scenery="ossuary")))
    window.show(SettingsScreen(window.app))
    window.wait(5)
    (theme,) = playing()
    assert (theme.get_volume(), pygame.sndarray.samples(theme).size) == (0.5, scores()["ossuary"].samples)
    window.app.change_settings(replace(window.app.settings, music_volume=0))
    window.wait(1.5)
    assert not playing()
