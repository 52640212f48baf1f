"""A boss on screen: its next deed in words, and its fight drawn to the end."""

import pytest

from game.content.arenas import arena
from game.content.assets import catalog
from game.content.generation.acts import acts, difficulties
from game.content.level import start_battle
from game.rules.strength import boss_bodies
from game.session.battle import Battle
from game.session.modes.mode import Mode
from game.ui.battle import deeds
from game.ui.battle.board.giants import giant_of
from game.ui.battle.outlook import Outlook
from game.ui.battle.screen import BattleScreen
from game.ui.kit.camera import ART
from game.ui.kit.sprites import GRIDS
from tests.rules.test_bosses import Fight


@pytest.mark.parametrize(
    ("boss", "drawing", "words"),
    [
        ("minotaur", "Q.rr.I..@ .........", "runs 4 steps, tramples 2, loses 8 (2 to kills) and reels"),
        ("minotaur", "Q..@", "runs 2 steps and hurts Warden for 3"),
        ("glutton", "rb.......@ #####Q####", "eats 1 rat, eats 1 bloat, loses 3 and reels"),
        ("engine", "Q#@", "stays where it is"),
    ],
)
def test_the_next_deed_is_read_from_the_forecast(boss, drawing, words):
    assert deeds.next_deed(Outlook(Fight(boss, drawing).flare().state)).words == words


@pytest.mark.parametrize(("health", "is_cut"), [(30, False), (16, True)])
def test_a_blow_that_the_second_phase_cuts_short_says_so(health, is_cut):
    outlook = Outlook(Fight("minotaur", "Q...I..@ ........").weaken(health).flare().state)
    assert ("the most that it can in this phase" in deeds.next_deed(outlook).words) == is_cut


def test_what_a_boss_has_marked_is_told_from_where_it_bites():
    def columns(fight):
        zones = (zone(Outlook(fight.state)) for zone in (deeds.marked, deeds.reached))
        return [{fight.state.board.point(tile)[0] for tile in zone} for zone in zones]

    assert columns(Fight("minotaur", "Q#..@..").end()) == [{3, 4, 5}, set()]
    assert columns(Fight("cerberus", "...Q......@")) == [set(), {1, 2, 4, 5}]


def test_every_form_of_every_boss_is_drawn_well_over_a_tile_wide():
    forms = [key for key, kind in catalog().kinds.items() if kind.boss and kind.is_creature]
    assert all(len(GRIDS[giant_of(key)][0]) > 1.4 * ART for key in forms)


@pytest.mark.parametrize("boss", [boss for act in acts() for boss in act.bosses if boss != "centipede"])
def test_the_second_phase_is_shown_as_it_begins(window, boss):
    level = arena(boss, 0, difficulties()[0])
    state = start_battle(level)
    (body,) = boss_bodies(state)
    state.entities.hp[body] = 5
    screen = window.show(BattleScreen(window.app, Mode(level, Battle(state))))
    assert deeds.next_deed(screen.outlook).words.endswith("begins its second phase")
    screen.end_turn()
    figures = screen.view.playback.shown.figures
    assert state.catalog.keys[figures.kinds[body]] == boss
    window.wait(5, step=0.5)
    assert state.catalog.keys[figures.kinds[body]] == screen.state.key(body) != boss


def test_a_boss_is_still_seen_for_a_moment_after_the_blow_that_kills_it(window):
    fight, level = (
        Fight("wild_minotaur", "Q...I..@ ........", objective="minotaur").weaken(5).flare(),
        arena("minotaur", 0, difficulties()[0]),
    )
    screen = window.show(BattleScreen(window.app, Mode(level, Battle(fight.state))))
    screen.end_turn()
    figures = screen.view.playback.shown.figures
    window.wait(0.8)
    assert (figures.shown[fight.boss], figures.boss_health()) == (True, 0)
    window.wait(3, step=0.5)
    assert not figures.shown[fight.boss]
