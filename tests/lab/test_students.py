import json

import numpy as np
import pytest

from game.compiling import switch
from game.lab import students
from game.lab.comparison import compare, sweep
from game.lab.puzzle import Puzzle
from game.lab.runs import solve, trace_search
from game.lab.samples import spread
from game.lab.solvers import SOLVERS, add_student
from game.lab.trace_cursor import TraceCursor
from game.mazes import generate
from game.nav import Board
from game.nav.searches.request import Options
from tests.oracles import drawn

BREADTH_FIRST = """
from collections import deque

def solve(maze, start, goal):
    came, queue = {start: None}, deque([start])
    while queue:
        here = queue.popleft()
        beside = maze.neighbours(here)
        if here == goal:
            route = [here]
            while came[route[-1]]:
                route.append(came[route[-1]])
            return route[::-1]
        for there in beside:
            if there not in came:
                came[there] = here
                queue.append(there)
"""
BEND = Puzzle(drawn(".#./..."), (0, 0), (2, 0))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """Saves over one student's file, as a student does, so that one process serves most of these tests."""
    ours, file = dict(SOLVERS), tmp_path_factory.mktemp("class") / "mine.py"
    file.touch()
    name = add_student(file)

    def write(source, encoding="utf-8"):
        SOLVERS[name].student.seconds = 0.5 if "while True" in source else 60
        whole = source if "def " in source else f"def solve(maze, start, goal):\n    {source}\n"
        file.write_bytes(whole.encode(encoding))
        return name

    yield write
    students.dismiss()
    SOLVERS.clear()
    SOLVERS.update(ours)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_breadth_first_by_a_student_is_measured_and_shown_like_ours(written, encoding):
    name, puzzle = written(BREADTH_FIRST.replace("\n", "\r\n"), encoding), Puzzle.across(generate(12, 9, 1))
    theirs, ours = solve(puzzle, name), solve(puzzle, "bfs")
    assert (theirs.status, theirs.length) == ("found", ours.length)
    assert theirs.expanded == pytest.approx(ours.expanded, abs=3)
    assert theirs.peak_bytes == pytest.approx(ours.peak_bytes, rel=0.1)
    replay = TraceCursor(trace_search(puzzle, name, Options()), puzzle.board.width, puzzle.board.height)
    replay.seek(replay.steps)
    assert (replay.steps, replay.current[0]) == (theirs.expanded, puzzle.goal)
    assert not replay.grid(replay.marks)[~puzzle.board.passable].any()


def test_a_queue_of_whole_routes_takes_more_memory_than_a_table_of_parents(written):
    puzzle = Puzzle.across(Board(np.ones((20, 20))))
    parents = solve(puzzle, written(BREADTH_FIRST)).peak_bytes
    copying = """
def solve(maze, start, goal):
    seen, routes = {start}, [[start]]
    for route in routes:
        if route[-1] == goal:
            return route
        for there in set(maze.neighbours(route[-1])) - seen:
            seen.add(there)
            routes.append([*route, there])
"""
    assert solve(puzzle, written(copying)).peak_bytes > 10 * parents


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("return [start, (1, 0), goal]", "invalid", "step 1 walks into the wall at 1,0"),
        ("return [start, goal]", "invalid", "from 0,0 to 2,0, which is not beside it"),
        ("return [start, (1, 1), goal]", "invalid", "not beside it"),
        ("return [start, (0, -1), (1, -1), (2, -1), goal]", "invalid", "leaves the maze, at 0,-1"),
        ("return [start, (10**30, 0)]", "invalid", "leaves the maze"),
        ("return [goal, (2, 1), (1, 1), (0, 1), start]", "invalid", "is it backwards?"),
        ("return [start, (0, 1)]", "invalid", "ends at 0,1"),
        ("return 4", "invalid", "not int"),
        ("return [start, (0.5, 1)]", "invalid", "a pair of whole numbers"),
        ("return {}[start]", "error", "mine.py, line 2: KeyError: (0, 0)"),
        ("maze.neighbours((9, 9))", "error", "line 2: ValueError: 9,9 is outside"),
        ("return (", "error", "line 2: SyntaxError"),
        ("return solve(maze, start, goal)", "error", "line 2: RecursionError"),
        ("raise SystemExit", "error", "line 2: it called exit()"),
        ("def search(): pass", "error", "no function solve"),
        ("import os; os._exit(0)", "error", "it ended Python"),
        ("while True: maze.neighbours(start)", "timeout", "line 2: it was still running after 0.5 s"),
    ],
)
def test_a_fault_is_named_and_the_next_run_works(written, body, status, words):
    run = solve(BEND, written(body))
    assert (run.status, run.path, run.length, run.optimum) == (status, None, None, 4)
    assert words in str(run.fault)
    assert solve(BEND, written(BREADTH_FIRST)).length == 4


