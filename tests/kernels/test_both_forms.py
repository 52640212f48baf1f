"""Every kernel gives the same results plain and compiled. Each call that real work makes is run both ways."""

import importlib
import pkgutil
import sys
from functools import partial

import numpy as np
import pytest

import game
from game.bots.match import BOTS, play
from game.content.generation.floors import generate_floor
from game.content.level import Level, start_battle
from game.kernels.forms import KERNELS
from game.lab.explanation import Explanation
from game.lab.methods import METHODS
from game.lab.puzzle import Puzzle
from game.lab.solvers import SOLVERS
from game.lab.trace_cursor import TraceCursor
from game.mazes.contest_generation import generate_contest
from game.mazes.generation import GENERATORS, generate, generate_traced
from game.mouse.trial import BuiltInTrial
from game.nav import Board, distance_field, downhill, flee_field, jumps, shortest_path, trace
from game.nav.searches.guided import HEURISTICS
from game.nav.searches.request import Evolution, Options, SearchRequest
from game.nav.weighted import weighted_field
from game.rng import Rng
from game.rules.lights import landscape

pytest.importorskip("numba")


def draws():
    rng = Rng(1)
    for limit in (1, 2, 255, 256, 2**31, 2**32) * 20:
        rng.below(limit)


def mazes():
    for name in GENERATORS:
        for width, height in (1, 1), (1, 5), (9, 6), (70, 2):  # the last has rows longer than a byte can count
            board, carving = generate_traced(width, height, 3, name, braid=0.5)
        cursor = TraceCursor(carving, board.width, board.height)
        cursor.seek(cursor.steps)
        cursor.seek(3)


def searches():
    cave = np.random.default_rng(1).random((9, 150)) > 0.2
    boards = generate(8, 8, 1), generate(130, 3, 2, braid=0.6), Board(cave), Board([[1, 0, 1]]), Board([[1]])
    for board in boards:
        puzzle = Puzzle.across(board)
        distance_field(board, [puzzle.start, puzzle.goal, puzzle.start])
        weighted_field(board.passable * 300, [puzzle.start])
        shortest_path(board, puzzle.goal, puzzle.start)
        for name, solver in SOLVERS.items():
            for heuristic in HEURISTICS if solver.guided else [None]:
                for diagonal in {False, solver.diagonal}:
                    options = Options(diagonal, heuristic, evolution=Evolution(population=12, generations=12))
                    request = SearchRequest(board, board.tile(puzzle.start), board.tile(puzzle.goal), options)
                    solver.search(request)
                    (solver.trace or solver.search)(request._replace(tape=(tape := trace.blank_tape())))
                    cursor = TraceCursor(trace.Trace.of(tape, board.stride), board.width, board.height, fine=True)
                    if name in METHODS:
                        cursor.seek(cursor.steps // 2)
                        Explanation(cursor, puzzle, name, options).tie()


def navigation():
    noise = np.random.default_rng(2).random((40, 300))
    mazes = generate(9, 6, 1), generate(140, 3, 2, braid=0.6)
    for passable in noise > 0.3, noise[:9, :9] > 0, *(maze.passable[1:] for maze in mazes):
        points = np.argwhere(passable)[:, ::-1]
        for dearest in 1, 9, 3000:
            board = Board(passable, 1 + (noise[: len(passable), : passable.shape[1]] ** 9 * dearest).astype(int))
            for diagonal in False, True:
                shortest_path(board, points[1], points[-2], diagonal)
                downhill(distance_field(board, points[1:2], diagonal, limit=40), points[:60], solid=True)
            distance_field(board, points[1:2])
    flee_field(board, points[:1])
    for way in range(8):
        jumps.jump(board.cells, board.stride, board.tile(points[0]), way, 0)


def battles():
    queue = Level(map="#" * 300 + "\n" + "@" + "h" * 280 + "." * 18 + ">\n")
    for level in generate_floor(0), generate_floor(1), queue:
        state = start_battle(level)
        for _ in play(state, BOTS["idle"], 0, 8):
            landscape(state)


def mice():
    for side in 5, 16:
        BuiltInTrial(generate_contest(side, side, seed=1), "smart").run()


def copied(value):
    if isinstance(value, np.ndarray):
        return value.copy() if value.flags.writeable else value
    return tuple.__new__(type(value), map(copied, value)) if isinstance(value, tuple) else value


def assert_same(plain, compiled, name):
    if isinstance(plain, tuple):
        for pair in zip(plain, compiled, strict=True):
            assert_same(*pair, name)
    elif isinstance(plain, np.ndarray):
        assert (plain.dtype, plain.shape, plain.tobytes()) == (compiled.dtype, compiled.shape, compiled.tobytes()), name
    else:
        assert (type(plain), plain) == (type(compiled), compiled), name


def test_every_kernel_gives_the_same_plain_and_compiled(monkeypatch):
    for module in pkgutil.walk_packages(game.__path__, "game."):
        importlib.import_module(module.name)
    monkeypatch.setattr(trace, "MAX_EVENTS", 20_000)  # each call copies its tape
    ours = {kernel for kernel in KERNELS.values() if kernel.source.__module__.startswith("game.")}
    ran = set()

    def run_both(kernel, *arguments):
        copies = copied(arguments)
        result = kernel.compile_for(arguments)(*arguments)
        monkeypatch.setattr(kernel, "_run", partial(run_both, kernel))
        sys.setprofile(lambda frame, *_: ran.add(frame.f_code))  # which sees the kernels that this one calls
        try:
            plain = kernel.run_plain(*copies)
        finally:
            sys.setprofile(None)
        assert_same((plain, copies), (result, arguments), kernel.source.__name__)
        return result

    for kernel in ours:
        monkeypatch.setattr(kernel, "_run", partial(run_both, kernel))
    for work in draws, mazes, searches, navigation, battles, mice:
        work()
    assert [kernel.source for kernel in ours if kernel.plain.__code__ not in ran] == []
