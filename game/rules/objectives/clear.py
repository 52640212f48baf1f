"""Destroy every creature, and every one that is still to come."""

from game.rules.hooks import Rule, Tally
from game.rules.state import State
from game.rules.world import coming_waves


class Clear(Rule, frozen=True):
    buries = forgives_falls = True
    triumph = "The board is clear"

    def goals(self, state: State) -> list[int]:
        creatures: list[int] = state.creatures().tolist()
        return creatures

    def tally(self, state: State) -> Tally:
        return Tally(state.creature_count(), unit="left")

    def is_done(self, state: State) -> bool:
        return not state.creature_count() and not coming_waves(state)
