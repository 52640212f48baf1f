"""The archive in dist/, unpacked elsewhere and run with no Python on the path. Only `.ci/bundle` runs this."""

import json
import os
import shutil
import subprocess
import sys
from ast import literal_eval
from importlib.metadata import version

import pytest

from bundle.pack import NAME
from tests.test_install import PLAY, ROOT
from tests.ui.test_real_window import NEWCOMER, VETERAN, display, take_tour  # noqa: F401 - display is a fixture

SOLVER = """
import heapq, statistics, dataclasses, fractions, queue
import numpy
from beside import route_to

def solve(maze, start, goal):
    came, waiting = {start: None}, [start]
    for point in waiting:
        for other in maze.neighbours(point):
            if other not in came:
                came[other] = point
                waiting.append(other)
    return route_to(goal, came)
"""
BESIDE = "def route_to(end, came):\n    return [*route_to(came[end], came), end] if end else []\n"
EVERY_MODULE = """
import importlib, pkgutil, game
for module in pkgutil.walk_packages(game.__path__, "game."):
    print(importlib.import_module(module.name).__name__)
"""


@pytest.fixture(scope="module")
def archive():
    (found,) = (ROOT / "dist").glob(f"{NAME}.*")
    return found


@pytest.fixture(scope="module")
def program(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked") / "Мои игры é"
    shutil.unpack_archive(archive, folder)
    return folder / NAME / ("watershed.exe" if sys.platform == "win32" else "watershed")


@pytest.fixture
def run(program, tmp_path):
    def run(*arguments, status=0, **more):
        env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "LD_LIBRARY"))}
        env |= {"PATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache"), **more}
        command = [program, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path, env=env, timeout=300)
        assert done.returncode == status and "Warning" not in done.stderr, done.stderr
        return done.stderr if status else done.stdout

    run("maze", "--size", "9x6", "--seed", 1, "-o", "maze.txt")
    return run


def test_it_is_small_and_has_the_licences(archive, program):
    assert archive.stat().st_size < 120e6
    assert "the Watershed authors" in (program.parent / "LICENSE.txt").read_text()
    for name in "Python.txt", "pygame-ce-*/*LGPL*", "numpy-*/*", "llvmlite-*/*", "fontpkg-cinzel-*/*":
        assert list((program.parent / "licences").glob(name)), name


def test_it_holds_every_module_the_fonts_and_its_version(run, tmp_path):
    (tmp_path / "modules.py").write_text(EVERY_MODULE)
    sources = (path.relative_to(ROOT).with_suffix("").parts for path in (ROOT / "game").rglob("*.py"))
    expected = {".".join(parts).removesuffix(".__init__") for parts in sources} - {"game"}
    assert set(run("python", "modules.py").split()) == expected
    (tmp_path / "parts.py").write_text(
        "from game.resources import font_file\nfrom game.session.crash import _release\n"
        "names = [('Cinzel', 400), *((name, w) for name in ('Fira Sans', 'IBM Plex Mono') for w in (400, 600, 700))]\n"
        "print(_release(), all(font_file(*name).is_file() for name in names))"
    )
    assert run("python", "parts.py").split() == [version("watershed-game"), "True"]


def test_a_round_is_played(run, tmp_path):
    (tmp_path / "play.py").write_text(PLAY)
    assert run("python", "play.py", "play", "--maze", "6x4").endswith("round 2\n")


@pytest.mark.parametrize(("tour", "status"), [(NEWCOMER, 0), (VETERAN, 1)], ids=["newcomer", "veteran"])
def test_every_screen_opens(program, display, tour, status):  # noqa: F811
    take_tour(display, [program, "python", ROOT / "tests" / "ui" / "watched.py"], tour, status)


