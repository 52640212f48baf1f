"""A comparison in hand: which mice, over which mazes, and the rows as they come."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

from game.background import Worker
from game.files import InputError, printable
from game.mouse.batch import run_batch
from game.mouse.comparison import Comparison, compare
from game.mouse.courses import Course, maze_files
from game.mouse.rows import Result, read_rows
from game.mouse.setup import Setup
from game.session.mouse.build import Build
from game.session.mouse.entrants import Entrant, name_of, setup_for
from game.session.mouse.saved import SavedMouse

GENERATED = 30  # mazes, for a builder who has no folder of them
_LINES_OF_A_FAILED_BUILD = 16

Rival = Entrant | Path  # a path is a baseline


@dataclass
class Plan:
    mouse: Entrant
    rival: Rival
    mazes: Sequence[Path] = ()  # files and folders; none for generated ones
    wall: str | None = None
    builds_first: bool = True

    @property
    def rival_name(self) -> str:
        return self.rival.name if isinstance(self.rival, Path) else name_of(self.rival)

    @property
    def entrants(self) -> list[Entrant]:
        return [self.mouse] if isinstance(self.rival, Path) else [self.mouse, self.rival]

    @property
    def to_build(self) -> list[SavedMouse]:
        return [mouse for mouse in dict.fromkeys(self.entrants) if isinstance(mouse, SavedMouse) and mouse.build]


@dataclass
class Bench:
    """It starts at once, on a thread. `poll` brings `comparison` up to date."""

    plan: Plan
    conditions: Setup
    doing: str = "Starting"  # empty once it has ended
    trouble: str = ""
    comparison: Comparison | None = None
    rows: list[Result] = field(default_factory=list)  # the mouse's
    sources: dict[str, Path | Course] = field(default_factory=dict)  # by their rows' names

    def __post_init__(self) -> None:
        self._before: list[Result] = []
        self._compared = 0
        self._is_wanted = True
        self._worker = Worker()
        self._worker.start(lambda _: self._run(), lambda _: None)

    @property
    def is_whole(self) -> bool:
        return 0 < len(self.rows) == len(self.sources)

    def poll(self, patience: float | None = 0) -> None:
        try:
            self._worker.poll(patience)
        except InputError as error:
            self.trouble = str(error)
        if not self._worker.busy:
            self.doing = ""
        if self._compared < len(rows := self.rows.copy()) or (rows and not self.doing and not self.comparison):
            self._compared = len(rows)
            try:
                self.comparison = compare(self._before.copy(), rows)
            except InputError as error:  # a later maze may yet be in the baseline
                self.trouble = self.trouble or ("" if self.doing else str(error))

    def stop(self) -> None:
        """The rows so far stay. It returns once the mice have ended, so that none outlives the window."""
        self._is_wanted = False
        self.poll(None)

    def _check(self) -> None:
        if not self._is_wanted:
            raise InputError(f"Stopped after {len(self.rows):,} of {len(self.sources):,} mazes.")

    def _run(self) -> None:
        plan = self.plan
        if isinstance(plan.rival, Path):
            self._before = read_rows(plan.rival)
        if plan.mazes:
            self.sources = {printable(path): path for path in maze_files(plan.mazes)}
        else:
            courses = (Course.generate(16, 16, seed) for seed in range(1, GENERATED + 1))
            self.sources = {course.name: course for course in courses}
        for mouse in plan.to_build if plan.builds_first else ():
            self._build(mouse)
        self.doing = "Running"
        setups = [setup_for(entrant, self.conditions) for entrant in reversed(plan.entrants)]
        reports = run_batch(setups, list(self.sources.values()), plan.wall, os.cpu_count(), self._check)
        with closing(reports):
            for rows, (row, _) in zip(cycle((self._before, self.rows)[-len(setups) :]), reports):
                self._check()
                rows.append(row)

    def _build(self, mouse: SavedMouse) -> None:
        self.doing = f"Building {mouse.name}"
        build = Build(mouse, lambda: not self._is_wanted)
        if not build.wait():
            said = [line.text for line in build.log.entries[:_LINES_OF_A_FAILED_BUILD]]
            raise InputError("\n".join([f"{mouse.name}: {build.verdict}", *said]))
