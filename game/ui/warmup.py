"""Calls every kernel that a battle needs, so that they can be compiled ahead. It does not import pygame."""

from game.content.generation.floors import generate_floor
from game.content.generation.layouts import LAYOUTS
from game.content.level import start_battle
from game.rng import Rng
from game.rules.forecast import Forecast
from game.rules.lights import landscape


def warm_up() -> None:
    state = start_battle(generate_floor(0))
    landscape(state)
    Forecast(state)
    LAYOUTS["warren"](Rng(0))
