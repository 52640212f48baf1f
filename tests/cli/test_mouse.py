import csv
import io
import json
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from game.mouse.courses import Course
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
        (["=mazes", "--turn", "SS45=1"], "unknown turn 'SS45'"),
        (["=mazes", "--sensor-errors", "0.1"], "not for our own mice"),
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


@pytest.mark.skipif(WINDOWS or not shutil.which("cc"), reason="needs a C compiler")
def test_mice_in_c_are_built_compared_and_checked(watershed, tmp_path):
    for name, flags in ("good", []), ("slow", ["-DDAWDLE"]):
        subprocess.run(["cc", *flags, "-o", tmp_path / name, ROOT / "tests" / "mouse" / "mouse.c"], check=True)
    (tmp_path / "my mazes").mkdir()
    for seed in range(3):
        Course.generate(6, 6, seed).save(tmp_path / "my mazes" / f"{seed}.txt")
    (tmp_path / "my mazes" / "walled.txt").write_text(WALLED_IN)
    batch = "mouse", "my mazes", "--sensor-errors", 0.005, "--reset-at", "3,goal", "--runs", 3, "--check", "--json"

    stored = watershed(*batch, "--program", "./good", "--jobs", 1, "-o", "base.csv")
    rows = json.loads(stored.stdout)
    assert stored.returncode == 0 and [row["status"] for row in rows] == ["solved"] * 3 + ["no-path"]
    assert all(row["resets"] == 3 and row["best_run_seconds"] >= row["best_possible_seconds"] for row in rows[:3])
    again = watershed(*batch, "--program", "./good", "--jobs", 2, "--baseline", "base.csv")
    assert (again.returncode, again.stdout) == (0, stored.stdout)

    both = watershed(*batch, "--program", "./good", "--program", "./slow", "--jobs", 1, "--chart", "chart.svg")
    assert (
        both.returncode == 1 and "4 compared: 3 worse" in both.stderr and "<svg" in (tmp_path / "chart.svg").read_text()
    )
    command = next(line for line in both.stderr.splitlines() if "--watch" in line)
    (row,) = json.loads(watershed(*shlex.split(command.replace("--watch", "--json"))[1:]).stdout)
    assert row in json.loads(both.stdout)[1::2]


def test_the_check_fails_a_mouse_that_never_moves(watershed):
    done = watershed("mouse", "--size", "5x5", "--seed", 1, "--program", script("pass"), "--check")
    assert done.returncode == 1 and "1 not solved" in done.stderr and "--size 5x5 --seed 1 --watch" in done.stdout


def test_the_route_and_the_trace_are_written(watershed, tmp_path):
    (tmp_path / "maze.txt").write_text(WORKED_EXAMPLE)
    files = "--route", "route.csv", "--trace", "trace.txt"
    done = watershed(
        "mouse", "maze.txt", "--program", script("ask('wallLeft')"), "--turn", "ss180=0.5", "--json", *files
    )
    (row,), moves = json.loads(done.stdout), list(csv.DictReader((tmp_path / "route.csv").read_text().splitlines()))
    assert row["best_route"] == "FWD2 SS180R FWD1 STOP" and moves[1]["entry_speed"] == "0.5"
    assert sum(float(move["seconds"]) for move in moves) == pytest.approx(row["best_possible_seconds"], abs=1e-3)
    assert "wallLeft -> true" in (tmp_path / "trace.txt").read_text()


@pytest.mark.skipif(WINDOWS, reason="Windows ends a process without telling it")
def test_a_batch_runs_two_mice_at_once_and_ending_it_ends_both(tmp_path):
    for maze in "ab":
        (tmp_path / f"{maze}.txt").write_text(WORKED_EXAMPLE)
    program = script("open(f'.{os.getpid()}.pid', 'w'); time.sleep(99)")
    words = [
        sys.executable,
        ROOT / "main.py",
        "mouse",
        ".",
        "--jobs",
        "2",
        "--idle-limit",
        "99",
        "--program",
        str(program),
    ]
    with subprocess.Popen(words, cwd=tmp_path) as command:
        try:
            eventually(lambda: len(list(tmp_path.glob(".*.pid"))) == 2, 60)
        finally:
            command.terminate()
    assert_gone(*(path.stem[1:] for path in tmp_path.glob(".*.pid")))
