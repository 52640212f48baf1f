"""`watershed solve`: one search, or every row of a scenario."""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from game.cli import search_options as shared
from game.cli.terminal import Json, Seed, Wall, complain, print_bytes, print_json, progress
from game.files import InputError

if TYPE_CHECKING:
    from game.lab.puzzle import Puzzle
    from game.lab.runs import Run
    from game.lab.scenarios import Answer
    from game.nav.searches.request import Options

_DRAWN_UP_TO = 160, 100  # tiles


def solve(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Any maze, map or level; a .scen file runs all its rows.")],
    algorithm: Annotated[str, typer.Option("--algorithm", "-a", metavar="NAME", help=shared.SOLVER_HELP)] = "astar",
    start: shared.Start = None,
    goal: shared.Goal = None,
    diagonal: shared.Diagonal = False,
    heuristic: shared.Heuristic = None,
    seed: Seed = None,
    as_json: Json = False,
    wall: Wall = None,
    population: shared.Population = None,
    generations: shared.Generations = None,
    effort: shared.Effort = None,
    tournament: shared.Tournament = None,
    crossover: shared.Crossover = None,
    mutation: shared.Mutation = None,
    novelty: shared.Novelty = None,
) -> None:
    """Find a route, and show what the search cost."""
    from game.content.files.boards import open_source
    from game.lab import runs, scenarios
    from game.lab.opening import ShoreError, puzzle_in
    from game.lab.solvers import SOLVERS, solver_name

    solver, ends = solver_name(algorithm), shared.ends(start, goal)
    options, source = shared.search_options(context, [solver]), open_source(file, wall)
    if problems := source.scenario:
        if any(ends):
            raise InputError("each row of a scenario has its own ends; for --from and --to, solve its map", file)
        answers = progress(scenarios.answer_all(problems, solver, options), "Solving", len(problems))
        _stream_json(answers) if as_json else _print_tally(answers, file, diagonal)
        return
    try:
        puzzle = puzzle_in(source, *ends)
    except ShoreError as error:
        print_json(_as_json(scenarios.no_path(solver))) if as_json else print(error)
        return
    limit = options.evolution.generations
    with closing(_ticks("Breeding", limit)) as bar:
        run = runs.solve(puzzle, solver, options, lambda: next(bar, None))
    if as_json:
        print_json(_as_json(run) | ({"seed": options.seed} if SOLVERS[solver].seeded else {}))
    else:
        _print_run(puzzle, run, options)


def _ticks(description: str, total: int) -> Generator[int, None, None]:
    """A progress bar that appears at the first tick, and goes when this is closed."""
    yield from progress(range(total), description, total)


def _as_json(run: "Run") -> dict[str, Any]:
    keys = "status", "length", "optimum", "steps", "expanded", "seconds", "peak_bytes", "compiled"
    path = [] if run.path is None else run.path.tolist()
    return {"algorithm": run.solver, **{key: getattr(run, key) for key in keys}, "path": path}


def _stream_json(answers: "Iterable[Answer]") -> None:
    """Row by row, because the routes of a large scenario come to hundreds of megabytes."""
    opening = b"["
    for problem, run in answers:
        row = {"line": problem.line, "start": problem.start, "goal": problem.goal, "listed": problem.listed}
        result = {"status": "invalid", "length": None, "error": run} if isinstance(run, str) else _as_json(run)
        print_bytes(opening + msgspec.json.encode(row | result))
        opening = b","
    print_bytes(b"]\n")


def _print_tally(answers: "Iterable[Answer]", file: Path, diagonal: bool) -> None:
    from game.lab.figures import duration
    from game.lab.scenarios import TOLERANCE

    statuses, seconds, expanded, matching = Counter[str](), 0.0, 0, 0
    for problem, run in answers:
        if isinstance(run, str):
            complain(str(InputError(run, file, problem.line)))
            statuses["invalid"] += 1
            continue
        statuses[run.status] += 1
        seconds, expanded = seconds + run.seconds, expanded + run.expanded
        matching += run.length is not None and abs(run.length - problem.listed) <= TOLERANCE
    outcomes = ", ".join(f"{count:,} {status.replace('-', ' ')}" for status, count in statuses.items())
    print(f"{statuses.total():,} rows: {outcomes}")
    print(f"{matching:,} have the listed length{'' if diagonal else ', which is for --diagonal'}")
    print(f"{expanded:,} tiles expanded in {duration(seconds)}")


def _print_run(puzzle: "Puzzle", run: "Run", options: "Options") -> None:
    from game.lab.comparison import title_of
    from game.lab.figures import METRICS, timed_as, verdict

    if puzzle.board.width <= _DRAWN_UP_TO[0] and puzzle.board.height <= _DRAWN_UP_TO[1]:
        _draw(puzzle, run)
    ends = "{},{} to {},{}".format(*puzzle.start, *puzzle.goal)
    print(f"{title_of(run.solver, options.heuristic)} from {ends}: {verdict(run)}")
    for metric in METRICS.values():
        if (value := getattr(run, metric.field)) is not None:
            print(f"  {metric.title:<16}{metric.spell(value)}")
    print(f"  {'Timed as':<16}{timed_as(run.compiled)}")
    if run.fitness:
        print(f"  {'Generations':<16}{len(run.fitness):,}")


def _draw(puzzle: "Puzzle", run: "Run") -> None:
    wall, route = typer.style("#", dim=True), typer.style("*", fg="yellow", bold=True)
    rows = [[" " if is_open else wall for is_open in row] for row in puzzle.board.passable.tolist()]
    for x, y in [] if run.path is None else run.path.tolist():
        rows[y][x] = route
    for letter, (x, y) in ("G", puzzle.goal), ("S", puzzle.start):
        rows[y][x] = typer.style(letter, fg="cyan", bold=True)
    typer.echo("\n".join(map("".join, rows)))
