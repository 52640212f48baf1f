"""Calls every kernel that maze mode and hordes need. It does not import pygame."""

from game.lab.trace_cursor import TraceCursor
from game.mazes.generation import GENERATORS, generate_traced
from game.ui import warmup


def warm_up() -> None:
    warmup.warm_up()
    for generator in GENERATORS:
        board, trace = generate_traced(3, 3, 0, generator, braid=0.5)
    TraceCursor(trace, board.width, board.height).seek(1)
