"""The tutorial, through real input events."""

import random

import pygame
import pytest

from game.bots.match import BOTS, play
from game.rules.commands import Act, EndTurn, Move, legal_acts, legal_moves, perform
from game.rules.embers import CHAIN, NERVE, STOKE_BURN
from game.rules.events import Died, Hurt
from game.rules.forecast import Forecast
from game.rules.lights import landscape
from game.rules.snapshot import digest
from game.session.modes.first_floor import FirstFloor
from game.session.modes.lesson import Tutorial
from game.session.profile import Profile
from game.session.scripts import first_floor, lessons
from game.ui.battle import BattleScreen, outcomes, steering
from game.ui.battle.hints import aim_of
from game.ui.battle.outlook import Outlook
from game.ui.shell.screen import Screen
from game.ui.teaching import open_tutorial
from game.ui.teaching.tutorial_ending import TutorialEnding

NUMBERS = {lesson.level.name: number for number, lesson in enumerate(lessons())}


class Home(Screen):
    def draw(self, canvas):
        pass


@pytest.fixture
def returns(window):
    """Opens the tutorial; lists the top screen at each call of `then`."""
    screens = []
    window.show(Home(window.app))
    window.show(open_tutorial(window.app, lambda: screens.append(type(window.screen))))
    return screens


def tile(window, point):
    return window.canvas.units(window.screen.view.camera.middle(point))


def begin(window, name):
    window.screen.mode.start_lesson(NUMBERS[name])
    window.settle()
    return window.screen


def wanted(screen):
    if screen.mode.is_reading:
        return "next"
    return screen.layout.wanted_control() or aim_of(screen.layout.wanted_command())


def by_mouse(window, target):
    window.click(target if isinstance(target, str) else tile(window, target))


def by_keyboard(window, target):
    screen = window.screen
    if isinstance(target, str):
        window.press(screen.controls.find(target).key or "Tab")
        return
    window.press("Left")
    (x, y), (to_x, to_y) = screen.orders.cursor, target
    window.press(*["Right"] * (to_x - x), *["Left"] * (x - to_x), *["Down"] * (to_y - y), *["Up"] * (y - to_y), "Enter")


def by_hints(window, target):
    window.press(*{"next": ["Enter"], "end turn": ["Space"]}.get(target, ["H", "Enter"]))


def finish(window, obey):
    """Go wherever the screen points, until the lesson's last line."""
    screen = window.screen
    for _ in range(12):
        window.wait(6, step=2)
        if screen.mode.is_over:
            break
        obey(window, wanted(screen))
    assert (screen.state.outcome, screen.mode.line) == ("won", screen.mode.lesson.moral)


@pytest.mark.parametrize("obey", [by_mouse, by_keyboard, by_hints])
def test_following_the_pointers_wins_every_lesson(window, returns, obey):
    for _ in lessons():
        assert isinstance(window.screen, BattleScreen)
        finish(window, obey)
        obey(window, "next")
    assert isinstance(window.screen, TutorialEnding)
    assert returns == []
    window.press("Enter")
    assert isinstance(window.screen.mode, FirstFloor)
    assert returns == []
    window.press("K")
    assert returns == [Home]
    assert window.app.profile.has_met("rattle")
    assert not window.app.profile.should_offer_tutorial()


@pytest.mark.parametrize("name", NUMBERS)
def test_no_amount_of_fumbling_spoils_a_lesson(window, returns, name):
    rng, keys = random.Random(name), ["Space", "Z", "R", "X", "F", "T", "Tab", "1", "2", "3", "Enter", "Up", "Right"]
    screen = begin(window, name)
    for _ in range(30):
        point = rng.randrange(screen.state.board.width), rng.randrange(screen.state.board.height)
        window.click(tile(window, point), rng.choice([pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT]))
        if not screen.mode.is_over:
            window.press(rng.choice(keys))
        assert screen.mode.line
    screen.orders.armed = None
    finish(window, by_mouse)


@pytest.mark.parametrize("name", NUMBERS)
def test_a_lesson_needs_the_player_and_its_stored_way_works(name):
    coach = Tutorial(NUMBERS[name], Profile())
    assert not coach.accept(EndTurn())
    stored = [command for turn in coach.lesson.turns for command in (*turn.solution, EndTurn())]
    assert coach.known_turn(coach.state) in (stored, stored[:-1])


@pytest.mark.parametrize("name", NUMBERS)
def test_every_command_that_makes_the_forecast_right_is_taken(name):
    coach = Tutorial(NUMBERS[name], Profile())
    *first, last = coach.turn.solution
    for command in first:
        coach.battle.do(command)
    right = []
    for explorer in coach.state.explorers():
        for command in *legal_moves(coach.state, explorer), *legal_acts(coach.state, explorer):
            perform(trial := coach.state.copy(), command)
            after = Forecast(trial).after
            harm = sum(trial.entities.hp[one] - after.entities.hp[one] for one in (*trial.party, *trial.guarded()))
            if harm <= coach.turn.harm and after.embers >= coach.turn.embers:
                right.append(command)
    assert last in right
    assert all(map(coach.accept, right))


