"""The bosses' traits, a module for each boss. Importing this package makes every one of them known."""

from game.rules.traits.bosses import (
    attacks,
    centipede,
    cerberus,
    common,
    engine,
    gait,
    glutton,
    minotaur,
    mouse,
    prizes,
    released,
)

__all__ = [
    "attacks",
    "centipede",
    "cerberus",
    "common",
    "engine",
    "gait",
    "glutton",
    "minotaur",
    "mouse",
    "prizes",
    "released",
]
