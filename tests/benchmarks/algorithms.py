"""The figures of docs/algorithms.md: every generator and solver on the same boards."""

import statistics
from itertools import starmap

import numpy as np

from game.compiling import switch
from game.lab.comparison import Trial, compare, sweep
from game.lab.figures import METRICS, duration
from game.lab.genetics.breeding import ARRIVED
from game.lab.puzzle import Puzzle
from game.lab.runs import solve
from game.lab.samples import grouped, spread
from game.lab.solvers import SOLVERS
from game.mazes import GENERATORS, generate, measure
from game.nav import Board
from game.nav.searches.guided import HEURISTICS
from game.nav.searches.request import Evolution, Options
from tests.benchmarks.harness import cave, print_table, race, random_points

SIDE, SEEDS, GENETIC_SEEDS = 50, range(25), range(200)


def bred(puzzles, crossover=Evolution.crossover):
    evolution = Evolution(crossover=crossover)
    return [
        solve(puzzle, "genetic", Options(seed=seed, evolution=evolution), repeats=1)
        for seed, puzzle in enumerate(puzzles)
    ]


def mazes(generator, braid=0):
    return [Puzzle.across(generate(SIDE, SIDE, seed, generator, braid)) for seed in GENETIC_SEEDS]


def generator_row(name):
    puzzles = mazes(name)
    runs = bred(puzzles)
    return [
        f"`{name}`",
        f"{statistics.median(measure(puzzle.board).dead_ends for puzzle in puzzles) / SIDE**2:.0%}",
        f"{statistics.median(run.optimum for run in runs):,.0f}",
        duration(race({name: lambda: generate(500, 500, 1, name)}, 3)[name]),
        f"{sum(run.status == 'found' for run in runs)}/{len(runs)}",
    ]


def crossover_row(title, puzzles):
    without, usual = bred(puzzles, 0), bred(puzzles)

    def arrival(run):
        return next((number for number, (best, _) in enumerate(run.fitness, 1) if best > ARRIVED), len(run.fitness))

    return [
        title,
        " → ".join(f"{statistics.geometric_mean(map(arrival, runs)):.0f}" for runs in (without, usual)),
        " → ".join(
            f"{statistics.mean(r.length / r.optimum for r in runs if r.length):.2f}" for runs in (without, usual)
        ),
    ]


def scattered(make, seeds=SEEDS):
    for seed in seeds:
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
    print_table(["Generator", "Dead ends", "Route", "Time", "Genetic solves"], map(generator_row, GENERATORS))
    print()
    boards = {
        "Cave": [trial.puzzle for trial in scattered(lambda seed: cave(2 * SIDE + 1, seed), GENETIC_SEEDS)],
        "Braided": mazes("backtracker", 0.5),
        **{GENERATORS[name].title: mazes(name) for name in ("prim", "kruskal", "backtracker")},
    }
    print_table(["Crossover 0 → 0.8", "Generations to arrive", "Length"], starmap(crossover_row, boards.items()))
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
