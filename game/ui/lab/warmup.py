"""The lab's kernels and the one that lights its board, to be compiled before the screen opens."""

from game.lab import warmup


def warm_up() -> None:
    warmup.warm_up()
