import signal
import subprocess
import sys
import time

import pytest

from game.files import InputError
from game.mazes.contest_generation import generate_contest
from game.mouse.faults import Faults
from game.mouse.log import LOG_LINES
from game.mouse.program import EXAMPLE, Program
from game.mouse.program_trial import ProgramTrial
from game.mouse.recording import Recording
from game.mouse.setup import Setup
from game.mouse.trial import Limits
from tests.mouse.mazes import WALLED_IN, WORKED_EXAMPLE, drawn, true_length
from tests.mouse.programs import assert_gone, eventually, script

MAZE = drawn(WORKED_EXAMPLE)
TO_THE_GOAL = "for c in 'moveForward 2', 'turnRight', 'moveForward', 'turnRight', 'moveForward': ask(c)\n"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or #! lines")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs 32-bit exit codes")


def run(body, maze=MAZE, **limits):
    trial = ProgramTrial(maze, script(body) if isinstance(body, str) else body, limits=Limits(**limits))
    return trial.run(), trial.log.lines()


def test_the_worked_example():
    conversation = [
        ("wallLeft", "true"),
        ("wallFront 4", "false"),
        ("wallFront 5", "true"),
        ("moveForward 3", "crash"),
        ("getStat total-distance", "6"),
        ("getStat score", "2000"),
        ("turnRight", "ack"),
        ("moveForward", "ack"),
        ("turnRight", "ack"),
        ("moveForward", "ack"),
        ("getStat best-run-distance", "10"),
        ("getStat best-run-effective-distance", "8"),
        ("getStat score", "11"),
    ]
    commands, expected = map(list, zip(*conversation, strict=True))
    result, log = run(f"for command in {commands}: say(ask(command))")
    assert log == expected
    assert (result.status, result.score, result.first_goal, result.shortest) == ("solved", 11, 4, None)


def test_commands_may_come_ahead_in_pieces_and_with_crlf_but_an_unfinished_one_never_runs():
    result, log = run(r"""
for piece in b'maze', b'Width\r\nsetText 0 0 hi\r\nwall\rLeft\r\n':
    os.write(1, piece); time.sleep(0.02)
say(input(), input())
os.write(1, b'moveForward')""")
    assert (log, result.reason) == (["3 true"], "it exited without reaching the goal")


def test_the_example_mouse_solves_a_maze_and_knows_when_it_cannot():
    maze = generate_contest(8, 8, seed=1)
    result, log = run(Program.example(), maze)
    assert (result.status, result.shortest) == ("solved", true_length(maze))
    assert log[-1] == f"Reached the goal again; score {result.score:g}"
    assert run(Program.example(), drawn(WALLED_IN))[0].status == "no-path"


def test_a_mistyped_command_is_shown_and_the_idle_limit_ends_the_wait():
    result, log = run("say(os.getpid()); ask('WallFront')", idle_seconds=1)
    assert result.status == "failed"
    assert "no move for 1 s" in result.reason and "'WallFront' (did you mean 'wallFront'?)" in result.reason
    assert any("WallFront" in line for line in log)
    assert_gone(*filter(str.isdigit, log))


@pytest.mark.parametrize(
    ("body", "limits", "status", "reason"),
    [
        ("raise SystemExit(3)", {}, "failed", "exited with code 3"),
        pytest.param("os.kill(os.getpid(), 9)", {}, "failed", "it crashed: Killed", marks=posix_only),
        pytest.param("os._exit(-0x3FFFFFFB)", {}, "failed", "it crashed: exception 0xC0000005", marks=windows_only),
        ("print('wallLeft'); time.sleep(99)", {"idle_seconds": 1}, "failed", "does it flush"),
        ("os.write(1, b'wallLeft'); input()", {"idle_seconds": 1}, "failed", "'wallLeft' has no end of line"),
        ("os.close(1); time.sleep(99)", {"idle_seconds": 1}, "failed", "no move for 1 s"),
        ("while True: print('wallLeft')", {"idle_seconds": 2}, "failed", "does not read the replies"),
        ("while True: print('x' * 999, end='')", {}, "failed", "no end of line"),
        ("while True: print('setColor 0 0 r')", {}, "failed", "commands without moving"),
        ("while True: ask('turnLeft')", {"idle_commands": 500}, "failed", "the last was 'turnLeft'"),
        ("while True: ask('moveForward'); ask('ackReset')", {}, "gave-up", "limit of 1,000 steps"),
        ("while True: ask('moveForward'); ask('ackReset'); time.sleep(.1)", {"total_seconds": 1}, "gave-up", "of 1 s"),
        (TO_THE_GOAL + "while True: ask('wallLeft'); ask('wasReset')", {}, "solved", "parked in the goal"),
        (TO_THE_GOAL + "time.sleep(99)", {"idle_seconds": 1}, "solved", "no move for 1 s"),
        (TO_THE_GOAL + "while True: ask('wasReset')", {}, "solved", "waiting for the Reset button"),
        (TO_THE_GOAL + "while True: ask('moveForward'); ask('turnLeft')", {"max_steps": 9}, "solved", "of 9 steps"),
    ],
)
def test_a_bad_mouse_ends_with_a_reason_and_leaves_no_process(body, limits, status, reason):
    result, log = run(f"say(os.getpid())\n{body}", **limits)
    assert result.status == status and reason in result.reason
    assert_gone(log[0])


