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
    (folder / "rows.csv").write_text("1,1,1\n1,0,1\n1,1,1\n")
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
        (["=mazes/rows.csv", "-o", "=mazes/rows.csv"], "which this command reads"),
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


@pytest.mark.skipif(WINDOWS, reason="Windows ends a process without telling it")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_batch_that_is_stopped_keeps_its_finished_rows(tmp_path, name):
    number = getattr(signal, name)
    for maze in "abcd":
        (tmp_path / f"{maze}.txt").write_text(WORKED_EXAMPLE)
    program = script(
        f"open('.runs', 'a').write('x'); os.path.getsize('.runs') == 3 and os.kill(os.getppid(), {number:d})"
    )
    words = [sys.executable, ROOT / "main.py", "mouse", ".", "--json", "-o", "rows.csv", "--program", str(program)]
    words += ["--jobs", "1"]  # so that the mouse's parent is the command
    done = subprocess.run(
        words, cwd=tmp_path, capture_output=True, text=True, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    )
    assert [row["maze"] for row in json.loads(done.stdout)] == ["a.txt", "b.txt"]
    assert [row["maze"] for row in csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())] == [
        "a.txt",
        "b.txt",
    ]
    assert (done.returncode, done.stderr) == (128 + number, "watershed: stopped after 2 of 4 mazes\n")


def test_a_half_size_maze_is_timed_as_one_and_a_capped_turn_is_named(watershed, corpus):
    done = watershed("mouse", corpus / "mazefiles" / "halfsize" / "japan2008hef.txt", "--json")
    (row,) = json.loads(done.stdout)
    assert (round(row["fastest_run_seconds"], 2), row["cell_size"], row["turn_45"]) == (5.5, 0.09, 0.8485)
    assert "timed as half-size" in done.stderr and "45° turns are taken at 0.849 m/s, not 1" in done.stderr


def test_a_maze_of_digits_runs_with_the_wall_that_is_named(watershed, tmp_path):
    (tmp_path / "maze.csv").write_text("0,0,0,0,0\n0,1,1,1,0\n0,0,0,0,0\n")
    (row,) = json.loads(watershed("mouse", "maze.csv", "--wall", "0", "--json").stdout)
    assert row["status"] == "solved"
    assert watershed("mouse", "maze.csv", "--wall", "1").returncode == 2
