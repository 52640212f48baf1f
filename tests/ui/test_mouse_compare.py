import sys

import pytest

from game.mouse.courses import Course
from game.mouse.program import Program
from game.mouse.rows import read_rows
from game.mouse.setup import Setup
from game.session.mouse.bench import Bench, Plan
from game.session.mouse.saved import SavedMice, SavedMouse
from game.ui.mouse import open_mouse
from tests.mouse.programs import assert_gone, eventually, script
from tests.ui.test_mouse import SMALL
from tests.ui.test_mouse_programs import fill


@pytest.fixture
def mazes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "mazes").mkdir()
    for seed in 1, 2:
        Course.generate(5, 5, seed).save(folder / f"{seed}.txt")
    return folder


def compared(window):
    window.press("Space")
    window.screen.bench.poll(None)
    window.settle()
    return window.screen.bench.comparison


def test_a_mouse_that_gets_worse_than_its_baseline_is_one_click_from_being_watched(window, mazes, tmp_path):
    saved = SavedMice()
    mine = saved.add(SavedMouse("Mine", run=str(Program.example())))
    screen = window.show(open_mouse(window.app, SMALL, Setup(Program.example())))
    window.press("C")
    fill(window, "Mazes", str(mazes))
    assert compared(window).names == ("smart", "Mine")
    window.press("Ctrl+S", "Enter")
    assert [row.status for row in read_rows(tmp_path / "baseline.json")] == ["solved"] * 2

    saved.change(mine, lambda old: SavedMouse("Mine", run=str(script("pass")), mazes=old.mazes, baseline=old.baseline))
    assert [pair.worse for pair in compared(window).worse] == [["solved → gave-up"]] * 2
    window.click(f"Watch {mazes / '2.txt'}")
    assert (window.screen, screen.course.name, screen.lanes[0].name) == (screen, str(mazes / "2.txt"), "Mine")
    window.press("C")
    assert len(window.screen.bench.comparison.worse) == 2
    assert (SavedMice().find("Mine").mazes, SavedMice().find("Mine").baseline) == (
        str(mazes),
        str(tmp_path / "baseline.json"),
    )


def test_stopping_ends_a_mouse_that_hangs(mazes, tmp_path):
    hanging = script("open('pid', 'w').write(str(os.getpid())); time.sleep(99)")
    bench = Bench(Plan(hanging, "smart", [mazes / "1.txt"]), Setup())
    eventually(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
    bench.stop()
    assert bench.trouble == "Stopped after 0 of 1 mazes."
    assert_gone((tmp_path / "pid").read_text())


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_a_failed_build_runs_nothing_and_says_why(mazes):
    bench = Bench(Plan(SavedMouse("Broken", build="echo no good; exit 3", run="./old"), "smart", [mazes]), Setup())
    bench.poll(None)
    assert not bench.rows and bench.trouble == "Broken: The build failed, with exit code 3.\nno good"


def test_a_build_stops_the_copy_that_is_being_watched(window, mazes, tmp_path):
    waits = script("open('pid', 'w').write(str(os.getpid())); time.sleep(99)")
    SavedMice().add(SavedMouse("Mine", build="exit 1", run=str(waits)))
    window.show(open_mouse(window.app, SMALL, Setup(waits)))
    eventually(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
    window.press("C")
    compared(window)
    assert_gone((tmp_path / "pid").read_text())
