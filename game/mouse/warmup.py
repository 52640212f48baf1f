"""Calls each kernel that the micromouse screen needs, so that they can be compiled ahead of it."""

from game.mazes.contest_generation import generate_contest
from game.mouse.trial import BuiltInTrial


def warm_up() -> None:
    BuiltInTrial(generate_contest(16, 16, seed=1), "smart").run()  # large enough to leave it in doubt
