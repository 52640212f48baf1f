"""Every documented Python function: its first call in a process, cold and warm, and then plain and compiled.

The usual inputs are a maze of 50x30 cells, a generated floor and a 16x16 contest maze. The large ones are 500x300
cells, a horde of 1,000 and a 50x50 contest maze.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import time
import timeit
from functools import cache, partial

import numpy as np
import pygame

from game.bots.match import BOTS, play
from game.compiling import switch
from game.content.generation.floors import generate_floor
from game.content.generation.horde import horde
from game.content.level import start_battle
from game.lab.figures import duration
from game.lab.puzzle import Puzzle
from game.lab.runs import solve
from game.mazes import generate, measure
from game.mazes.contest_generation import generate_contest
from game.mouse.setup import Setup
from game.nav import Board, NavigationService, distance_field, downhill, flee_field, shortest_path
from game.rules.commands import EndTurn, apply
from game.rules.forecast import Forecast
from game.ui.overlay import FieldOverlay
from tests.benchmarks.harness import print_table, random_points


def calls(board, field, level, contest):
    """Name: the call, on inputs that are ready. A first call that needs a battle starts one too."""
    far, state = (board.width - 2, board.height - 2), cache(partial(start_battle, level))
    mud = np.random.default_rng(1).integers(1, 10, board.shape)
    muddy, crowd = Board(board.passable, mud), random_points(board.passable, board.width)
    screen, walk = pygame.Surface((1280, 720)), iter(crowd * 1000)
    navigation = NavigationService(max_bytes=3 * 4 * board.cells.size)
    return {
        "Board": partial(Board, np.array(board.passable)),
        "Board, with costs": partial(Board, board.passable, mud),
        "generate": partial(generate, board.width // 2, board.height // 2, seed=1),
        "measure": partial(measure, board),
        "distance_field": partial(distance_field, board, [(1, 1)]),
        "NavigationService.field, a hit": partial(NavigationService().field, board, (1, 1)),
        "distance_field, with costs": partial(distance_field, muddy, [(1, 1), far]),
        "distance_field, diagonal": partial(distance_field, muddy, [(1, 1), far], diagonal=True),
        "NavigationService.nearest, one moved": lambda: navigation.nearest(board, [(1, 1), next(walk)]),
        "flee_field": partial(flee_field, board, [(1, 1)]),
        "downhill, one": partial(downhill, field, far),
        "downhill, a solid crowd": partial(downhill, field, crowd, solid=True),
        "FieldOverlay.draw": lambda: FieldOverlay(field).draw(screen, max(1, 1280 // board.width)),
        "shortest_path, with costs": partial(shortest_path, muddy, (1, 1), far),
        "shortest_path": partial(shortest_path, board, (1, 1), far),
        "shortest_path, diagonal": partial(shortest_path, board, (1, 1), far, diagonal=True),
        "solve": partial(solve, Puzzle.across(board), "bidirectional", repeats=1),
        "generate_contest": partial(generate_contest, contest.width, contest.height, seed=1),
        "Setup.trial().run": lambda: Setup("smart").trial(contest).run(),
        "start_battle": partial(start_battle, level),
        "State.copy": lambda: state().copy(),
        "Forecast": lambda: Forecast(state()),
        "apply, a round on a copy": lambda: apply(state().copy(), EndTurn()),
        "play, a novice's round": lambda: list(play(state().copy(), BOTS["novice"], 0, 1)),
    }


def in_new_process(measure, name, inputs, **variables):
    words, env = [sys.executable, "-m", __spec__.name, measure.__name__, name], os.environ | variables
    return float(
        subprocess.run(words, input=pickle.dumps(inputs), env=env, check=True, capture_output=True).stdout.split()[-1]
    )


def first_call(call):
    return timeit.timeit(call, timer=time.process_time, number=1)


def later_call(call):
    switch.turn_on()
    call()
    count = max(1, round(0.02 / first_call(call)))
    return min(timeit.repeat(call, timer=time.process_time, number=count, repeat=3)) / count


def row(name, usual, large):
    with tempfile.TemporaryDirectory() as empty:
        first, cold, warm = (
            in_new_process(first_call, name, inputs, NUMBA_CACHE_DIR=empty) for inputs in (usual, large, large)
        )
    plain = in_new_process(later_call, name, usual, NUMBA_DISABLE_JIT="1")
    compiled, on_large = (later_call(calls(*inputs)[name]) for inputs in (usual, large))
    return f"`{name}`", *map(duration, (first, plain, compiled, cold, warm, on_large))


if __name__ == "__main__" and sys.argv[1:]:
    print(globals()[sys.argv[1]](calls(*pickle.load(sys.stdin.buffer))[sys.argv[2]]))
elif __name__ == "__main__":
    small, big = generate(50, 30, seed=1), generate(500, 300, seed=1)
    usual = small, distance_field(small, [(1, 1)]), generate_floor(1), generate_contest(16, 16, seed=1)
    large = big, distance_field(big, [(1, 1)]), horde(1000, 1), generate_contest(50, 50, seed=1)
    header = "Function", "Usual: first", "Plain", "Compiled", "Large: first, cold", "First, warm", "Later"
    print_table(header, (row(name, usual, large) for name in calls(*usual)))