@pytest.mark.parametrize("ending", ["pass", "time.sleep(99)"])
def test_its_children_end_with_it(ending):
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])"
    _, log = run(f"say({child}.pid); {ending}", idle_seconds=1.5)
    assert_gone(log[0])


def test_a_flood_on_stderr_is_cut_to_its_newest_lines_and_cannot_steer_the_terminal():
    result, log = run("for n in range(20000): say(n, 'x' * 50)\nsay('\\x1b[2J' + 'y' * 99999)\n" + TO_THE_GOAL)
    assert (result.status, len(log)) == ("solved", LOG_LINES + 1)
    assert "19,801 earlier lines" in log[0] and log[-1].startswith("?[2Jy") and len(log[-1]) < 600


def test_a_missing_program_gives_the_command_and_the_systems_error():
    result, _ = run(Program.parse("no-such-mouse --fast"))
    assert result.status == "failed" and result.reason.startswith("cannot start no-such-mouse --fast: ")


def test_a_quoted_path_with_a_space_runs_and_no_shell_sees_the_command(tmp_path):
    folder = tmp_path / "my mice"
    folder.mkdir()
    (folder / "a b.py").write_text("import sys; print(sys.argv[1:], file=sys.stderr)")
    _, log = run(Program.parse(f'"{sys.executable}" "a b.py" $HOME > #x', folder))
    assert log == ["['$HOME', '>', '#x']"]


@posix_only
def test_a_bare_path_with_a_space_runs(tmp_path):
    path = tmp_path / "my mouse"
    path.write_text(f"#!/bin/sh\nexec '{sys.executable}' '{EXAMPLE}'\n")
    path.chmod(0o755)
    assert run(Program.parse(str(path)))[0].status == "solved"


@pytest.mark.parametrize(("command", "cause"), [(" ", "is empty"), ('python "x', "no closing quotation")])
def test_a_command_that_cannot_be_split_is_refused(command, cause):
    with pytest.raises(InputError, match=cause):
        Program.parse(command)


def test_a_program_gets_the_goal_of_mms_unless_asked():
    marked = drawn(WORKED_EXAMPLE.replace("|           |", "| G         |"))
    results = [ProgramTrial(marked, script("ask('moveForward 2')"), marked_goal=flag).run() for flag in (False, True)]
    assert [result.status for result in results] == ["gave-up", "solved"]
    assert "--marked-goal" in results[0].reason


def test_a_watched_program_waits_for_the_viewer_and_for_the_reset_button():
    body = "say(os.getpid())\n" + TO_THE_GOAL + "while ask('wasReset') == 'false': pass\nask('ackReset'); input()"
    trial = ProgramTrial(MAZE, script(body), limits=Limits(idle_seconds=1), watched=True)
    recording = Recording(trial)
    try:
        eventually(lambda: len(recording.frames) == 3)
        time.sleep(1.2)
        assert (len(recording.frames), trial.status) == (3, None)
        recording.allow(99)
        eventually(lambda: recording.frames[-1].first_goal)
        trial.protocol.reset_requested = True
        eventually(lambda: recording.frames[-1][:2] == (1, 1))
    finally:
        recording.close()
    assert_gone(trial.log.lines()[0])


