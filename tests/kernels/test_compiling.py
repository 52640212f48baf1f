"""When a process compiles, and what the cache may cost it. Each test has a process and a cache of its own."""

import os
import py_compile
import shutil
import subprocess
import sys
import time
import tomllib
from importlib.util import find_spec

import numpy as np
import pytest
from packaging.requirements import Requirement

from game.kernels import cache, kernel
from game.kernels.forms import kernel_behind
from tests.conftest import ROOT

PRELUDE = """
import sys, threading
import numpy as np
from game.compiling import switch
from game.kernels import kernel
from game.kernels.forms import kernel_behind

@kernel(cost=1)
def total(items):
    result = 0
    for item in items:
        result += item
    return result

small, large = np.full(100, 255, np.uint8), np.full(500_000, 255, np.uint8)
ours = kernel_behind(total)
"""
LARGE_CALL = "assert total(large) == 255 * 500_000; print(sum(ours.compiled.stats.cache_hits.values()))"

needs_numba = pytest.mark.skipif(not find_spec("numba"), reason="no numba here")


@pytest.fixture
def program(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))

    def run(script, before=""):
        done = subprocess.run(
            [sys.executable, "-c", before + PRELUDE + script], cwd=ROOT, capture_output=True, text=True, timeout=200
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


def test_small_work_never_loads_numba(program):
    script = """
from game.content.generation.floors import generate_floor
from game.content.level import start_battle
from game.lab.puzzle import Puzzle
from game.lab.runs import solve
from game.mazes import generate
from game.mazes.contest_generation import generate_contest
from game.mouse.setup import Setup
from game.rules.forecast import Forecast
Forecast(start_battle(generate_floor(1)))
Setup("smart").trial(generate_contest(8, 8, 1)).run()
print(solve(Puzzle.across(generate(20, 10, 1))).compiled, total(small), "numba" in sys.modules)
"""
    assert program(script) == "False 25500 False"


@needs_numba
def test_a_large_call_never_runs_plain_and_the_next_process_finds_it_cached(program):
    assert [program("ours.plain = None; " + LARGE_CALL) for _ in range(2)] == ["0", "1"]


@needs_numba
def test_a_command_puts_up_with_more_while_nothing_is_cached(program, tmp_path):
    script = "from game.compiling import COMMAND\nswitch.patience = COMMAND\nprint(switch.pays(1), switch.pays(2))"
    assert program(script) == "False True"
    (tmp_path / "cache" / "kernels").mkdir(parents=True)
    assert program(script) == "True True"


@needs_numba
def test_a_hot_loop_gets_compiled(program):
    assert program("for _ in range(200_000): total(small)\nprint(len(ours.compiled.signatures))") == "1"


@pytest.mark.parametrize("how", ["sys.modules['numba'] = None", "os.environ['NUMBA_DISABLE_JIT'] = '1'"])
def test_everything_runs_plain_with_no_compiler(program, how):
    assert program("print(total(large), switch.is_on)", before=f"import os, sys; {how}") == "127500000 False"


@needs_numba
def test_a_damaged_cache_is_mended(program, tmp_path):
    program(LARGE_CALL)
    (path,) = (tmp_path / "cache").rglob("*.kernel")
    path.write_bytes(b"")
    assert [program(LARGE_CALL) for _ in range(2)] == ["0", "1"]


@needs_numba
def test_a_cache_that_cannot_be_written_costs_only_time(program, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert program(LARGE_CALL) == "0"


@needs_numba
def test_the_game_compiles_and_caches_with_no_source_files(program, tmp_path):
    shutil.copytree(ROOT / "game", tmp_path / "game", ignore=shutil.ignore_patterns("__pycache__"))
    for source in list(tmp_path.rglob("*.py")):
        if {"kernels", "nav"} & {source.parent.name, source.parent.parent.name} or source.parent.name == "game":
            py_compile.compile(source, source.with_suffix(".pyc"))
        source.unlink()
    script = """
from game.nav import Board, distance_field, field
assert field.__file__.endswith(".pyc")
print(distance_field(Board(np.ones((500, 500))), [(0, 0)]).max(), len(kernel_behind(field.flood).compiled.signatures))
"""
    assert program(script, before=f"import sys; sys.path.insert(0, {str(tmp_path)!r})") == "998 1"
    assert len(list(tmp_path.rglob("*.kernel"))) == 1


def test_no_kind_of_damage_is_read_as_code(program, tmp_path):
    cache.write("key", b"the code")
    assert cache.read("key") == b"the code"
    (path,) = (tmp_path / "cache").rglob("*.kernel")
    sound = path.read_bytes()
    for damaged in b"", sound[:-1], sound[:20], sound[:-1] + b"!", bytes(len(sound)):
        path.write_bytes(damaged)
        assert cache.read("key") is None


def test_old_code_is_pruned_and_nothing_else(program, tmp_path):
    old = ["kernels/old.kernel", "0123456789ab/nav_1/field.flood-13.py311.nbi", "game.ui.warmup-1.stamp"]
    kept = ["kernels/recent.kernel", "theirs_1/f.nbi", "abcdefabcdef/theirs/notes.txt"]
    for name in old + kept:
        path = tmp_path / "cache" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (0, time.time() - (20 if "recent" in name else 40) * 24 * 3600))
    cache.write("key", b"code")
    assert [name for name in [*old, "0123456789ab", *kept] if (tmp_path / "cache" / name).exists()] == kept


def test_the_cache_key_follows_the_constants_and_kernels_that_are_compiled_in():
    def digest(step, table):
        names = {"__name__": "sample", "kernel": kernel, "STEP": step, "TABLE": np.array(table)}
        exec("@kernel\ndef inner(): return STEP + TABLE[0]\n@kernel\ndef outer(): return inner()", names)
        return kernel_behind(names["outer"]).digest

    assert len({digest(1, [1]), digest(1, [1]), digest(2, [1]), digest(1, [2])}) == 3


@needs_numba
def test_the_window_thread_never_compiles(program):
    script = """
compilers, frames, compile_for = set(), [], ours.compile_for
ours.compile_for = lambda arguments: compilers.add(threading.current_thread()) or compile_for(arguments)
with switch.window(lambda: frames.append(1)):
    assert total(large[:50_000]) == 255 * 50_000 and not frames  # plain, while it is compiled
    assert total(large) == 255 * 500_000 and frames  # too long for that, so frames are drawn
    assert total(large.astype(np.int16)) == 255 * 500_000  # and the same for other types
print(len(ours.compiled.signatures), threading.main_thread() in compilers)
"""
    assert program(script) == "2 False"


def test_light_work_in_a_window_never_adds_up(program):
    script = """
import time
with switch.window(print):
    for _ in range(200):
        switch.charge(0.004)
        time.sleep(0.01)
        total(small)
    print(switch.is_on)
    switch.charge(1)
    print(switch.pays(0) == switch.has_compiler)
"""
    assert program(script).split() == ["False", "True"]


@needs_numba
def test_a_comparison_is_never_timed_in_both_forms(program):
    script = """
from game.lab import comparison
from game.nav.searches.request import Options
comparison.Sample.of = lambda run, size, repeat: (size[0], run.compiled)
print(*comparison.compare(comparison.sweep([(3, 3), (150, 150)], 1, 0, "binary-tree", 0), ["dfs"], Options()))
"""
    assert program(script) == "(3, True) (150, True)"


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("darwin", "x86_64", False),
        ("linux", "armv7l", False),
        ("win32", "x86", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_wheels(system, machine, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (numba,) = (each for each in map(Requirement, project["dependencies"]) if each.name == "numba")
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": "3.12"}
    assert numba.marker.evaluate(computer) == wanted
