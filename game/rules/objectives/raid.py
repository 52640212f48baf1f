"""Finish what is counted, which ends the floor on the spot."""

from game.rules.hooks import Rule


class Raid(Rule, frozen=True):
    """Every default suits it."""
