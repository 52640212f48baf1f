import statistics
from itertools import pairwise

import pytest

from game.lab.genetics.walking import Retracer
from game.lab.puzzle import Puzzle
from game.lab.runs import solve, trace_search
from game.lab.trace_cursor import TraceCursor
from game.mazes import generate
from game.nav.searches.request import Evolution, Options


def test_crossover_shortens_the_routes_through_mazes_with_loops():

    def excess(crossover):
        runs = [
            solve(Puzzle.across(generate(20, 20, seed, "kruskal", 1)), "genetic", Options(seed=seed, evolution=wanted))
            for seed in range(20)
            for wanted in [Evolution(crossover=crossover)]
        ]
        return statistics.mean(run.length / run.optimum - 1 for run in runs)

    assert excess(Evolution().crossover) < excess(0) / 2


@pytest.mark.parametrize("braid", [0, 1])
def test_the_chronicle_tells_of_the_run_that_was_measured(braid):
    puzzle, options = Puzzle.across(generate(10, 8, 3, "kruskal", braid)), Options(seed=1)
    board, run, trace = puzzle.board, solve(puzzle, "genetic", options), trace_search(puzzle, "genetic", options)
    generations = trace.generations
    assert [(each.fitness[0], each.mean) for each in generations] == list(run.fitness)
    assert TraceCursor(trace, board.width, board.height).steps == 4 * len(generations) - 3
    routes = [each.route for each in generations if each.route]
    assert all(earlier >= later for earlier, later in pairwise(routes)) and routes[-1] == run.length
    retracer = Retracer(board, board.tile(puzzle.start), board.tile(puzzle.goal))
    families = [family for each in generations[:-1] for family in (each.family, each.mutant)]
    for family in families:
        assert family.fork in retracer.tiles(family.mother) and family.fork in retracer.tiles(family.child)
        if family.saved:
            hers, his = (retracer.tiles(genes).tolist().index(family.fork) for genes in family[:2])
            assert hers - his == family.saved > 0
            assert family.child[: family.head].tolist() == family.father[: family.head].tolist()
        else:
            place = len(family.hers) - 1
            assert family.child[:place].tolist() == family.mother[:place].tolist()
            assert (family.child[place] != family.mother[place]) == family.mutated
    assert any(family.saved for family in families) == bool(braid)
