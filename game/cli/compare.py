"""`watershed compare`: solvers side by side, on a file or over a sweep of maze sizes."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from game.cli import search_options as shared
from game.cli.maze import GENERATOR_HELP, Braid
from game.cli.terminal import Json, Seed, Wall, complain, console, print_json, progress
from game.files import InputError, check_output, parse_size, printable, unknown

if TYPE_CHECKING:
    from game.lab.comparison import Trial
    from game.lab.samples import Chart, Sample

_SIZE_HELP = "Generate mazes of this many cells; repeat it for a sweep. With no file either, 5x5 to 20x20."
_DEFAULT_SIZES = ["5x5", "10x10", "20x20"]


def compare(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="Any maze, map, scenario or level.")] = None,
    sizes: Annotated[list[str] | None, typer.Option("--size", metavar="WxH", help=_SIZE_HELP)] = None,
    algorithms: Annotated[
        list[str] | None,
        typer.Option("--algorithm", "-a", metavar="NAME", help=f"{shared.SOLVER_HELP} Repeat it; by default, all."),
    ] = None,
    students: shared.Students = None,
    time_limit: shared.TimeLimit = None,
    repeats: Annotated[int, typer.Option(min=1, max=1000, help="Mazes of each size, or rows of a scenario.")] = 5,
    generator: Annotated[str, typer.Option(metavar="NAME", help=GENERATOR_HELP)] = "backtracker",
    braid: Braid = 0,
    start: shared.Start = None,
    goal: shared.Goal = None,
    diagonal: shared.Diagonal = False,
    heuristic: shared.Heuristic = None,
    weight: shared.Weight = 1,
    seed: Seed = None,
    as_json: Json = False,
    wall: Wall = None,
    outputs: Annotated[
        list[Path] | None, typer.Option("--output", "-o", help="Save a .csv table, or a .png, .svg or .pdf chart.")
    ] = None,
    metric: Annotated[
        str, typer.Option(help="What the chart shows: expanded, steps, cost, time or memory.")
    ] = "expanded",
    lines: Annotated[
        bool | None, typer.Option("--lines/--bars", help="By default lines for a sweep, and otherwise bars.")
    ] = None,
    population: shared.Population = None,
    generations: shared.Generations = None,
    effort: shared.Effort = None,
    patience: shared.Patience = None,
    tournament: shared.Tournament = None,
    crossover: shared.Crossover = None,
    mutation: shared.Mutation = None,
    novelty: shared.Novelty = None,
) -> None:
    """Run several solvers on the same mazes."""
    from game.lab import comparison
    from game.lab.export import export, export_kind
    from game.lab.figures import CHARTED
    from game.lab.solvers import SOLVERS, solver_name
    from game.mazes.generation import check_maze

    if file and sizes:
        raise InputError("give a file or --size, not both")
    if not file and (start or goal):
        raise InputError("--from and --to need a file; a generated maze is solved from corner to corner")
    if metric.lower() not in CHARTED:
        raise InputError(unknown("metric", metric, CHARTED))
    for output in outputs or ():
        export_kind(output)
        check_output(output, [file, *(students or ())])
    able = [name for name, solver in SOLVERS.items() if solver.diagonal or not diagonal]
    solvers = list(dict.fromkeys([*map(solver_name, algorithms or able), *shared.students(students, time_limit)]))
    cells = [] if file else list(dict.fromkeys(map(parse_size, sizes or _DEFAULT_SIZES)))
    for size in cells:
        check_maze(*size, generator, braid)
    options = shared.search_options(context, solvers, needs_seed=not file)
    trials: Iterable[Trial]
    if file:
        trials = _trials_in(file, wall, start, goal, repeats)
        count, subject = len(trials), printable(file.name) + (f", {len(trials)} rows" if len(trials) > 1 else "")
    else:
        trials = comparison.sweep(cells, repeats, options.seed, generator, braid)
        count, subject = len(cells) * repeats, comparison.sweep_subject(repeats, options.seed, generator, braid)
    samples = list(progress(comparison.compare(trials, solvers, options), "Comparing", count * len(solvers)))
    subject, is_sweep = comparison.with_settings(subject, solvers, options), len(cells) > 1
    chart = comparison.chart(samples, metric.lower(), is_sweep if lines is None else lines, subject, heuristic)
    print_json(samples) if as_json else _print_table(chart)
    _report_students(samples)
    for output in outputs or ():
        export(output, chart)
    if any(shared.has_failed(sample.algorithm, sample.status) for sample in samples):
        raise typer.Exit(1)


def _report_students(samples: "list[Sample]") -> None:
    """The first thing that each printed, and the first fault of each kind."""
    told = set[tuple[str, str]]()
    for sample in samples:
        if sample.printed and (sample.algorithm, "printed") not in told:
            told.add((sample.algorithm, "printed"))
            shared.pass_on(sample.algorithm, sample.printed)
        if sample.error and sample.status != "skipped" and (sample.algorithm, sample.status) not in told:
            told.add((sample.algorithm, sample.status))
            complain(f"{sample.error} ({sample.status} on {sample.width}x{sample.height}, repeat {sample.repeat})")


def _trials_in(file: Path, wall: str | None, start: str | None, goal: str | None, repeats: int) -> "list[Trial]":
    """The file's own puzzle, or rows spread evenly from a scenario's shortest to its longest."""
    from game.lab.comparison import Trial
    from game.lab.opening import open_maze, puzzle_in, puzzles_in

    source = open_maze(file, wall)
    rows = [puzzle_in(source, *shared.ends(start, goal))] if start or goal else puzzles_in(source)
    count = min(repeats, len(rows))
    puzzles = [rows[(2 * index + 1) * len(rows) // (2 * count)] for index in range(count)]
    return [Trial((puzzle.board.width, puzzle.board.height), index, puzzle) for index, puzzle in enumerate(puzzles)]


def _print_table(chart: "Chart") -> None:
    from rich import box
    from rich.table import Table

    from game.lab.figures import CHARTED, METRICS
    from game.lab.samples import grouped, spread

    groups = grouped(chart.samples)
    metrics = (
        CHARTED if any(run.length != run.steps for run in chart.samples) else METRICS
    )  # with the cost, if it differs
    caption = "Medians. Found and Best count the routes found, and those that were cheapest."
    table = Table(title=chart.heading, caption=caption, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in "Size", "Solver", "Found", "Best", *(name.capitalize() for name in metrics):
        side: Literal["left", "right"] = "left" if heading in ("Size", "Solver") else "right"
        table.add_column(heading, justify=side, overflow="fold")
    for ((width, height), solver), repeats in groups.items():
        excesses = [run.length - run.optimum for run in repeats if run.length is not None and run.optimum is not None]
        figures = [
            metric.spell(got.median) if (got := spread(repeats, name)) else "-" for name, metric in metrics.items()
        ]
        failed = next((run.status for run in repeats if run.error), None)
        found = f"{len(excesses)}/{len(repeats)}"
        counts = failed if failed and not excesses else found, str(sum(excess < 1e-6 for excess in excesses))
        last = solver == chart.samples[-1].algorithm
        table.add_row(f"{width}x{height}", chart.titles[solver], *counts, *figures, end_section=last)
    console().print(table)
