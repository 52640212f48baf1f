"""How fields and paths race their peers: on boards that nobody has seen, with each query asked once.

A repeated query would be flattered, since the processor learns its branches. Each library is given its input
ready-made, in the layout that it prefers. For us that is a new `Board`: what it works out later is timed.
"""

import gc
import secrets
import sys
import time
from collections import Counter

import numpy as np

from game.compiling import switch
from game.mazes import generate
from tests.benchmarks.harness import cave, random_points

SIDES = {64: (12, 20), 256: (4, 8), 1000: (3, 3)}  # how many boards, and how many fields on each


def maze(algorithm="backtracker", braid=0):
    return lambda side, seed: generate(side // 2, side // 2, seed, algorithm, braid).passable.copy()


def dungeon(side, seed):
    """Halls in a maze, which leave it no lattice."""
    passable, rng = maze()(side, seed), np.random.default_rng(seed)
    for x, y in rng.integers(side // 2 - 4, size=(side * side // 800, 2)) * 2 + 1:
        passable[y : y + 7, x : x + 7] = True
    return passable


KINDS = {
    "open": lambda side, seed: np.ones((side, side), bool),
    "cave": cave,
    "maze": maze(),
    "Prim maze": maze("prim"),
    "braided maze": maze(braid=0.5),
    "dungeon": dungeon,
}


def seconds_each(kind, side, prepare, questions, check, weighted=False):
    """Mean processor seconds a query, by library. They take turns, board by board.

    `prepare(passable, costs)` gives each one's search. A query is `questions` tiles, and `check` sees the answers.
    """
    switch.turn_on()
    boards, queries = SIDES[side]
    queries *= 3 if questions > 1 else 1
    spent = Counter()
    for number in range(-2, boards):  # the first two are small, and load the code
        seed = secrets.randbits(31)
        passable = KINDS[kind if number > -2 else "dungeon"](side if number >= 0 else 64, seed)
        costs = np.random.default_rng(seed).integers(1, 10, passable.shape) if weighted else None
        points = random_points(passable, queries * questions, seed)
        asked = [points[first : first + questions] for first in range(0, len(points), questions)]
        searches, answers = list(prepare(passable, costs).items()), {}
        for name, search in searches[:: 1 if number % 2 else -1]:
            gc.disable()  # as timeit does
            started = time.thread_time()
            for query in asked:
                answers[name] = search(*query)
            spent[name] += (time.thread_time() - started) * (number >= 0)
            gc.enable()
        assert check(passable, costs, answers), f"the answers differ on the {kind} board of seed {seed}"
    return {name: seconds / boards / queries for name, seconds in spent.items()}


def lead_rows(cases, measure):
    """A row for each board, with our time and our lead over the fastest peer in each case.

    Words on the command line choose among the kinds, the sides and the cases.
    """

    def chosen(names):
        return [name for name in names if str(name) in sys.argv] or list(names)

    yield ["Board", *chosen(cases)]
    for kind in chosen(KINDS):
        for side in chosen(SIDES):
            cells = []
            for case in chosen(cases):
                times = measure(kind, side, *cases[case])
                ours, peer = times.pop("ours"), min(times, key=times.get)
                cells.append(f"{ours * 1e3:.3f} ms, {times[peer] / ours:.1f}x {peer}")
            yield [f"{kind} {side}", *cells]
