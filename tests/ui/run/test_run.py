import errno
import json
import os
import shutil
from datetime import date
from pathlib import Path

import pygame
import pytest

from game.content.campaign import GENTLE
from game.files import Document, InputError
from game.rules.commands import Act, EndTurn, Move
from game.rules.snapshot import digest, round_digest
from game.session.modes.run_floor import RunFloor
from game.session.run.active import ActiveRun, daily
from game.session.run.history import past_runs
from game.session.run.replay import Moment, first_difference, read_replay, retrace
from game.ui.battle.creatures.card import Card
from game.ui.battle.ending import Ending
from game.ui.battle.orders import Orders
from game.ui.run.map import MapScreen
from game.ui.run.recap import RecapScreen
from game.ui.run.setup import SetupScreen, seed_in
from game.ui.run.viewer import Viewer
from game.ui.title import TitleScreen
from tests.session.run.runs import FIXTURES, ONE_TRAPPED, STAIRS, begin, bot_run, enter, replay_of
from tests.ui.run.between import to_next_floor


def fill_in(window, field, text):
    window.click(field)
    window.type(text)
    window.press("Enter")


def click_out(window, command):
    """One command, by mouse, and its animation."""
    screen = window.screen
    if isinstance(command, EndTurn):
        window.click("End Turn")
        if window.find("End the turn"):
            window.click("End the turn")
    else:
        window.click(f"explorer {command.explorer}")
        if isinstance(command, Act):
            window.click(command.ability)
        if isinstance(command, Move) or screen.orders.armed:
            point = command.to if isinstance(command, Move) else command.target
            window.click(window.canvas.units(screen.view.camera.middle(point)))
    while screen.view.playback or screen.view.lingers:
        window.app.frame(5)
    window.settle()


def can_be_clicked(run):
    """A click beside a lever pulls it, so a bot's step onto one has no click."""
    moments = list(retrace(read_replay(Document(Path("run"), replay_of(run)))))
    for before, (_, _, command) in zip(moments, moments[1:], strict=False):  # noqa: RUF007
        orders = Orders()
        if isinstance(command, Move):
            orders.explorer, orders.cursor = command.explorer, command.to
            if orders.command(before.state) != command:
                return False
    return True


def continue_on(window, drawing, candles=3, **keys):
    active = begin()
    active.run.candles = candles
    active.battle = enter(active.run, drawing, **keys)
    active.save()
    active.close()
    window.show(TitleScreen(window.app))
    window.press("C")
    return window.screen


def test_a_quick_run_is_played_from_the_title_to_the_ending(window, title):
    tries = (bot_run(seed, quick=True, difficulty=GENTLE) for seed in range(40))
    plan = next(run for run in tries if run.result == "won" and can_be_clicked(run))
    window.click("play")
    window.click("Quick")
    window.click("Gentle")
    fill_in(window, "Seed", str(plan.terms.seed))
    window.click("Begin")
    for visit in plan.visits:
        to_next_floor(window)
        for played in visit.rounds:
            for command in played.commands:
                click_out(window, command)
        assert isinstance(window.screen, Ending)
        window.press("Enter")
    assert isinstance(window.screen, RecapScreen)
    window.click("Copy")
    assert pygame.scrap.get_text() == str(plan.terms.seed)
    (past,), _ = past_runs()
    replay = read_replay(Document.read(past.path))
    assert (replay.summary.result, replay.floors, first_difference(replay)) == ("won", plan.visits, None)
    window.press("Esc")
    assert (window.screen, title.saved) == (title, None)


def test_a_double_click_makes_one_choice(window, title):
    window.press("R", "Space")
    window.wait(0.5)
    place = window.find("go").rect.center
    window.click(place)
    window.click(place)
    assert isinstance(window.screen, MapScreen)
    window.wait(0.5)
    window.click(place)
    assert window.screen.mode.run.phase == "battle"