def test_files_are_checked_converted_and_replayed(run):
    assert "simulate" in run("--help")
    run("convert", "maze.txt", "maze.toml")
    run("check", "maze.toml")
    assert json.loads(run("field", "maze.toml", "--from", "1,1", "--json"))["width"] == 19
    replay = ROOT / "tests" / "released" / "files" / "replay-won.json"
    assert json.loads(run("replay", replay, "--verify", "--json"))["verified"]
    assert "missing.txt" in run("solve", "missing.txt", status=2)


def test_workers_play_what_a_checkout_plays(run, watershed):
    batch = "simulate", "--floors", 2, "--bot", "novice", "--seed", 1, "--jobs", 2, "--json"
    ours, checkouts = json.loads(run(*batch)), json.loads(watershed(*batch).stdout)
    assert [ours[key] for key in ("win_rate", "live_rounds")] == [checkouts[key] for key in ("win_rate", "live_rounds")]


def test_large_work_is_compiled_and_cached(run, tmp_path):
    assert not json.loads(run("solve", "maze.txt", "--json"))["compiled"]
    run("maze", "--size", "700x700", "--seed", 1, "-o", "large.txt")
    cold, warm = (json.loads(run("solve", "large.txt", "-a", "bfs", "--json")) for _ in range(2))
    assert cold["compiled"] and warm["compiled"] and cold["length"] == warm["length"] == cold["optimum"]
    assert list(tmp_path.glob("cache/kernels/*"))


@pytest.mark.parametrize(("kind", "mark"), [("pdf", b"FiraSans"), ("svg", b"FiraSans"), ("png", b"\x89PNG")])
def test_a_chart_is_drawn(run, tmp_path, kind, mark):
    run("compare", "maze.txt", "-a", "bfs", "-a", "astar", "-o", f"chart.{kind}")
    assert mark in (tmp_path / f"chart.{kind}").read_bytes()


def test_a_search_is_animated(run, tmp_path):
    run("solve", "maze.txt", "-o", "search.gif")
    assert (tmp_path / "search.gif").read_bytes().startswith(b"GIF89a")


def test_a_students_solver_runs(run, tmp_path):
    (tmp_path / "mine.py").write_text(SOLVER)
    (tmp_path / "beside.py").write_text(BESIDE)
    row = json.loads(run("solve", "maze.txt", "--solver", "mine.py", "--json"))
    assert row["length"] == row["optimum"], row


def test_a_mouse_in_python_needs_no_python(run, tmp_path):
    (tmp_path / "mouse.py").write_text(run("mouse", "--example"))
    run("mouse", "--size", "6x6", "--seed", 1, "--save", "one.txt")
    shutil.copy(tmp_path / "one.txt", tmp_path / "two.txt")
    run("mouse", "one.txt", "two.txt", "--jobs", 2, "--program", "python3 -u mouse.py", "--check")


def test_the_example_mouse_starts(run, tmp_path):
    (tmp_path / "name.py").write_text("from game.mouse.program import Program\nprint(ascii(str(Program.example())))")
    run("mouse", "--size", "6x6", "--seed", 1, "--program", literal_eval(run("python", "name.py")), "--check")


def test_a_failing_mouse_shows_its_own_line(run, tmp_path):
    (tmp_path / "bad.py").write_text("\nmissing")
    said = run("python", "bad.py", status=1).splitlines()
    assert 'File "bad.py", line 2' in said[1] and said[-1].startswith("NameError")


@pytest.mark.parametrize("libraries", [{}, {"LD_LIBRARY_PATH": "theirs"}], ids=["unset", "set"])
def test_a_mouse_inherits_nothing_of_the_bundle(run, program, tmp_path, libraries):
    (tmp_path / "look.py").write_text("import json, os\njson.dump(dict(os.environ), open('seen.json', 'w'))")
    mouse = f'"{sys.executable}" look.py'
    run("mouse", "--size", "6x6", "--seed", 1, "--program", mouse, **libraries)
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert seen.get("LD_LIBRARY_PATH") == libraries.get("LD_LIBRARY_PATH")
    assert {name for name, value in seen.items() if NAME in value or name.startswith("_PYI")} == set()
