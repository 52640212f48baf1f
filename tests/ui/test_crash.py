import json

import pytest

import game.rules.commands
from game.files import Document
from game.session.run.replay import first_difference, read_replay
from game.ui.title import TitleScreen
from game.ui.title.crash import CrashScreen, ReportingApp
from tests.session.run.runs import begin, step
from tests.ui import driver


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setattr(driver, "App", ReportingApp)
    monkeypatch.setattr("game.ui.battle.screen.introduce", lambda *_: None)
    window = driver.Driver()
    yield window
    window.close()


def crash_on_end_turn(window, monkeypatch, home):
    def play_round(state):
        state.entities.hp[0] = 0
        raise ZeroDivisionError("half way through a round")

    with monkeypatch.context() as broken:
        broken.setattr(game.rules.commands, "play_round", play_round)
        window.press("Space", "E")  # a deadly turn asks first
    (path,) = (home / "crashes").iterdir()
    assert isinstance(window.screen, CrashScreen)
    assert str(path) in window.screen.where
    return path, json.loads(path.read_bytes())


def test_a_crash_in_a_run_keeps_the_save_and_reports_the_seed_and_the_commands(window, monkeypatch, home, capsys):
    journey = step(begin(seed=77), 3)
    journey.save()
    journey.close()
    window.show(TitleScreen(window.app))
    window.press("C")
    saved = (home / "run.json").read_bytes()
    path, report = crash_on_end_turn(window, monkeypatch, home)
    assert str(path) in capsys.readouterr().err
    assert (home / "run.json").read_bytes() == saved
    assert (report["seed"], len(report["commands"])) == (77, len(journey.battle.commands) + 1)
    assert report["traceback"][-1] == "ZeroDivisionError: half way through a round"
    replay = read_replay(Document.read(path))
    assert (replay.summary.rounds, first_difference(replay)) == (2, None)
    window.press("Esc", "C")
    assert window.screen.state.round == 3


def test_a_crash_in_a_single_battle_reports_its_level(window, monkeypatch, home):
    window.show(TitleScreen(window.app))
    window.press("B")
    level = window.screen.level
    _, report = crash_on_end_turn(window, monkeypatch, home)
    assert (report["seed"], report["level"]["map"], report["commands"]) == (level.seed, level.map, [{"type": "end"}])
