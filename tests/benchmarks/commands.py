"""Whole commands, warm, on a small input and on one with a hundred times the tiles."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import print_table

MAIN = Path(__file__).parents[2] / "main.py"
COMMANDS = (
    "--help",
    "maze --size {size} --seed 1 -o maze.txt",
    "field maze.txt --from 1,1 --json",
    "solve maze.txt --json",
    "compare maze.txt --json",
    "check maze.txt",
    "convert maze.txt maze.png",
    "simulate --maze {size} --bot idle --seed 1 --json",
)


def seconds(command, folder):
    times = []
    for _ in range(4):
        started = time.perf_counter()
        subprocess.run([sys.executable, MAIN, *command.split()], cwd=folder, check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return f"{statistics.median(times[1:]):.2f}"


if __name__ == "__main__":
    sizes = "20x10", "200x100"
    with tempfile.TemporaryDirectory() as folder:
        columns = [[seconds(command.format(size=size), folder) for command in COMMANDS] for size in sizes]
    names = [f"`{command.split()[0]}`" for command in COMMANDS]
    print_table(("Command", *(f"{size} cells, s" for size in sizes)), zip(names, *columns, strict=True))