def test_the_score_of_a_mouse_that_never_stops_depends_on_no_limit_but_its_runs():
    shuttle = f"while True:\n {TO_THE_GOAL} ask('ackReset')"
    rows = [run(shuttle, **limits)[0] for limits in ({}, {"max_steps": 10**5}, {"runs": 2})]
    # A run costs 9, and each reset 15.
    assert [(row.score, len(row.runs), row.resets) for row in rows] == [(19.5, 5, 4), (19.5, 5, 4), (12.3, 2, 1)]
    wanderer = TO_THE_GOAL + "while True: ask('turnLeft'); ask('turnLeft'); ask('moveForward')"
    assert [run(wanderer, max_steps=steps)[0].score for steps in (20, 200)] == [9.9, 9.9]
    assert run(TO_THE_GOAL + "while True: ask('turnLeft')", idle_commands=50)[0].score == 9.9


def test_a_mouse_that_never_arrived_has_no_times_though_it_saw_the_way():
    row, _ = run("for c in 'moveForward 2', 'turnRight', 'moveForward', 'wallRight', 'moveForward 2': ask(c)")
    assert (row.status, row.fastest_run_seconds, row.best_run_seconds, row.crashes) == ("gave-up", None, None, 1)
    assert row.best_possible_seconds and [run.outcome for run in row.runs] == ["unfinished"]


def test_a_program_that_asks_in_time_gets_the_marked_start_and_goal():
    marked = drawn(WORKED_EXAMPLE.replace("|           |", "| G       S |"))
    row, log = run("say(ask('startCell'), ask('goalCells')); ask('turnLeft'); ask('moveForward 2')", marked)
    assert (log, row.status, row.reason, row.best_route) == (["2 2 0 2"], "solved", "", "IP90L FWD2 STOP")
    assert run("ask('moveForward'); say(ask('startCell'), ask('goalCells'))", marked)[1] == ["0 0 1 1"]


def test_sensor_errors_follow_the_seed_and_stay_out_of_the_map():
    def readings(seed):
        program = script("say(''.join(ask('wallFront')[0] for _ in range(400)))")
        trial = ProgramTrial(MAZE, program, faults=Faults(0.1, seed), traced=True)
        trial.run()
        said = trial.log.lines()[0]
        assert sum(entry.repeats for entry in trial.trace.entries if entry.note == "sensor error") == said.count("t")
        assert trial.known.readings == [((0, 1), 2, False)]
        return said

    first = readings(1)
    assert first == readings(1) != readings(2) and 20 < first.count("t") < 60


def test_a_scripted_reset_only_raises_the_flag():
    body = "for c in 'moveForward', 'moveForward', 'moveForward', 'ackReset': say(ask(c), ask('wasReset'))"
    trial = ProgramTrial(MAZE, script(body), faults=Faults(resets=(2,)))
    assert trial.run().resets == 1 and trial.log.lines() == ["ack false", "ack true", "crash true", "ack false"]


@posix_only
def test_a_watched_program_may_pause_and_its_trace_and_log_follow_the_steps():
    body = "say('a'); ask('wallLeft'); time.sleep(0.4); ask('moveForward 3'); say('b'); ask('turnLeft'); say('c')"
    trial = ProgramTrial(MAZE, script(body), limits=Limits(idle_seconds=0.1, total_seconds=0.1), watched=True)
    recording = Recording(trial)
    recording.allow(99)
    eventually(lambda: recording.finished)
    assert [(line.step, line.text) for line in trial.log.entries] == [(0, "a"), (2, "b"), (3, "c")]
    assert [trial.trace.count_at(step) for step in range(4)] == [1, 2, 2, 3]
    assert [frame.crashes for frame in recording.frames] == [0, 0, 1, 1] and trial.robot.crashes == [(1, 5, 0)]
    assert [" ".join(line.split()) for line in trial.trace.text(trial.log.entries).splitlines()][:4] == [
        "# a",
        "0,0 N wallLeft -> true",
        "0,0 N moveForward 3 -> crash",
        "# b",
    ]


def test_watching_changes_no_result():
    maze = generate_contest(8, 8, seed=1)
    watched, plain = (ProgramTrial(maze, Program.example(), watched=flag).run() for flag in (True, False))
    assert watched == plain and plain.proven > plain.first_goal


def test_ctrl_c_as_a_mouse_starts_still_ends_it(monkeypatch):
    start, started = subprocess.Popen, []

    def start_and_interrupt(*arguments, **options):
        started.append(start(*arguments, **options))
        signal.raise_signal(signal.SIGINT)
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", start_and_interrupt)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a run in the background ignores it
    try:
        with pytest.raises(KeyboardInterrupt):
            Setup(script("time.sleep(99)")).trial(drawn(WORKED_EXAMPLE)).run()
    finally:
        signal.signal(signal.SIGINT, usual)
    assert started[0].poll() is not None
