"""`watershed solve`: one search, or every row of a scenario."""

from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import typer

from game.cli import search_options as shared
from game.cli.terminal import Json, Seed, Wall, complain, print_bytes, print_json, progress
from game.files import InputError, check_output, counted, printable, write_file

if TYPE_CHECKING:
    from game.lab.puzzle import Puzzle
    from game.lab.runs import Run, Search
    from game.lab.scenarios import Answer
    from game.nav.searches.request import Options

_DRAWN_UP_TO = 160, 100  # tiles


def solve(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Any maze, map, level or lesson; a .scen file runs all its rows.")],
    algorithms: Annotated[
        list[str] | None,
        typer.Option(
            "--algorithm", "-a", metavar="NAME", help=f"{shared.SOLVER_HELP} By default, astar; repeat it for more."
        ),
    ] = None,
    students: shared.Students = None,
    time_limit: shared.TimeLimit = None,
    start: shared.Start = None,
    goal: shared.Goal = None,
    diagonal: shared.Diagonal = False,
    heuristic: shared.Heuristic = None,
    weight: shared.Weight = 1,
    seed: Seed = None,
    as_json: Json = False,
    wall: Wall = None,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output", "-o", help="Save a .png, .svg or .pdf picture, or a .gif animation. Several solvers race."
        ),
    ] = None,
    step: Annotated[
        int | None, typer.Option(min=0, help="In a picture, show this step of the lab's Solve tab, or tick of a race.")
    ] = None,
    worksheet: Annotated[
        bool, typer.Option("--worksheet", help="Leave a picture's numbers to be filled in; a PDF adds the answers.")
    ] = False,
    speed: Annotated[float | None, typer.Option(min=0.1, max=100, help="Play a .gif this many times as fast.")] = None,
    population: shared.Population = None,
    generations: shared.Generations = None,
    effort: shared.Effort = None,
    patience: shared.Patience = None,
    tournament: shared.Tournament = None,
    crossover: shared.Crossover = None,
    mutation: shared.Mutation = None,
    novelty: shared.Novelty = None,
) -> None:
    """Find a route, and show what the search cost."""
    from game.lab import scenarios
    from game.lab.export import draw_searches, search_kind
    from game.lab.opening import ShoreError, open_maze, puzzle_in
    from game.lab.solvers import solver_name

    ours = [solver_name(name) for name in algorithms or (() if students else ["astar"])]
    solvers, ends = list(dict.fromkeys(ours + shared.students(students, time_limit))), shared.ends(start, goal)
    _check_drawing([search_kind(output) for output in outputs or ()], len(solvers), step, worksheet, speed)
    for output in outputs or ():
        check_output(output, [file, *(students or ())])
    options, source = shared.search_options(context, solvers), open_maze(file, wall)
    if problems := source.scenario:
        if any(ends) or outputs:
            raise InputError("each row of a scenario has its own ends; for --from, --to or -o, solve its map", file)
        failed: list[str] = []

        def answers(solver: str) -> "Iterable[Answer]":
            for problem, run in progress(scenarios.answer_all(problems, solver, options), "Solving", len(problems)):
                failed.extend([solver] * (not isinstance(run, str) and shared.has_failed(solver, run.status)))
                yield problem, run

        if as_json:
            _stream_json(chain.from_iterable(map(answers, solvers)))
        for solver in () if as_json else solvers:
            print(f"{solver}\n" if solvers[1:] else "", end="")
            _print_tally(answers(solver), file, diagonal)
        raise typer.Exit(1 if failed else 0)
    try:
        puzzle = puzzle_in(source, *ends)
        runs = [_run(puzzle, solver, options, plain=bool(students)) for solver in solvers]
    except ShoreError as error:
        if outputs:
            raise
        if not as_json:
            print(error)
            return
        runs = [scenarios.no_path(solver) for solver in solvers]
    searches = [_traced(puzzle, run, options, printable(file.name)) for run in runs if outputs]
    for output in outputs or ():
        write_file(output, draw_searches(searches, search_kind(output), step, worksheet=worksheet, speed=speed or 1))
    if as_json:
        rows = [_as_json(run, options.seed) for run in runs]
        print_json(rows if rows[1:] else rows[0])
    for run in () if as_json else runs:
        _print_run(puzzle, run, options)
    if any(shared.has_failed(run.solver, run.status) for run in runs):
        raise typer.Exit(1)


