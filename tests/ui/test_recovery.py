"""The editor's work outlives any end of the program, and is offered back."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.ui.common.dialogs import Menu
from game.ui.editor import open_editor
from game.ui.editor.screen import EditorScreen
from tests.mouse.programs import eventually

ROOM = 'version = 1\nname = "Mine"\nparty = ["warden"]\nmap = """\n#######\n#@...h#\n#######\n"""\n'
PAINTED = "#@.#.h#"
EDIT = """
import sys
from pathlib import Path
from game.ui.editor import open_editor
from tests.ui.driver import Driver
window = Driver()
editor = window.show(open_editor(window.app, Path(sys.argv[1])))
window.click(window.canvas.units(editor.view.camera.middle((3, 1))))
window.app.run()
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.toml").write_text(ROOM)
    return path


def drafts(home):
    return list(home.glob("drafts/*.json"))


def paint(window, path):
    editor = window.show(open_editor(window.app, path))
    window.click(window.canvas.units(editor.view.camera.middle((3, 1))))
    return editor


def leave_behind(window, path):
    editor = paint(window, path)
    editor.draft.release()
    window.app.screens.remove(editor)


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
def test_a_killed_editors_work_is_offered_back_and_saves_to_its_file(window, home, file, name):
    with subprocess.Popen([sys.executable, "-c", EDIT, file], cwd=Path(__file__).parents[2]) as process:
        try:
            eventually(lambda: drafts(home))
            assert isinstance(window.show(open_editor(window.app)), EditorScreen)  # it is not ours while that one runs
            process.send_signal(getattr(signal, name))
            process.wait(20)
        finally:
            process.kill()
    assert "Mine (mine.toml)" in window.show(open_editor(window.app)).text
    window.press("Enter")
    assert file.read_text() == ROOM
    window.press("Ctrl+S")
    assert PAINTED in file.read_text()
    assert not drafts(home)


def test_a_stroke_that_is_still_under_way_is_kept(window, home, file):
    editor = window.show(open_editor(window.app, file))
    window.send(pygame.MOUSEBUTTONDOWN, pos=editor.view.camera.middle((3, 1)), button=pygame.BUTTON_LEFT)
    editor.draft.release()
    assert PAINTED in drafts(home)[0].read_text()


def test_it_is_offered_until_it_is_discarded(window, home, file):
    leave_behind(window, file)
    for answer in "Not now", "Discard it":
        window.show(open_editor(window.app))
        window.click(answer)
        assert isinstance(window.screen, EditorScreen)
        window.app.quit()
    assert not list((home / "drafts").iterdir())


def test_recovered_work_does_not_silently_replace_a_file_that_has_changed(window, file):
    leave_behind(window, file)
    file.write_text(newer := ROOM.replace("Mine", "Newer"))
    window.show(open_editor(window.app))
    window.press("Enter")
    assert PAINTED in window.screen.bench.level.map
    window.press("Ctrl+S")
    assert (type(window.screen), file.read_text()) == (Menu, newer)


@pytest.mark.parametrize("keys", [["Z"], ["Ctrl+S"], ["Esc", "D"]])
def test_work_that_is_undone_saved_or_discarded_leaves_no_draft(window, home, file, keys):
    paint(window, file)
    eventually(lambda: drafts(home))
    window.press(*keys)
    assert not drafts(home)


def test_a_damaged_draft_is_set_aside(window, home):
    (home / "drafts").mkdir()
    (home / "drafts" / "a.json").write_text('{"version": 1, "level"')
    assert isinstance(window.show(open_editor(window.app)), EditorScreen)
    assert "a.json.damaged" in window.app.notice


def test_the_user_is_told_when_no_draft_can_be_kept(window, home, file):
    (home / "drafts").touch()
    paint(window, file)
    eventually(lambda: "No recovery copy" in window.app.notice)
