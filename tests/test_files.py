import os
import stat
import sys
from pathlib import Path

import pytest

from game import files
from game.files import InputError, as_csv, blaming, write_file


@pytest.fixture
def old(tmp_path):
    (tmp_path / "a.toml").write_bytes(b"old")
    return tmp_path / "a.toml"


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
def test_a_private_file_stays_private(old):
    old.chmod(0o600)
    write_file(old, b"new")
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o600)


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # or root could write to it
    with pytest.raises(InputError, match="read-only"):
        write_file(old, b"new")
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize("name", ["con.toml", "AUX.tar.gz", "com1 .txt", "level:2.toml", "why?.png"])
def test_on_windows_a_name_that_would_lose_the_data_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(files, "_WINDOWS", True)
    with pytest.raises(InputError, match="Windows allows no file"):
        write_file(tmp_path / name, b"new")
    write_file(tmp_path / "second.con.toml", b"new")
    assert [path.name for path in tmp_path.iterdir()] == ["second.con.toml"]


@pytest.mark.parametrize(("refusals", "left"), [(2, b"new"), (99, b"old")])
def test_on_windows_a_file_that_is_open_elsewhere_is_waited_for_briefly(old, monkeypatch, refusals, left):
    tries, replace = iter(range(refusals)), Path.replace

    def busy(draft, target):
        if next(tries, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(files, "_WINDOWS", True)
    monkeypatch.setattr(Path, "replace", busy)
    if left == b"new":
        write_file(old, b"new")
    else:
        with pytest.raises(InputError, match="Access is denied"):
            write_file(old, b"new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [left]


def test_the_innermost_file_takes_the_blame():
    with (
        pytest.raises(InputError, match=r"^a\.map, line 2: too wide$"),
        blaming(Path("a.scen")),
        blaming(Path("a.map"), 2),
    ):
        raise InputError("too wide")


def test_csv_keeps_text_from_running_and_numbers_as_numbers():
    assert as_csv([["=1+1", " -x", -1, None, "é"]]) == "'=1+1,' -x,-1,,é\r\n".encode()