def _check_drawing(kinds: list[str], solvers: int, step: int | None, worksheet: bool, speed: float | None) -> None:
    from game.lab.characters import MOST_RACERS

    if step is not None and set(kinds) <= {"gif"}:
        raise InputError("--step goes with a picture: -o FILE.png")
    if worksheet and (set(kinds) <= {"gif"} or solvers > 1):
        raise InputError("--worksheet goes with one solver and a picture: -o FILE.pdf")
    if speed is not None and not ("gif" in kinds and speed > 0):
        raise InputError("--speed is a number that goes with an animation: -o FILE.gif")
    if kinds and solvers > MOST_RACERS:
        raise InputError(f"a race has up to {MOST_RACERS} solvers; to chart more, use `compare -o`")


def _traced(puzzle: "Puzzle", run: "Run", options: "Options", name: str) -> "Search":
    from game.lab.comparison import with_settings
    from game.lab.runs import Search, trace_search

    trace = trace_search(puzzle, run.solver, options)
    return Search(puzzle, run, trace, options, with_settings(name, [run.solver], options))


def _run(puzzle: "Puzzle", solver: str, options: "Options", *, plain: bool) -> "Run":
    from game.lab import runs

    with closing(_ticks("Breeding", options.evolution.generations)) as bar:
        pulse = partial(next, bar, None) if solver == "genetic" else None
        run = runs.solve(puzzle, solver, options, pulse, plain=plain)
    shared.pass_on(solver, run.printed)
    if run.fault:
        complain(str(run.fault))
    return run


def _ticks(description: str, total: int) -> Generator[int, None, None]:
    """A progress bar that appears at the first tick, and goes when this is closed."""
    yield from progress(range(total), description, total)


def _as_json(run: "Run", seed: int | None = None) -> dict[str, Any]:
    from game.lab.solvers import SOLVERS

    keys = "status", "length", "optimum", "steps", "expanded", "seconds", "peak_bytes", "compiled"
    row = {"algorithm": run.solver, **{key: getattr(run, key) for key in keys}}
    row["path"] = [] if run.path is None else run.path.tolist()
    if run.fault:
        row["error"] = str(run.fault)
    if run.printed:
        row["printed"] = run.printed
    if seed is not None and SOLVERS[run.solver].seeded:
        row["seed"] = seed
    return row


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
        if run.fault and run.status != "skipped" and statuses[run.status] == 1:
            complain(f"{run.fault} (the row on line {problem.line})")
        seconds, expanded = seconds + (run.seconds or 0), expanded + run.expanded
        matching += run.length is not None and abs(run.length - problem.listed) <= TOLERANCE
    outcomes = ", ".join(f"{count:,} {status.replace('-', ' ')}" for status, count in statuses.items())
    print(f"{counted(statuses.total(), 'row')}: {outcomes}")
    verb, proviso = "has" if matching == 1 else "have", "" if diagonal else ", which is for --diagonal"
    print(f"{matching:,} {verb} the listed length{proviso}")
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
    if run.solver == "astar" and options.weight != 1:
        print(f"  {'Weight':<16}{options.weight:g}")
    if run.ignored_costs:
        print(f"  {'Mud and water':<16}ignored by the search, and counted in the cost")
    print(f"  {'Timed as':<16}{timed_as(run.compiled)}")
    if run.fitness:
        print(f"  {'Generations':<16}{len(run.fitness):,}")


def _draw(puzzle: "Puzzle", run: "Run") -> None:
    from game.mazes.formats.costed import MUD

    wall, route = typer.style("#", dim=True), typer.style("*", fg="yellow", bold=True)
    ground, board = {0: wall, 1: " ", MUD: ":"}, puzzle.board
    rows = [[ground.get(cost, "~") for cost in row] for row in board.unpad(board.flat_costs).tolist()]
    shown = run.fault.route if run.fault else run.path
    for x, y in [] if shown is None else shown.tolist():
        rows[y][x] = route
    if run.fault and shown is not None:
        rows[y][x] = typer.style("X", fg="red", bold=True)
    for letter, (x, y) in ("G", puzzle.goal), ("S", puzzle.start):
        rows[y][x] = typer.style(letter, fg="cyan", bold=True)
    typer.echo("\n".join(map("".join, rows)))