def test_a_party_is_chosen_and_named_by_keyboard_alone(window, title):
    def go_to(name):
        while window.screen.controls.focus != name:
            window.press("Tab")
        window.press("Enter")

    window.press("R")
    for name in "shade", "piper", "name 1":
        go_to(name)
    window.type("Мирослава the Bold")
    window.press("Enter")
    go_to("Peril 2")
    window.press("Space")
    run = window.screen.run
    assert [(one.kind, one.name) for one in run.party] == [
        ("shade", "Мирослава th"),
        ("piper", "Piper"),
        ("sapper", "Sapper"),
    ]
    assert run.terms.difficulty == 2


@pytest.mark.parametrize(("text", "seed"), [("42", 42), (" Seed 12,345 ", 12345), ("-7", -7), ("0", 0), (" ", None)])
def test_a_seed_is_read_as_people_paste_it(text, seed):
    assert seed_in(text) == seed


@pytest.mark.parametrize("text", ["banana", "1.5", "9" * 19, "²"])
def test_what_is_no_seed_is_explained(text):
    with pytest.raises(InputError, match="not a seed"):
        seed_in(text)


def test_the_daily_run_can_be_tried_again(window, title):
    window.press("D")
    tries = []
    for _ in range(2):
        window.press("Space")
        tries.append((window.screen.run.terms, window.screen.run.chart))
        window.press("Esc")
        window.click("Abandon the run")
        window.click("Abandon")
        window.press("S")
    assert tries[0] == tries[1]
    assert tries[0][0] == daily(date.fromisoformat(tries[0][0].daily))[0]


def test_a_saved_run_is_not_replaced_without_asking(window, title):
    window.press("R", "Space", "Esc", "Q")
    saved = title.saved
    window.press("R", "Space", "Enter")
    assert isinstance(window.screen, SetupScreen)
    window.press("Esc")
    assert (title.saved, past_runs()[0]) == (saved, [])
    window.press("R", "Space", "Down", "Enter")
    assert [past.summary.result for past in past_runs()[0]] == ["abandoned"]


def test_every_round_is_saved_and_closing_the_window_saves_the_turn_in_hand(window, title, home):
    battle = continue_on(window, ONE_TRAPPED, rounds=9)
    click_out(window, EndTurn())
    assert json.loads((home / "run.json").read_bytes())["game"]["battle"]["now"]["round"] == 2
    click_out(window, Move(0, (2, 0)))
    window.send(pygame.QUIT)
    loaded = ActiveRun.resume().battle
    assert (digest(loaded.state), loaded.can_undo, loaded.can_rewind) == (digest(battle.state), True, True)