def test_the_lines_tell_the_truth():
    def played(name):
        lesson = lessons()[NUMBERS[name]]
        state = lesson.start()
        events = [event for command in (*lesson.turns[0].solution, EndTurn()) for event in perform(state, command)]
        deaths = [event for event in events if isinstance(event, Died) and state.kind(event.entity).is_creature]
        return state, [death.cause for death in deaths]

    state, causes = played("Downhill")
    assert (causes, state.find("deep_pit")) == (["pit"] * 3, [])
    assert played("Feud")[1] == ["bite"] * 3
    state, causes = played("Embers")
    assert (len(causes), state.embers) == (8, 16)
    assert "Five in one round" in lessons()[NUMBERS["Embers"]].turns[0].intro[0] and CHAIN == 5
    state, causes = played("Nerve")
    assert (causes, state.embers, state.max_hp(0) - state.entities.hp[0], NERVE) == (["pit"] * 3, 9, 1, 2)
    state, _ = played("Greed")
    assert (state.embers, state.creature_count(), state.entities.hp[state.find("hoard")[0]]) == (12, 1 + 5, 2)
    stalled = Forecast(lessons()[NUMBERS["The Rush"]].start())
    assert [(event.cause, event.amount) for event in stalled.events if isinstance(event, Hurt)] == [("rush", 1)]
    assert (stalled.after.failed, stalled.after.objective.rule.rush) == (True, 4)
    assert f"burns the shrine for {STOKE_BURN}," in first_floor().lines[2]
    tie = lessons()[NUMBERS["A Tie"]].start()
    assert landscape(tie).heights[[tie.board.tile((x, 4)) for x in (6, 7, 8)]].tolist() == [3, 4, 3]
    assert Forecast(tie).after.entities.hp[1] < tie.entities.hp[1]


def test_a_right_move_is_taken_before_the_first_line_is_read_and_after_a_wrong_one(window, returns):
    screen = begin(window, "The Shrine")
    before = digest(screen.state)
    window.click(tile(window, (10, 5)))
    window.press("Space")
    assert (digest(screen.state), screen.view.ringed) == (before, (6, 5))
    screen = begin(window, "The Shrine")
    window.click(tile(window, (7, 4)))
    assert screen.mode.line == screen.mode.turn.ready


def test_flare_may_come_before_the_move_or_after_it():
    for commands in (
        [Act(0, "flare", (12, 3)), Move(0, (10, 2))],
        [Move(0, (10, 2)), Act(0, "flare", (10, 2))],
    ):
        coach = Tutorial(NUMBERS["Flare"], Profile())
        for command in commands:
            assert coach.line != coach.turn.ready
            assert coach.accept(command)
            coach.battle.do(command)
        assert coach.line == coach.turn.ready


@pytest.mark.parametrize(("bot", "wins"), [("idle", False), ("greedy", True)])
def test_the_last_floor_is_gentle_but_needs_the_player(bot, wins):
    state = FirstFloor().state
    list(play(state, BOTS[bot], 0, 6))
    assert (state.outcome == "won") == wins


def test_the_last_floor_names_each_explorers_own_abilities():
    floor = FirstFloor()
    floor.battle.do(EndTurn())
    for explorer, member in enumerate(floor.state.setup.party):
        for key in member.abilities[1:3]:
            assert f"*{floor.state.catalog.abilities[key].name}*" in floor.line(explorer)


def test_undo_takes_the_line_back_too(window, returns):
    screen = window.screen
    window.click(tile(window, (3, 4)))
    window.wait(1)
    window.press("Z")
    assert screen.mode.line == screen.mode.turn.ask


@pytest.mark.parametrize("keys", [["K"], ["Esc", "K"], ["Enter", "K"]])
def test_it_can_be_skipped_at_any_moment(window, returns, keys):
    window.press(*keys)
    assert returns == [Home]


def test_enter_skips_the_animation_and_not_the_line_after_it(window, returns):
    screen = window.screen
    window.click(tile(window, (3, 4)))
    window.press("Space")
    assert screen.view.playback
    window.press("Enter")
    assert (window.screen, screen.view.playback) == (screen, None)


def test_the_marks_that_the_lines_speak_of_are_on_the_board():
    shrine, flare = (Outlook(lessons()[NUMBERS[name]].start()) for name in ("The Shrine", "Flare"))
    assert [row.harm for row in outcomes.rows(shrine)] == [3]
    assert set(steering.catches(shrine, 0).values()) == {(3, False, False, 0)}
    assert set(steering.catches(flare, 0).values()) == {(4, True, False, 0)}
