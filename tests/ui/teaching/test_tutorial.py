"""The tutorial, through real input events."""

import random

import pygame
import pytest

from game.rules.commands import EndTurn, legal_acts, legal_moves, perform
from game.rules.forecast import Forecast
from game.rules.snapshot import digest
from game.session.modes.lesson import Tutorial
from game.session.profile import Profile
from game.session.scripts import Look, Play, Try, lessons
from game.ui.battle import BattleScreen
from game.ui.shell.screen import Screen
from game.ui.teaching import open_tutorial
from game.ui.teaching.tutorial_ending import TutorialEnding

STEPS = sum(len(lesson.steps) for lesson in lessons())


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


def by_mouse(window, target):
    place = target if isinstance(target, str) else tile(window, target)
    (window.hover if isinstance(window.screen.mode.step, Look) else window.click)(place)


def by_keyboard(window, target):
    screen = window.screen
    if isinstance(target, str):
        window.press(screen.controls.find(target).key or "Tab")
        return
    window.press("Left")
    (x, y), (to_x, to_y) = screen.orders.cursor, target
    looking = isinstance(screen.mode.step, Look)
    window.press(*["Right"] * (to_x - x), *["Left"] * (x - to_x), *["Down"] * (to_y - y), *["Up"] * (y - to_y))
    if not looking:
        window.press("Enter")


def by_being_shown(window, target):
    window.click("next" if target == "next" else "Show me")


def follow(window, obey):
    """Go wherever the screen points until the end; returns how each lesson's battle came out."""
    outcomes = {}
    for _ in range(2 * STEPS):
        if not isinstance(screen := window.screen, BattleScreen):
            break
        obey(window, screen.layout.wanted()[0])
        window.wait(3, step=0.75)
        outcomes[screen.mode.number] = screen.state.outcome
    assert isinstance(window.screen, TutorialEnding)
    return list(outcomes.values())


@pytest.mark.parametrize("obey", [by_mouse, by_keyboard, by_being_shown])
def test_following_the_pointers_wins_every_lesson(window, returns, obey):
    assert follow(window, obey) == ["won"] * len(lessons())
    assert returns == []
    window.press("Enter")
    assert returns == [Home]
    assert window.app.profile.has_met("husk")
    assert not window.app.profile.should_offer_tutorial()


@pytest.mark.parametrize("number", range(len(lessons())))
def test_no_amount_of_fumbling_spoils_a_lesson(window, returns, number):
    rng, keys = random.Random(number), ["Space", "Z", "R", "X", "F3", "Tab", "1", "2", "3", "Enter", "Up", "Right"]
    window.screen.mode.start_lesson(number)
    window.settle()
    screen = window.screen
    while not screen.mode.is_on_last_step:
        place = screen.mode.place
        for _ in range(8):
            point = rng.randrange(screen.state.board.width), rng.randrange(screen.state.board.height)
            window.click(tile(window, point), rng.choice([pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT]))
            if not screen.mode.is_on_last_step:
                window.press(rng.choice(keys))
        for _ in range(12):
            window.wait(3, step=0.75)
            if screen.mode.place > place:
                break
            by_mouse(window, screen.layout.wanted()[0])
        assert screen.mode.place > place
    assert screen.state.outcome == "won"


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.level.name)
def test_every_command_that_is_allowed_leaves_a_way_on(lesson):
    coach, states = Tutorial(lessons().index(lesson), Profile()), [lesson.start()]
    for coach.place, step in enumerate(lesson.steps):
        if type(step) is not Play:
            assert not isinstance(step, Try) or all(coach.allows(state, step.command) for state in states)
            continue
        reached = []
        for state in states:
            options = [c for who in state.explorers() for c in (*legal_moves(state, who), *legal_acts(state, who))]
            allowed = [command for command in (*options, EndTurn()) if coach.allows(state, command)]
            assert step.command in allowed
            for command in allowed:
                reached.append(state.copy())
                perform(reached[-1], command)
        states = reached
    assert {state.outcome for state in states} == {"won"}


def test_the_lines_tell_the_truth_about_the_numbers():
    _, two_lights, _, press = lessons()
    assert Forecast(two_lights.start()).after.explorers() == [0]
    assert press.start().entities.hp[1] - Forecast(press.start()).after.entities.hp[1] == 3
    state = two_lights.start()
    for step in [step for step in two_lights.steps if type(step) is Play][:2]:
        perform(state, step.command)
    assert (state.creature_count(), state.find("spikes"), state.entities.hp[1]) == (1, [], 2)


def test_a_wrong_move_changes_nothing_and_an_equally_good_one_is_taken(window, returns):
    screen = window.screen
    window.click("Next")
    before = digest(screen.state)
    window.click(tile(window, (7, 3)))
    window.press("Space")
    assert digest(screen.state) == before
    window.click(tile(window, (2, 4)))
    assert screen.layout.wanted()[0] == "end turn"


def test_undo_takes_the_lesson_back_too(window, returns):
    window.screen.mode.start_lesson(2)
    window.settle()
    window.press("Enter", "H")
    window.wait(1)
    window.press("Z")
    assert window.screen.layout.wanted()[0] == (5, 1)
    assert follow(window, by_mouse) == ["won", "won"]


@pytest.mark.parametrize("keys", [["K"], ["Esc", "K"], ["Enter", "H", "H", "H", "K"]])
def test_it_can_be_skipped_at_any_moment(window, returns, keys):
    window.press(*keys)
    assert returns == [Home]


@pytest.mark.parametrize("key", ["Enter", "H"])
def test_a_key_skips_the_animation_and_is_no_mistake(window, returns, key):
    window.press("Enter", "H", "H")
    tutorial = window.screen
    place = tutorial.mode.place
    assert tutorial.view.playback
    window.press(key)
    assert (tutorial.view.playback, tutorial.mode.place, tutorial.layout.line) == (None, place, tutorial.mode.step.say)