def test_a_failed_save_is_shown_and_holds_the_window_open(window, title, monkeypatch):
    def fsync(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    battle = continue_on(window, ONE_TRAPPED, rounds=9)
    with monkeypatch.context() as full_disk:
        full_disk.setattr(os, "fsync", fsync)
        click_out(window, EndTurn())
        assert "No space" in window.app.notice
        window.send(pygame.QUIT)
        window.click("Stay")
    window.click("The run is not saved")
    assert (window.screen, battle.controls.find("The run is not saved")) == (battle, None)


def test_a_fall_is_priced_and_the_floor_can_be_left_after_a_look_at_the_board(window, title):
    continue_on(window, ONE_TRAPPED)
    for command in Move(0, STAIRS), Move(1, STAIRS), EndTurn():
        click_out(window, command)
    assert "costs a Candle, and leaves 2" in window.screen.text
    window.press("Esc", "Space", "Enter")
    assert isinstance(window.screen, MapScreen)
    window.press("I", "Esc")
    assert isinstance(window.screen, MapScreen)


@pytest.mark.parametrize(("candles", "cost"), [(3, "costs a Candle, and you have 3"), (0, "That ends the run")])
def test_end_turn_asks_before_a_fall(window, title, candles, cost):
    battle = continue_on(window, "@....>.. ##...... h@...... ##@.....", candles=candles, rounds=9)
    battle.state.entities.hp[1] = 1
    battle.battle.state = battle.state.copy()
    before = battle.state
    window.press("Tab", *["Right"] * 4)  # pointing at safety saves nobody
    assert not battle.outlook.doomed
    window.press("Space", "Space")
    assert window.screen.text.startswith("Sapper will fall.")
    assert cost in window.screen.text
    window.press("Esc")
    assert (window.screen, battle.state) == (battle, before)
    window.press("Space", "E")
    assert [fall.explorer for fall in battle.battle.falls] == [1]


def test_abandoning_counts_the_falls_on_that_floor(window, title):
    battle = continue_on(window, "@....>.. ##...... h@...... ##@.....", candles=3, rounds=9)
    battle.state.entities.hp[1] = 1
    window.press("Space")
    battle.mode.run.abandon(battle.battle)
    assert battle.mode.run.candles == 2


def test_settings_open_from_a_floor_and_from_between_floors(window, title):
    window.press("R")
    for opening in "Space", "Space", "1":
        window.press(opening)
        playing = window.screen
        window.press("Esc", "S")
        window.click("Fast")
        window.press("Esc")
        assert (window.screen, window.app.settings.animation_speed) == (playing, 2)
    assert isinstance(playing.mode, RunFloor)


def test_the_last_fall_offers_a_rewind_and_then_says_what_killed_you(window, title):
    battle = continue_on(window, "@.... @..>. ##### @hhh#", candles=0, rounds=9)
    for last_chance in "R", "Enter":
        while window.screen is battle:
            warning = battle.prompt()
            click_out(window, EndTurn())
        assert "ends the run" in warning
        window.press(last_chance)
    assert window.screen.summary.fates[-1].startswith("Piper was killed by a Husk")


def test_a_creature_is_introduced_in_a_run(window):
    window.show(TitleScreen(window.app))
    assert isinstance(continue_on(window, "@.... @..>. @...h"), Card)
    window.press("Enter")
    assert isinstance(window.screen.mode, RunFloor)


def test_a_dropped_replay_plays_pauses_steps_and_changes_speed(window, title, tmp_path):
    run = next(run for seed in range(20) if len((run := bot_run(seed, "rusher", quick=True)).visits) > 1)
    (tmp_path / "run.json").write_bytes(replay_of(run))
    window.drop(tmp_path / "run.json")
    viewer = window.screen
    window.wait(3)
    window.press("Space")
    step = viewer.step
    window.wait(2)
    assert viewer.step == step > 0
    window.press(".", ".", ",")
    assert viewer.step == step + 1
    window.press("PageDown")
    assert viewer.moment == Moment(1, viewer.moment.state, None)
    window.press("]", "]", "]", "Space")
    while viewer.is_moving and viewer.transport.playing:
        window.app.frame(1)
    assert (viewer.transport.speed, round_digest(viewer.moment.state)) == (16, run.visits[-1].rounds[-1].digest)
    window.press("S")
    assert isinstance(window.screen, RecapScreen)


def test_a_replay_that_does_not_verify_opens_on_its_summary(window, title, tmp_path):
    recorded = json.loads((FIXTURES / "replay-1.json").read_bytes()) | {"floors": []}
    recorded["summary"]["party"][0]["kind"] = "a class that was cut"
    (tmp_path / "old.json").write_text(json.dumps(recorded))
    window.drop(tmp_path / "old.json")
    assert "the record holds 0" in window.screen.caveat
    window.press("W", "S")
    assert isinstance(window.screen, SetupScreen)


def test_the_history_leads_to_a_recap_and_its_replay(window, title, home):
    (home / "replays").mkdir()
    for number in range(11):
        shutil.copy(FIXTURES / "replay-1.json", home / "replays" / f"{number}.json")
    window.press("Y", "PageDown")
    assert window.screen.controls.find("run 3") and not window.screen.controls.find("run 4")
    window.press("Enter", "W")
    assert isinstance(window.screen, Viewer)
