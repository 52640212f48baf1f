"""Solvers side by side, on given puzzles or over a sweep of maze sizes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import groupby, product, takewhile, tee
from typing import NamedTuple

from game.compiling import switch
from game.lab.puzzle import Puzzle
from game.lab.runs import Pulse, skipped, solve
from game.lab.samples import Chart, Sample, Size
from game.lab.solvers import SOLVERS
from game.mazes.generation import GENERATORS, generate, generator_name
from game.nav.searches.request import Evolution, Options


class Trial(NamedTuple):
    size: Size  # cells for a generated maze, tiles for a file
    repeat: int
    puzzle: Puzzle


def sweep(sizes: Iterable[Size], repeats: int, seed: int, generator: str, braid: float) -> Iterator[Trial]:
    """Repeat N of each size is the maze with seed `seed + N`, from corner to corner."""
    for size in sizes:
        for repeat in range(repeats):
            yield Trial(size, repeat, Puzzle.across(generate(*size, seed + repeat, generator, braid)))


def sweep_subject(repeats: int, seed: int, generator: str, braid: float) -> str:
    seeds = f"seeds {seed} to {seed + repeats - 1}" if repeats > 1 else f"seed {seed}"
    return f"{GENERATORS[generator_name(generator)].title} mazes{f', braid {braid:.0%}' if braid else ''}, {seeds}"


def compare(trials: Iterable[Trial], solvers: Sequence[str], options: Options, pulse: Pulse = None) -> Iterator[Sample]:
    """All are timed plain or all compiled. Plain ones are held back, since compiling may yet pay and start it again."""
    if any(SOLVERS[solver].student for solver in solvers):
        yield from _beside_students(trials, solvers, options, pulse)
        return
    if switch.has_compiler and not switch.is_on:
        first_try, trials = tee(trials)
        plain = list(takewhile(lambda _: not switch.is_on, _samples(first_try, solvers, options, pulse)))
        del first_try  # or it would keep every later maze alive
        if not switch.is_on:
            yield from plain
            return
    yield from _samples(trials, solvers, options, pulse)


def _samples(trials: Iterable[Trial], solvers: Sequence[str], options: Options, pulse: Pulse) -> Iterator[Sample]:
    for trial in trials:
        for solver in solvers:
            yield Sample.of(solve(trial.puzzle, solver, options, pulse), trial.size, trial.repeat)


def _beside_students(
    trials: Iterable[Trial], solvers: Sequence[str], options: Options, pulse: Pulse
) -> Iterator[Sample]:
    """Each solver takes all the mazes of a size in its turn, since a change of student needs a new process."""
    late = set[str]()
    for _, alike in groupby(trials, lambda trial: trial.size):
        for solver, trial in product(solvers, alike):
            run = skipped(solver) if solver in late else solve(trial.puzzle, solver, options, pulse, plain=True)
            late |= {solver} if run.status == "timeout" else set()
            yield Sample.of(run, trial.size, trial.repeat)


def title_of(solver: str, heuristic: str | None) -> str:
    """With a heuristic that was chosen for it, since that makes it another search."""
    chosen = SOLVERS[solver]
    return f"{chosen.title} ({heuristic.lower()})" if heuristic and chosen.guided else chosen.title


def with_settings(subject: str, solvers: Sequence[str], options: Options) -> str:
    """What was solved, and any setting that is not the usual one and that no solver's title shows."""
    notes = [subject]
    if options.diagonal:
        notes.append("diagonal steps")
    if "astar" in solvers and options.weight != 1:
        notes.append(f"A*'s guess × {options.weight:g}")
    if "genetic" in solvers:
        usual = asdict(Evolution())
        notes += [f"{name} {value:g}" for name, value in asdict(options.evolution).items() if value != usual[name]]
    return ", ".join(notes)


def chart(
    samples: Iterable[Sample], metric: str, lines: bool, subject: str = "", heuristic: str | None = None
) -> Chart:
    return Chart(tuple(samples), {name: title_of(name, heuristic) for name in SOLVERS}, metric, lines, subject)
