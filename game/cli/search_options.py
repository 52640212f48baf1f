"""The options that `solve` and `compare` share."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.terminal import chosen_seed
from game.files import parse_point

if TYPE_CHECKING:
    from game.nav import Point
    from game.nav.searches.request import Options

SOLVER_HELP = "dfs, bfs, astar, genetic, greedy, bidirectional, dijkstra, jps, dead-end-filling or wall-following."
_GENETIC = "Genetic solver"

Students = Annotated[
    list[Path] | None,
    typer.Option("--solver", metavar="FILE.py", help="Run your own solve(maze, start, goal). Repeat it for more."),
]
TimeLimit = Annotated[
    float | None,
    typer.Option(
        min=0.01,
        max=3600,
        metavar="SECONDS",
        help="For each run of a --solver; by default 5, and more on a huge board.",
    ),
]
Start = Annotated[
    str | None, typer.Option("--from", metavar="X,Y", help="By default the file's start, or its first open tile.")
]
Goal = Annotated[
    str | None, typer.Option("--to", metavar="X,Y", help="By default the file's goal, or its last open tile.")
]
Diagonal = Annotated[
    bool, typer.Option("--diagonal", help="Eight neighbours, with no corner cutting; astar, greedy, dijkstra, jps.")
]
Heuristic = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="manhattan, octile (the default with --diagonal), euclidean, chebyshev or zero."),
]
Weight = Annotated[float, typer.Option(help="A* multiplies its guess by this; above 1 it may miss the cheapest route.")]
Population = Annotated[int | None, typer.Option(help="Walkers in each generation.", rich_help_panel=_GENETIC)]
Generations = Annotated[int | None, typer.Option(help="Give up after this many.", rich_help_panel=_GENETIC)]
Effort = Annotated[int | None, typer.Option(help="Give up after this many million steps.", rich_help_panel=_GENETIC)]
Patience = Annotated[
    int | None, typer.Option(help="Generations to go on for without a shorter route.", rich_help_panel=_GENETIC)
]
Tournament = Annotated[int | None, typer.Option(help="Walkers competing to be each parent.", rich_help_panel=_GENETIC)]
Crossover = Annotated[float | None, typer.Option(help="Share of children with two parents.", rich_help_panel=_GENETIC)]
Mutation = Annotated[float | None, typer.Option(help="Share of children that are mutated.", rich_help_panel=_GENETIC)]
Novelty = Annotated[
    float | None,
    typer.Option(help="Fitness: 1 rewards rare end points, 0 nearness to the goal.", rich_help_panel=_GENETIC),
]


def students(files: list[Path] | None, seconds: float | None) -> list[str]:
    """Their names as solvers."""
    from game.lab.solvers import add_student

    return [add_student(file, seconds) for file in files or ()]


def has_failed(solver: str, status: str) -> bool:
    """A script that marks a class needs to know. One of ours that gives up has done what it is documented to."""
    from game.lab.solvers import SOLVERS

    return bool(SOLVERS[solver].student) and status not in ("found", "no-path")


def pass_on(solver: str, printed: str) -> None:
    """What a student's solver printed goes to stderr, so that stdout stays the result alone."""
    for line in printed.splitlines():
        print(f"{solver}: {line}", file=sys.stderr)


def ends(start: str | None, goal: str | None) -> "tuple[Point | None, Point | None]":
    return None if start is None else parse_point(start), None if goal is None else parse_point(goal)


def search_options(context: typer.Context, solvers: list[str], needs_seed: bool = False) -> "Options":
    """The options that the command was given, checked against each solver. A seed is drawn only if one is needed."""
    from game.lab.solvers import SOLVERS, check_options
    from game.nav.searches.request import EVOLUTION_LIMITS, Evolution, Options

    given = context.params
    evolution = Evolution(**{name: given[name] for name in EVOLUTION_LIMITS if given[name] is not None})
    for solver in solvers:
        check_options(solver, Options(given["diagonal"], given["heuristic"]))
    seed = chosen_seed(given["seed"]) if needs_seed or any(SOLVERS[solver].seeded for solver in solvers) else 0
    return Options(given["diagonal"], given["heuristic"], seed, evolution, given["weight"])
