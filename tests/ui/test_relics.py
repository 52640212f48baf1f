"""Relics on the battle screen: each is named as it acts, and what one lends can be used."""

import pytest

from game.bots.match import BOTS
from game.content.assets import catalog
from game.content.generation.floors import HALL, generate_floor
from game.content.level import DEFAULT_PARTY, Level, recruit, start_battle
from game.rng import Rng
from game.rules.commands import Act, EndTurn, Move
from game.session.battle import Battle
from game.session.modes.mode import Mode
from game.ui.battle import BattleScreen, outcomes
from game.ui.battle.board import paths
from game.ui.battle.outlook import Outlook

LENDERS = [key for key, relic in catalog().relics.items() if relic.lends]


def show(window, level, relics):
    window.app.profile.meet(catalog().kinds)
    state = start_battle(level, party=[recruit(key, veteran=True) for key in DEFAULT_PARTY], relics=relics)
    return window.show(BattleScreen(window.app, Mode(level, Battle(state))))


def test_the_ledger_names_a_relic_only_when_it_will_act(window):
    show(window, Level(map="@d\n", objective="escape"), ["gleam"])
    assert not window.find("Gleaming Shield")
    window.press("F")
    window.wait(1)
    assert window.find("Gleaming Shield")


def test_every_lent_ability_has_a_button_and_a_key(window):
    screen = show(window, generate_floor(33, HALL), LENDERS)
    for key in LENDERS:
        lent = catalog().relics[key].lends
        window.press(window.find(lent).key)
        assert screen.orders.armed == lent


@pytest.mark.parametrize("seed", range(3))
def test_the_screen_previews_and_plays_a_floor_with_every_relic(window, seed):
    screen = show(window, generate_floor(seed, HALL), list(catalog().relics))
    for number in range(3):
        for command in [*BOTS["random"](screen.state, Rng(seed, number)), EndTurn()]:
            if isinstance(command, Act) and not screen.state.outcome:
                preview = Outlook(screen.state, command)
                assert all(label.tile for label in outcomes.labels(preview))
            if not screen.state.outcome:
                screen.do(command)
                window.wait(0.6, 0.3)
    assert screen.state.round > 1


def test_a_lent_ability_has_one_key_for_the_whole_party(window):
    level, lent = generate_floor(33, HALL), catalog().relics[LENDERS[0]].lends
    party = [recruit(key, veteran=not place) for place, key in enumerate(DEFAULT_PARTY)]
    window.app.profile.meet(catalog().kinds)
    window.show(BattleScreen(window.app, Mode(level, Battle(start_battle(level, party=party, relics=LENDERS[:1])))))
    keys = set()
    for _ in party:
        keys.add(window.find(lent).key)
        window.press("Tab")
    assert len(keys) == 1


def test_cinders_are_shown_before_they_are_laid(window):
    screen = show(window, Level(map="@.....#h\n"), ["cinders"])
    screen.do(Move(0, (3, 0)))
    window.press("F")
    window.wait(1)
    assert "cinder" in paths.laid(screen.outlook).values()
