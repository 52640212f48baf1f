import csv
import io
import json
import signal
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.mouse.mazes import WALLED_IN, WORKED_EXAMPLE
from tests.mouse.programs import assert_gone, eventually, script

WINDOWS = sys.platform == "win32"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "=mazes"
    (folder / "more").mkdir(parents=True)
    (folder / "[red]a.txt").write_text(WORKED_EXAMPLE)
    (folder / "bad.num").write_text("0 0 1 1 1 1\n1 0 1 1 1 0\n")
    (folder / "more" / "walled.maze").write_text(WALLED_IN)
    (folder / "LICENSE.txt").write_text("Not a maze")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    return folder.name


def test_a_folder_gives_a_row_for_each_maze(watershed, folder, tmp_path):
    done = watershed("mouse", folder, "--json", "-o", "rows.csv")
    solved, bad, walled = json.loads(done.stdout)
    assert done.returncode == 0
    assert (solved["status"], solved["shortest"], solved["first_goal"]) == ("solved", 4, 4)
    assert (walled["status"], walled["shortest"]) == ("no-path", None)
    assert bad["status"] == "failed" and bad["reason"].startswith("line 1, column 7: the east wall of 0,0")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "rows.csv").read_text())))
    assert [row["status"] for row in rows] == ["solved", "failed", "no-path"]
    assert rows[0]["maze"].startswith("'=mazes")


def test_the_table_keeps_names_as_text(watershed, folder):
    out = watershed("mouse", folder, "--mouse", "plain").stdout
    assert "[red]a.txt" in out and "3 mazes: 1 solved, 1 failed, 1 no-path." in out


def test_a_crashing_program_shows_its_stderr_and_does_not_stop_the_batch(watershed, folder):
    program = script("say('oh dear'); ask('moveForward 2'); assert ask('wallRight') == 'false'; 1 / 0")
    done = watershed("mouse", folder, "--json", "--program", program)
    assert [row["reason"] for row in json.loads(done.stdout)][::2] == ["it exited with code 1"] * 2
    assert done.returncode == 1 and "walled.maze: oh dear" in done.stderr and "ZeroDivisionError" in done.stderr


def test_a_generated_maze_can_be_saved_and_the_printed_example_solves_it(watershed, tmp_path):
    (made,) = json.loads(watershed("mouse", "--size", "7x6", "--seed", 1, "--save", "new.num", "--json").stdout)
    (tmp_path / "mine.py").write_text(watershed("mouse", "--example").stdout)
    (row,) = json.loads(watershed("mouse", "new.num", "--program", f'"{sys.executable}" mine.py', "--json").stdout)
    assert (row["status"], row["shortest"]) == ("solved", made["shortest"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: cannot read it"),
        (["=mazes/bad.num"], "bad.num, line 1, column 7"),
        (["=mazes", "--mouse", "smrt"], "did you mean 'smart'?"),
        (["=mazes", "--mouse", "plain", "--program", "x"], "not both"),
        (["=mazes", "--top-speed", "0"], "top speed must be"),
        (["--json"], "name a maze file"),
    ],
)
def test_bad_input_exits_with_2(watershed, folder, arguments, message):
    done = watershed("mouse", *arguments)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


@pytest.mark.parametrize("number", [signal.SIGTERM] if WINDOWS else [signal.SIGINT, signal.SIGTERM])
def test_ending_the_command_ends_the_mouse(tmp_path, number):
    pid_file = tmp_path / "pid"
    program = script(f"open({str(pid_file)!r}, 'w').write(str(os.getpid())); time.sleep(99)")
    words = [sys.executable, ROOT / "main.py", "mouse", "--size", "5x5", "--program", str(program)]
    # A test run in the background ignores SIGINT, and its children would too.
    heed = None if WINDOWS else lambda: signal.signal(number, signal.SIG_DFL)
    with subprocess.Popen(words, preexec_fn=heed) as command:
        eventually(lambda: command.poll() or (pid_file.exists() and pid_file.read_text()), 120)
        command.send_signal(number)
    assert command.returncode == (1 if WINDOWS else 128 + number)
    assert_gone(pid_file.read_text())