def test_a_file_beside_it_is_imported_afresh_and_blamed_for_its_own_errors(written):
    name = written("import tools; print('\\x1b[2Jhello'); return tools.route()")
    tools = SOLVERS[name].student.file.with_name("tools.py")
    tools.write_text("def route():\n    return 1 / 0\n")
    run = solve(BEND, name)
    assert (run.fault.file, run.fault.line, run.printed) == (tools, 2, "hello\n") and "mine.py" in run.fault.cause
    tools.write_text("def route():\n    return None\n")
    assert solve(BEND, name).status == "gave-up"


def test_runaway_memory_is_stopped(written, monkeypatch):
    monkeypatch.setattr(students, "MOST_BYTES", 10**8)
    run = solve(BEND, written("import time; hoard = b'x' * 10**8; time.sleep(20)"))
    assert run.status == "error" and "memory" in run.fault.cause


def test_costs_no_route_and_giving_up(written):
    muddy = Puzzle(Board(np.ones((1, 3)), costs=[[1, 5, 2]]), (0, 0), (2, 0))
    run = solve(muddy, written("print(maze.cost((1, 0))); return [start, (1, 0), goal]"))
    assert (run.length, run.steps, run.printed) == (7, 2, "5\n")
    assert solve(BEND, written("return None")).status == "gave-up"
    assert solve(Puzzle(drawn(".#."), (0, 0), (2, 0)), written(BREADTH_FIRST)).status == "no-path"


def test_beside_a_student_ours_are_never_compiled_and_an_invalid_route_wins_nothing(written, monkeypatch):
    monkeypatch.setattr(switch, "is_on", switch.has_compiler)
    ours, theirs = compare(sweep([(4, 4)], 1, 1, "prim", 0), ["bfs", written("return [start, goal]")], Options())
    assert (ours.compiled, theirs.compiled) == (False, False)
    assert spread([ours], "expanded") and not spread([theirs], "expanded")


def test_one_endless_loop_is_enough_for_a_sweep(written):
    samples = compare(sweep([(3, 3)], 3, 1, "prim", 0), [written("while True: pass"), "bfs"], Options())
    assert [sample.status for sample in samples] == ["timeout", "skipped", "skipped", "found", "found", "found"]


def test_the_command_keeps_prints_out_of_its_json_and_tells_namesakes_apart(watershed, tmp_path):
    (tmp_path / "bend.txt").write_text(".#.\n...\n")
    for folder, source in ("ann", BREADTH_FIRST + "print('hello')"), ("bo", "import os\nos.write(1, b'x')\n1 / 0"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bfs.py").write_text(source)
    result = watershed("solve", "bend.txt", "--solver", "ann/bfs.py", "--solver", "bo/bfs.py", "--json")
    rows = [(row["algorithm"], row["status"]) for row in json.loads(result.stdout)]
    assert rows == [("bfs.py", "found"), ("bo/bfs.py", "error")]
    assert result.returncode == 1
    assert "bfs.py: hello" in result.stderr and "line 3: ZeroDivisionError" in result.stderr
    for student, status in ("ann", 0), ("bo", 1):
        result = watershed("compare", "bend.txt", "-a", "bfs", "--solver", f"{student}/bfs.py", "-o", f"{student}.csv")
        assert (result.returncode, (tmp_path / f"{student}.csv").exists()) == (status, True)


def test_a_backwards_route_is_kept_to_be_drawn_and_ends_on_the_tile_at_fault(written):
    fault = solve(BEND, written("return [goal, (2, 1), (1, 1), (1, 9), start]")).fault
    assert fault.route.tolist() == [[1, 1], [2, 1], [2, 0]]
