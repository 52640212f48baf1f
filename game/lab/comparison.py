"""Solvers side by side, on given puzzles or over a sweep of maze sizes."""

import csv
import io
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, fields
from typing import NamedTuple

from game.lab.figures import METRICS
from game.lab.puzzle import Puzzle
from game.lab.runs import Pulse, Run, Status, solve
from game.mazes.generation import GENERATORS, generate, generator_name
from game.nav.searches.quest import Options

Size = tuple[int, int]


class Trial(NamedTuple):
    size: Size  # cells for a generated maze, tiles for a file
    repeat: int
    puzzle: Puzzle


@dataclass(frozen=True)
class Sample:
    """One run without its route: a row of the CSV."""

    algorithm: str
    width: int
    height: int
    repeat: int
    status: Status
    length: float | None
    optimum: float | None
    steps: int | None
    expanded: int
    seconds: float
    peak_bytes: int

    @classmethod
    def of(cls, run: Run, size: Size, repeat: int = 0) -> "Sample":
        figures = run.length, run.optimum, run.steps, run.expanded, run.seconds, run.peak_bytes
        return cls(run.solver, size[0], size[1], repeat, run.status, *figures)


class Spread(NamedTuple):
    low: float
    median: float
    high: float


def sweep(sizes: Iterable[Size], repeats: int, seed: int, generator: str, braid: float) -> Iterator[Trial]:
    """Repeat N of each size is the maze with seed `seed + N`, from corner to corner."""
    for size in sizes:
        for repeat in range(repeats):
            yield Trial(size, repeat, Puzzle.across(generate(*size, seed + repeat, generator, braid)))


def sweep_subject(repeats: int, seed: int, generator: str, braid: float) -> str:
    seeds = f"seeds {seed} to {seed + repeats - 1}" if repeats > 1 else f"seed {seed}"
    return f"{GENERATORS[generator_name(generator)].title} mazes{f', braid {braid:.0%}' if braid else ''}, {seeds}"


def compare(trials: Iterable[Trial], solvers: Sequence[str], options: Options, pulse: Pulse = None) -> Iterator[Sample]:
    for trial in trials:
        for solver in solvers:
            yield Sample.of(solve(trial.puzzle, solver, options, pulse), trial.size, trial.repeat)


def grouped(samples: Iterable[Sample]) -> dict[tuple[Size, str], list[Sample]]:
    """The repeats of each size and solver, in the order in which they ran."""
    groups: dict[tuple[Size, str], list[Sample]] = {}
    for sample in samples:
        groups.setdefault(((sample.width, sample.height), sample.algorithm), []).append(sample)
    return groups


def spread(samples: Iterable[Sample], metric: str) -> Spread | None:
    """None for the steps of runs that found no route."""
    values = [value for sample in samples if (value := getattr(sample, METRICS[metric].field)) is not None]
    return Spread(min(values), statistics.median(values), max(values)) if values else None


def as_csv(samples: Iterable[Sample]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([[field.name for field in fields(Sample)], *map(astuple, samples)])
    return text.getvalue().encode()
