"""Commands on other people's files, and output that must not cost the user anything."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.mazes.test_foreign import BROUGHT

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, links and names in any bytes")


@pytest.fixture(autouse=True)
def samples(tmp_path):
    shutil.copytree(BROUGHT, tmp_path, dirs_exist_ok=True)


def test_stderr_says_once_how_a_file_was_read(watershed):
    result = watershed("solve", "door-on-the-left.txt", "--json")
    assert json.loads(result.stdout)["length"] == 7
    assert result.stderr == (
        "watershed: door-on-the-left.txt: read lines 1-5 as 7x5 tiles, with '#' for wall and space for floor; "
        "the start is A at 0,4; the goal is B at 3,0\n"
    )


def test_an_unclear_file_is_solved_once_the_wall_is_named(watershed, tmp_path):
    (tmp_path / "open.txt").write_text("0 1 0\n0 1 0\n0 0 0\n")
    refused = watershed("solve", "open.txt")
    assert (refused.returncode, '--wall "1"' in refused.stderr) == (2, True)
    assert json.loads(watershed("solve", "open.txt", "--wall", "1", "--to", "2,0", "--json").stdout)["length"] == 6


def test_water_is_crossed_but_not_entered(watershed):
    assert json.loads(watershed("solve", "water.map.scen", "--diagonal", "--json").stdout)[0]["length"] == 2
    ashore = watershed("solve", "water.map", "--from", "0,0", "--to", "1,0", "--json")
    assert json.loads(ashore.stdout)["status"] == "no-path"
    field = json.loads(watershed("field", "water.map", "--from", "3,0", "--json").stdout)
    assert field == {"width": 4, "height": 2, "distances": [[-1, 2, 1, 0], [-1, 3, 2, 1]]}


@linux_only
@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("field picture.png --from 1,1 -o link.png", "picture.png"),
        ("compare digits.csv -a bfs -o ./digits.csv", "digits.csv"),
        ("convert water.map.scen water.map", "water.map"),
        ("convert x-walls.txt x-walls.txt", "x-walls.txt"),
    ],
)
def test_output_never_replaces_the_input(watershed, tmp_path, command, victim):
    (tmp_path / "link.png").symlink_to("picture.png")
    assert watershed(*command.split()).returncode == 2
    assert (tmp_path / victim).read_bytes() == (BROUGHT / victim).read_bytes()


def test_a_maze_is_not_written_as_text_under_another_format_s_name(watershed, tmp_path):
    assert "cannot be written as .docx" in watershed("maze", "-o", "x.docx").stderr
    assert not (tmp_path / "x.docx").exists()


def test_a_chosen_heuristic_is_named(watershed):
    assert "A* (zero)" in watershed("compare", "digits.txt", "-a", "astar", "--heuristic", "zero").stdout


@linux_only
@pytest.mark.parametrize("command", ["maze --seed 1", "--help"])
def test_a_full_disk_is_one_line(command):
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        words = [sys.executable, ROOT / "main.py", *command.split()]
        result = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "watershed: cannot write the output: No space left on device\n")


@linux_only
def test_a_name_that_is_not_utf_8(watershed, tmp_path):
    name = os.fsdecode(b"caf\xe9.txt")
    shutil.copy(BROUGHT / "digits.txt", tmp_path / name)
    assert watershed("compare", name, "-a", "bfs", "-o", "chart.svg").returncode == 0
    assert "caf?.txt" in (tmp_path / "chart.svg").read_text()
