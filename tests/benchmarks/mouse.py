"""The figures of docs/micromouse.md: `python -m tests.benchmarks.mouse CORPUS`. It needs a C compiler."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

from game.mouse.courses import Course, maze_files
from game.mouse.program import Program
from game.mouse.setup import Setup
from tests.benchmarks.harness import child_seconds, print_table

ROOT = Path(__file__).parents[2]


def trials(mouse, courses, **options):
    return [Setup(mouse).trial(course.maze, half_size=course.half_size, **options) for course in courses]


def exploring(name, courses):
    for mouse in "plain", "smart", "racer":
        rows = [row for trial in trials(mouse, courses) if (row := trial.run()).best_possible_seconds]
        losses = [row.best_run_seconds / row.best_possible_seconds - 1 for row in rows]
        yield (
            f"{len(rows)} {name}",
            mouse,
            f"{fmean(row.proven_fastest if mouse == 'racer' else row.proven for row in rows):.1f}",
            f"{fmean(row.search_seconds for row in rows):.1f}",
            f"{fmean(losses):.1%} (up to {max(losses):.0%})",
            str(sum(loss <= 0.01 for loss in losses)),
        )


def command(*arguments):
    """Seconds on the clock, since the point is to use more than one core, and seconds of CPU."""
    words = [sys.executable, str(ROOT / "main.py"), "mouse", "--json", *map(str, arguments)]
    real, cpu = time.perf_counter(), child_seconds()
    subprocess.run(words, check=True, capture_output=True)
    return f"{time.perf_counter() - real:.1f}", f"{child_seconds() - cpu:.1f}"


def answering(program, courses):
    """Commands a second over whole trials, with starting the mouse and timing its runs."""
    traced = trials(program, courses, traced=True)
    for trial in traced:
        trial.run()
    count = sum(entry.repeats for trial in traced for entry in trial.trace.entries)
    real, ours = time.perf_counter(), time.process_time()
    for trial in trials(program, courses):
        trial.run()
    real, ours = time.perf_counter() - real, time.process_time() - ours
    return f"{count:,} commands: {count / real:,.0f} a second, and {count / ours:,.0f} a second of our CPU time"


def main(corpus):
    folder = corpus / "mazefiles"
    groups = {name: [Course.open(path) for path in maze_files([folder / name])] for name in ("classic", "halfsize")}
    header = "Mazes", "Mouse", "Cells to its proof", "Search, s", "Best run over best possible", "Within 1%"
    print_table(header, [row for group in groups.items() for row in exploring(*group)])
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch) / "mouse"
        subprocess.run(["cc", "-O2", "-o", built, ROOT / "tests" / "mouse" / "mouse.c"], check=True)
        print(answering(Program((str(built),)), groups["classic"][:50]))
        commands = {
            "classic, smart": command(folder / "classic"),
            "classic, a mouse in C, one job": command(folder / "classic", "--program", built, "--jobs", 1),
            "the same, two jobs": command(folder / "classic", "--program", built, "--jobs", 2),
        }
        print_table(("Command", "Seconds", "CPU"), [(name, *seconds) for name, seconds in commands.items()])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
