"""What has been met is kept, and no state of its file stops play or costs the file."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from game.session.profile import Profile

FIRST_FORMAT = '{"version": 1, "tutorial_offered": true, "met": ["husk", "rat"]}'


def written(home):
    return json.loads((home / "lore.json").read_text())


def test_a_creature_is_new_once_and_the_tutorial_is_offered_once(home):
    profile = Profile()
    assert profile.should_offer_tutorial()
    assert profile.meet(["rat", "husk", "rat"]) == ["rat", "husk"]
    assert profile.meet(["rat", "boar"]) == ["boar"]
    profile.mark_tutorial_offered()
    assert not profile.should_offer_tutorial()
    assert written(home) == {"version": 1, "tutorial_offered": True, "met": ["rat", "husk", "boar"], "solved": []}


@pytest.mark.parametrize("text", [FIRST_FORMAT, "\ufeff\r\n" + FIRST_FORMAT.replace(", ", ", \r\n") + " \r\n"])
def test_the_first_format_opens(home, text):
    (home / "lore.json").write_bytes(text.encode())
    profile = Profile()
    assert profile.has_met("husk")
    assert not profile.should_offer_tutorial()


def test_two_running_copies_keep_each_others_creatures(home):
    profile = Profile()
    profile.meet(["rat"])
    (home / "lore.json").write_text(FIRST_FORMAT.replace("}", ', "solved": ["02-feud"]}'))
    profile.meet(["boar"])
    profile.mark_solved("06-slick")
    assert written(home)["met"] == ["husk", "rat", "boar"]
    assert (written(home)["tutorial_offered"], written(home)["solved"]) == (True, ["02-feud", "06-slick"])


@pytest.mark.parametrize(
    "damage", [b"", FIRST_FORMAT[:40].encode(), b"\xff\xfe", b"[]", b'{"version": 1, "met": 3}', b'{"a":' * 9999]
)
def test_a_damaged_file_is_set_aside_whole(home, damage):
    (home / "lore.json.damaged").write_text("earlier")
    (home / "lore.json").write_bytes(damage)
    profile = Profile()
    assert profile.meet(["rat"]) == ["rat"]
    assert written(home)["met"] == ["rat"]
    assert (home / "lore.json.damaged").read_text() == "earlier"
    assert (home / "lore.json.damaged-1").read_bytes() == damage
    assert "kept as lore.json.damaged-1" in profile.take_trouble()
    assert not profile.take_trouble()


def test_a_file_that_cannot_be_read_just_now_is_neither_moved_nor_replaced(home, monkeypatch):
    def busy(path, *mode):
        raise PermissionError(13, "In use")

    (home / "lore.json").write_text(FIRST_FORMAT)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", busy)
        profile = Profile()
        profile.meet(["boar"])
    assert "In use" in profile.take_trouble()
    assert [(path.name, path.read_text()) for path in home.glob("lore*")] == [("lore.json", FIRST_FORMAT)]


def test_a_newer_file_is_left_alone(home):
    (home / "lore.json").write_text('{"version": 2, "met": {}}')
    profile = Profile()
    assert (profile.meet(["rat"]), profile.meet(["rat"])) == (["rat"], [])
    assert (home / "lore.json").read_text() == '{"version": 2, "met": {}}'


def test_with_nowhere_to_write_it_is_remembered_while_the_program_runs(home, monkeypatch):
    (home / "file").write_text("")
    monkeypatch.setenv("WATERSHED_HOME", str(home / "file" / "folder"))
    profile = Profile()
    profile.mark_tutorial_offered()
    assert not profile.should_offer_tutorial()
    assert (profile.meet(["rat"]), profile.meet(["rat"])) == (["rat"], [])


def test_the_title_screen_can_ask_without_loading_the_engine():
    check = "import sys, game.session.profile; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
