"""The figures of docs/micromouse.md: `python -m tests.benchmarks.mouse CORPUS`."""

import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from game.mazes.contest_generation import generate_contest
from game.mouse.courses import Course, maze_files
from game.mouse.motion import CLASSIC_CELL, HALF_SIZE_CELL, Motion
from game.mouse.program import Program
from game.mouse.setup import Setup
from game.mouse.speed_run import plan
from game.mouse.wall_map import WallMap
from tests.benchmarks.harness import print_table, race


def seconds_for(mazes, motion, *, shortest):
    return [plan(WallMap.whole(m), m.start_cell, m.goal_cells, motion, shortest=shortest).seconds for m in mazes]


def saving(before, after):
    gains = [1 - new / old for old, new in zip(before, after, strict=True)]
    return f"{fmean(gains):.1%} (up to {max(gains):.0%})"


def exploring(name, mazes):
    motion = Motion(cell_size=HALF_SIZE_CELL if name == "halfsize" else CLASSIC_CELL)
    mazes = [maze for maze in mazes if WallMap.whole(maze).distance(maze.start_cell, maze.goal_cells)]
    plain, smart = ([Setup(mouse, motion).trial(maze).run() for maze in mazes] for mouse in ("plain", "smart"))
    plain_mean, smart_mean = (fmean(row.proven for row in rows) for rows in (plain, smart))
    fastest = seconds_for(mazes, motion, shortest=False)
    return (
        f"{len(mazes)} {name}",
        f"{plain_mean:.1f}",
        f"{smart_mean:.1f}",
        f"{1 - smart_mean / plain_mean:.1%}",
        saving([row.shortest_run_seconds for row in smart], [row.fastest_run_seconds for row in smart]),
        saving(seconds_for(mazes, motion, shortest=True), fastest),
        saving(seconds_for(mazes, replace(motion, diagonals=False), shortest=False), fastest),
    )


def command(*arguments):
    words = [sys.executable, str(Path(__file__).parents[2] / "main.py"), "mouse", "--json", *map(str, arguments)]
    return lambda: subprocess.run(words, check=True, capture_output=True)


def round_trips(count=50_000):
    script = f"for _ in range({count}): print('wallLeft', flush=True); input()"
    trial = Setup(Program((sys.executable, "-c", script))).trial(generate_contest(seed=1))
    began = time.perf_counter()
    trial.run()
    return count / (time.perf_counter() - began)


def main(corpus):
    folder = corpus / "mazefiles"
    groups = {
        name: [Course.open(path).maze for path in maze_files([folder / name])] for name in ("classic", "halfsize")
    }
    groups["generated 16x16"] = [generate_contest(seed=seed) for seed in range(200)]
    header = "Mazes", "plain", "smart", "Less driving", "Fastest, as explored", "Fastest, all known", "Diagonals"
    print_table(header, [exploring(*group) for group in groups.items()])
    commands = {
        f"{len(maze_files([folder]))} text mazes, smart": command(folder),
        "the same, plain": command(folder, "--mouse", "plain"),
        "one 128x128": command("--size", "128x128", "--seed", 1),
    }
    print_table(("Command", "Seconds"), [(name, f"{s:.2f}") for name, s in race(commands, rounds=3).items()])
    print(f"{round_trips():,.0f} commands and replies a second")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
