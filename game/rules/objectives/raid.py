"""Finish what is counted, which ends the floor on the spot."""

from game.rules.hooks import Rule
from game.rules.state import State


class Raid(Rule, frozen=True):
    def is_decided(self, state: State) -> bool:
        return state.failed or state.progress >= state.setup.goal
