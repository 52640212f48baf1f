"""Mice over many mazes, on every core."""

import hashlib
import os
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from multiprocessing import parent_process
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.background import Check, in_parallel
from game.compiling import COMMAND, switch
from game.files import InputError, printable
from game.mouse.courses import Course
from game.mouse.process import exit_cleanly_on_signals
from game.mouse.program import Program
from game.mouse.program_trial import ProgramTrial
from game.mouse.rows import Result
from game.mouse.setup import Setup
from game.mouse.trial import Trial

_WORTH_COMPILING = 20  # mazes
_WORTH_SHARING = 3  # seconds of work left, since each process must load the compiled kernels again


class Report(NamedTuple):
    result: Result
    log: list[str]  # the end of a program's stderr


def run_batch(
    setups: Sequence[Setup],
    courses: Sequence[Path | Course],
    wall: str | None = None,
    jobs: int | None = None,
    check: Check | None = None,
) -> Generator[Report, None, None]:
    """Maze by maze and mouse by mouse, whatever `jobs` is. A bad file is a `failed` row. Closing it ends the mice."""
    work, done = partial(_run_maze, setups, wall), 0
    if not jobs and not check and not any(isinstance(setup.mouse, Program) for setup in setups):
        # Our own mice are quick. The first few are run here, which shows the pace, and compiles only once.
        if len(courses) >= _WORTH_COMPILING:
            switch.turn_on()
        paces: list[float] = []
        while done < len(courses) and (done < 3 or min(paces[-3:]) * (len(courses) - done) < _WORTH_SHARING):
            began = time.monotonic()
            reports = work(courses[done])
            paces.append(time.monotonic() - began)
            done += 1
            yield from reports
    processes = jobs or os.cpu_count() or 1
    with closing(in_parallel(work, courses[done:], processes, check)) as mazes:
        for reports in mazes:
            yield from reports


def report_on(trial: Trial, setup: Setup, name: str) -> Report:
    """Run it."""
    result = trial.run(name)
    maze = trial.maze  # afterwards, since a program may ask for the marked goal
    content = repr((maze.width, maze.start_cell, maze.goal_cells)).encode() + maze.walls.tobytes()
    maze_id = "m" + hashlib.blake2b(content, digest_size=6).hexdigest()  # with a letter, or a spreadsheet reads 12e3
    result = replace(result, mouse=printable(setup.title), maze_id=maze_id, conditions=" ".join(setup.conditions()))
    return Report(result, trial.log.lines() if isinstance(trial, ProgramTrial) else [])


def _run_maze(setups: Sequence[Setup], wall: str | None, source: Path | Course) -> list[Report]:
    if parent_process():
        switch.patience = COMMAND
        exit_cleanly_on_signals()
    try:
        course = source if isinstance(source, Course) else Course.open(source, wall)
    except InputError as error:
        failure = Result(
            printable(source), "failed", reason=str(InputError(error.cause, None, error.line, error.column))
        )
        return [Report(replace(failure, mouse=printable(setup.title)), []) for setup in setups]
    return [report_on(setup.trial(course.maze, half_size=course.half_size), setup, course.name) for setup in setups]
