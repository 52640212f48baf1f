"""Every command that needs no window, as a whole process: cold, warm, and warm on ten times the size."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.mazes.contest_generation import generate_contest
from game.mazes.formats.contest import write_maze
from game.mouse.program import EXAMPLE
from tests.benchmarks.harness import child_seconds, print_table, spell_times
from tests.lab.test_students import BREADTH_FIRST
from tests.session.run.runs import bot_run, replay_of

MAIN = Path(__file__).parents[2] / "main.py"
# Ten times each side of a maze is a hundred times its tiles. A mouse's maze has ten times the cells.
USUAL = {"size": "20x10", "cells": "16x16", "floors": 4, "runs": 1, "horde": 1000, "mazes": 8}
LARGE = {"size": "200x100", "cells": "50x50", "floors": 40, "runs": 10, "horde": 10_000, "mazes": 80}
COMMANDS = {
    "--help": "--help",
    "maze": "maze --size {size} --seed 1",
    "maze -o LEVEL": "maze --size {size} --seed 1 -o level.toml",
    "maze -o PDF": "maze --size 15x18 --count {mazes} --per-page 4 --seed 1 -o mazes.pdf",
    "field": "field {size}.txt --from 1,1 --json",
    "field -o PNG": "field {size}.txt --from 1,1 -o field.png",
    "solve": "solve {size}.txt --json",
    "solve -o PNG": "solve {size}.txt -o search.png",
    "solve -o GIF": "solve {size}.txt -a bfs -a astar -o race.gif",
    "solve --solver": "solve {size}.txt --solver student.py --json",
    "compare": "compare {size}.txt --seed 1 --json",
    "compare, the default sweep": "compare --seed 1 --json",
    "compare -o PNG": "compare {size}.txt -a bfs -a astar -o chart.png",
    "check": "check {size}.txt",
    "check, a picture": "check {size}.png --wall black",
    "convert": "convert {size}.txt maze.png",
    "mouse": "mouse --size {cells} --seed 1 --json",
    "mouse --mouse racer": "mouse --size {cells} --seed 1 --mouse racer --json",
    "mouse --program": "mouse --size {cells} --seed 1 --program '{python} mouse.py' --json",
    "mouse FOLDER": "mouse {mazes} --json",
    "cast": "cast",
    "simulate --maze": "simulate --maze {size} --bot idle --seed 1 --json",
    "simulate --creatures": "simulate --creatures {horde} --bot idle --rounds 10 --seed 1 --json",
    "simulate --floors": "simulate --floors {floors} --bot novice --seed 1 --json",
    "simulate --runs": "simulate --runs {runs} --bot novice --seed 1 --json",
    "replay --verify": "replay run.json --verify",
}


def seconds(command, folder, cache):
    """Elapsed, and of the processor."""
    words, env = [sys.executable, MAIN, *shlex.split(command)], os.environ | {"NUMBA_CACHE_DIR": cache}
    started, used = time.perf_counter(), child_seconds()
    subprocess.run(words, cwd=folder, env=env, check=True, capture_output=True)
    return time.perf_counter() - started, child_seconds() - used


def row(name, folder):
    """Each command starts with an empty cache of its own."""
    usual, large = (COMMANDS[name].format(**sizes, python=Path(sys.executable).as_posix()) for sizes in (USUAL, LARGE))
    with tempfile.TemporaryDirectory() as cache:
        cold, warm = (seconds(usual, folder, cache) for _ in range(2))
        scaled = [spell_times(seconds(large, folder, cache)) if large != usual else "-" for _ in range(2)]
    return f"`{name}`", spell_times(cold), spell_times(warm), *scaled


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "run.json").write_bytes(replay_of(bot_run(0, "novice")))
        Path(folder, "student.py").write_text(BREADTH_FIRST)
        Path(folder, "mouse.py").write_bytes(EXAMPLE.read_bytes())
        for sizes in USUAL, LARGE:
            for ending in "txt", "png":
                seconds("maze --size {size} --seed 1 -o {size}.".format(**sizes) + ending, folder, folder)
            (mazes := Path(folder, str(sizes["mazes"]))).mkdir()
            for seed in range(sizes["mazes"]):
                (mazes / f"{seed}.txt").write_bytes(write_maze(generate_contest(16, 16, seed), "contest"))
        names = [name for name in COMMANDS if name.startswith(tuple(sys.argv[1:]) or "")]
        print_table(
            ("Command", "Cold, s (CPU)", "Warm, s", "Ten times the size: cold", "Warm"),
            (row(name, folder) for name in names),
        )
