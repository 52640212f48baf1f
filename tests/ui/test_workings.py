"""What the window says and shows of sluices, bones and pivots."""

import pygame

from game.content.level import Level
from game.rules.commands import Act, Move
from game.session.battle import Battle
from game.session.modes.mode import Mode
from game.ui.battle import BattleScreen, workings
from game.ui.battle.board.workings import PIVOT
from game.ui.battle.outlook import Outlook
from tests.scenario import Scenario

RING = "##### #@.{# #.### #...# #####"


def said(outlook):
    return [words for _, words in workings.news(outlook)]


def test_the_opening_banner_gives_the_rule_of_whatever_is_on_the_board():
    rules = [workings.rules_in_play(Scenario(f"@.{glyph}", "warden").state) for glyph in ".(;{"]
    assert rules[0] == []
    assert all(word in rule for word, (rule,) in zip(("sluice", "bones", "stripes"), rules[1:], strict=True))


def test_a_turn_is_announced_and_a_preview_shows_it_held():
    state = Scenario(RING, "warden").state
    (turning,), (held,) = workings.turnings(Outlook(state)), workings.turnings(Outlook(state, Move(0, (2, 1))))
    assert [state.board.point(tile) for tile in turning.swing] == [(3, 2), (2, 1)]
    assert (turning.is_held, held.is_held, held.swing) == (False, True, turning.swing)
    assert (said(Outlook(state)), said(Outlook(state, Move(0, (2, 1))))) == (["Then a wall turns"], [])


def test_bones_count_down_to_the_end_turn_in_which_they_rise():
    scene, seen = Scenario("@.#;.", "warden"), []
    for _ in range(4):
        seen.append(([*workings.countdowns(scene.state).values()], said(Outlook(scene.state))))
        scene.end()
    assert seen == [([3], []), ([2], []), ([1], ["Bones burst and rise"]), ([], [])]


def test_a_preview_of_opening_a_sluice_shows_the_flood():
    state = Scenario("@(::", "warden").state
    assert (said(Outlook(state)), said(Outlook(state, Act(0, "hands", (1, 0))))) == ([], ["The channel floods"])


def test_the_stripes_move_to_wherever_the_wall_will_land_next(window):
    state = Scenario("##### #@h{# #.### #:(;# #####", "warden").state
    screen = window.show(BattleScreen(window.app, Mode(Level(map="@\n"), Battle(state))))

    def is_striped(point):
        rim = window.picture().subsurface(screen.view.camera.square(point).move_to(h=4))
        return pygame.mask.from_threshold(rim, PIVOT, (8, 8, 8)).count() in range(rim.width, 3 * rim.width)

    window.wait(1)
    assert (is_striped((2, 1)), is_striped((3, 2))) == (True, False)
    window.press("Space")
    window.wait(3)
    assert (is_striped((2, 1)), is_striped((3, 2))) == (False, True)
