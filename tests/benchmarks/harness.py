"""Boards and timing shared by the benchmarks. Run one with `python -m tests.benchmarks.NAME`."""

import os
import statistics
import time
from itertools import chain

import numpy as np

from game.compiling import switch
from game.nav import Board, distance_field


def cave(side, seed):
    """Smoothed noise, cut down to its largest cavern."""
    rng = np.random.default_rng(seed)
    passable = rng.random((side, side)) > 0.45
    for _ in range(4):
        padded = np.pad(passable, 1).astype(np.int8)
        passable = sum(padded[y : y + side, x : x + side] for y in range(3) for x in range(3)) >= 5
    board = Board(passable)
    starts = rng.permutation(np.argwhere(passable))[:20, ::-1]
    return max((distance_field(board, [start]) >= 0 for start in starts), key=np.count_nonzero)


def random_points(passable, count, seed=1):
    rows = np.argwhere(passable)
    return [(int(x), int(y)) for y, x in rows[np.random.default_rng(seed).integers(len(rows), size=count)]]


def race(contenders, rounds=5):
    """Median CPU seconds for each named call, compiled. They take turns, so that a busy machine slows all alike."""
    switch.turn_on()
    times = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, call in contenders.items():
            started = time.thread_time()
            call()
            times[name].append(time.thread_time() - started)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def child_seconds():
    """The processor time of all the child processes that have ended."""
    return sum(os.times()[2:4])


def spell_times(times):
    return "{:.2f} ({:.2f})".format(*times)


def print_table(header, rows):
    """Markdown, ready for docs/performance.md."""
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
