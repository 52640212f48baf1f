"""A builder's own mouse in the window: saved, built, traced, reset and held at a breakpoint."""

import shutil
from dataclasses import replace

import pytest

from game.mouse.setup import Setup
from game.mouse.trial import Limits
from game.session.mouse.saved import SavedMice, SavedMouse
from game.ui.kit import theme
from game.ui.mouse import open_mouse
from game.ui.mouse.card import state_of
from tests.mouse.programs import eventually, script
from tests.ui.test_mouse import SMALL, colour_at, finish

BUMPER = script("""
for step in range(3):
    say("before", step); print("setText 0 0", step); ask("wallLeft"); ask("turnLeft")
    if step == 0: ask("moveForward")
""")


def until(window, condition):
    eventually(lambda: window.app.frame(0.02) or condition())
    window.settle()


def lines(window, page):
    window.click(f"{page} page")
    return [" ".join(line.split()) for line in window.screen.desks[0].pages[page].listing.on_show]


def fill(window, field, text):
    window.click(field)
    window.type(text)
    window.press("Enter")


def test_the_log_the_trace_and_the_crashes_rewind(window):
    lane = window.show(open_mouse(window.app, SMALL, Setup(BUMPER))).lanes[0]
    finish(window)
    assert lines(window, "Log") == ["before 0", "before 1", "before 2"]
    assert colour_at(window, 0, 1) == theme.WHITE  # the heart of the crash
    window.press("Home")
    assert lines(window, "Log") == ["before 0"] and colour_at(window, 0, 1) != theme.WHITE
    assert sorted(lines(window, "Trace")) == ["# before 0", "0,0 N wallLeft -> true"]
    window.press("K")
    assert lane.step == 2 and "0,0 W moveForward -> crash" in lines(window, "Trace")
    window.click("Drawing commands")
    assert "0,0 W setText 0 0 1" in lines(window, "Trace")
    fill(window, "Find 0", "TURN")
    assert lines(window, "Trace") == ["0,0 N turnLeft -> ack"]
    window.click(window.find("Find 0").rect.move(0, 32).center)
    assert lane.step == 1


def test_a_long_log_scrolls_and_is_saved_whole(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    window.show(open_mouse(window.app, SMALL, Setup(script("for number in range(5000): say(number)"))))
    finish(window)
    assert lines(window, "Log")[-1] == "4999"
    window.press("Ctrl+Home", "Ctrl+Down")
    assert lines(window, "Log")[0] == "3"
    window.press("Ctrl+S", "Enter")
    assert (tmp_path / "small-log.log").read_text().split() == list(map(str, range(5000)))


def test_a_pause_is_reported_and_never_fatal(window, tmp_path, monkeypatch):
    monkeypatch.setattr("game.mouse.program_trial._QUIET_SECONDS", 0.3)
    program = script("ask('wallLeft')\nwhile not os.path.exists('go'): time.sleep(0.01)\nask('moveForward')")
    setup = Setup(replace(program, directory=tmp_path), limits=Limits(idle_seconds=0.1, total_seconds=0.1))
    lane = window.show(open_mouse(window.app, SMALL, setup)).lanes[0]
    until(window, lambda: state_of(lane, None)[0] == "Silent")
    (tmp_path / "go").touch()
    finish(window)
    assert lane.frame.driven == 2


def test_reset_by_button_and_by_script(window):
    program = script("ask('moveForward')\nwhile ask('wasReset') == 'false': pass\nask('ackReset')")
    screen = window.show(open_mouse(window.app, SMALL, Setup(program)))
    until(window, lambda: screen.lanes[0].frame.driven)
    window.press("X")
    until(window, lambda: screen.lanes[0].is_over)
    assert screen.lanes[0].frame[:2] == (1, 1)
    window.press("T")
    fill(window, "Press Reset at", "1")
    window.click("Apply")
    finish(window)
    assert screen.lanes[0].frame.resets == 1


def test_a_missing_program_says_why_and_a_missing_folder_changes_nothing(window, tmp_path):
    SavedMice().add(SavedMouse("Moved", str(tmp_path / "gone"), run="./mouse"))
    screen = window.show(open_mouse(window.app, SMALL))
    window.press("P", "Up", "Enter")
    assert "no such folder" in window.app.notice and screen.lanes[0].name == "Smart"
    window.click("Add your own")
    fill(window, "Run command", "no-such-mouse")
    window.click("Run")
    finish(window)
    assert "cannot start no-such-mouse" in screen.lanes[0].trial.reason


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs a C compiler")
def test_a_dropped_folder_is_built_mended_and_run(window, tmp_path):
    (folder := tmp_path / "hex").mkdir()
    source = '#include <stdio.h>\nint main(void) { puts("moveForward"); fflush(stdout); return getchar() != WANTED; }\n'
    (folder / "main.c").write_text(source)
    screen = window.show(open_mouse(window.app, SMALL))
    window.press("P")
    window.drop(folder)
    window.click("Build and run")
    until(window, lambda: screen.desks[0].build.verdict)
    assert any("main.c:2" in line and "WANTED" in line for line in lines(window, "Build"))
    (folder / "main.c").write_text(source.replace("WANTED", "'a'"))
    window.press("B")
    until(window, lambda: screen.lanes[0].frame.driven)
    assert (screen.lanes[0].name, screen.viewing.page) == ("hex", "Log") and SavedMice().find("hex").run == "./mouse"
