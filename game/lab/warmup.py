"""Calls every kernel that the lab's screen needs, so that none is compiled while it is on show."""

from game.content.generation.floors import populate
from game.lab.puzzle import Puzzle
from game.lab.runs import solve, trace_search
from game.lab.solvers import SOLVERS
from game.lab.trace_cursor import TraceCursor
from game.mazes import GENERATORS, generate, measure
from game.nav.searches.guided import estimate
from game.nav.searches.request import Options


def warm_up() -> None:
    for generator in GENERATORS:
        generate(3, 3, 0, generator, braid=0.5)
    board = generate(6, 6, seed=0)
    measure(board)
    populate(board, 0)
    estimate(0, 1, 1)
    puzzle = Puzzle.across(board)
    for solver in SOLVERS:
        solve(puzzle, solver)
        TraceCursor(trace_search(puzzle, solver, Options()), board.width, board.height, costed=True).seek(1)
