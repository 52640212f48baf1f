"""The figures of docs/algorithms.md: every generator and solver on the same boards."""

import statistics

import numpy as np

from game.compiling import switch
from game.lab.comparison import Trial, compare, sweep
from game.lab.figures import METRICS, duration
from game.lab.puzzle import Puzzle
from game.lab.runs import solve
from game.lab.samples import grouped, spread
from game.lab.solvers import SOLVERS
from game.mazes import GENERATORS, generate, measure
from game.nav import Board, shortest_path
from game.nav.searches.guided import HEURISTICS
from game.nav.searches.request import Options
from tests.benchmarks.harness import cave, print_table, race, random_points

SIDE, SEEDS, GENETIC_SEEDS = 50, range(25), range(200)


def generator_row(name):
    mazes = [generate(SIDE, SIDE, seed, name) for seed in GENETIC_SEEDS]
    measures = [measure(maze) for maze in mazes]
    bred = [solve(Puzzle.across(maze), "genetic", Options(seed=seed), repeats=1) for seed, maze in enumerate(mazes)]
    return [
        GENERATORS[name].title,
        f"{statistics.median(found.dead_ends for found in measures) / SIDE**2:.0%}",
        f"{statistics.median(found.longest_path for found in measures):,.0f}",
        f"{statistics.median(len(shortest_path(maze, (1, 1), (2 * SIDE - 1,) * 2)) - 1 for maze in mazes):,.0f}",
        duration(race({name: lambda: generate(500, 500, 1, name)}, 3)[name]),
        f"{sum(run.status == 'found' for run in bred)}/{len(bred)}",
        duration(statistics.median(run.seconds for run in bred)),
    ]


def scattered(make):
    for seed in SEEDS:
        passable = make(seed)
        yield Trial(passable.shape, seed, Puzzle(Board(passable), *random_points(passable, 2, seed)))


def solver_rows(trials, solvers, options):
    for (_, solver), runs in grouped(compare(trials, solvers, options)).items():
        ratios = [run.length / run.optimum for run in runs if run.length]
        yield [
            SOLVERS[solver].title,
            f"{len(ratios)}/{len(runs)}",
            f"{statistics.median(ratios):.2f}" if ratios else "-",
            *(METRICS[name].spell(spread(runs, name).median) for name in ("expanded", "time", "memory")),
        ]


if __name__ == "__main__":
    switch.turn_on()
    header = ["Generator", "Dead ends", "Longest path", "Corner to corner", "Time at 500x500"]
    print_table([*header, "Genetic solves", "In"], map(generator_row, GENERATORS))
    columns = ["Found", "Length / shortest", "Tiles expanded", "Time", "Memory"]
    caves = list(scattered(lambda seed: cave(2 * SIDE + 1, seed)))
    for title, trials in {
        "Perfect maze": sweep([(SIDE, SIDE)], len(SEEDS), 0, "backtracker", 0),
        "Braided maze": sweep([(SIDE, SIDE)], len(SEEDS), 0, "backtracker", 0.5),
        "Cave": caves,
        "Open room": scattered(lambda _: np.ones((2 * SIDE + 1,) * 2, bool)),
    }.items():
        print()
        print_table([title, *columns], solver_rows(trials, list(SOLVERS), Options()))
    print()
    rows = [[name, *next(solver_rows(caves, ["astar"], Options(True, name)))[1:]] for name in HEURISTICS]
    print_table(["A* heuristic, with diagonals", *columns], rows)
