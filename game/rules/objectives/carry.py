"""Pick up what is counted, and bring it to the stairs. The others need not follow."""

from game.rules.components import NOBODY, Carrying
from game.rules.hooks import Rule, Tally
from game.rules.state import State


class Carry(Rule, frozen=True):
    needs = ("stairs",)
    one_leaves = True

    def tally(self, state: State) -> Tally:
        """Picking it up is only half the job."""
        return Tally(state.setup.goal if self.is_done(state) else 0, state.setup.goal)

    def goals(self, state: State) -> list[int]:
        return Rule.goals(self, state) or state.find("stairs")

    def is_done(self, state: State) -> bool:
        return any(self._is_home(state, bearer) for bearer, _ in state.entities.all(Carrying))

    def is_lost(self, state: State) -> bool:
        """With its bearer."""
        return state.progress >= state.setup.goal and not state.entities.all(Carrying)

    def _is_home(self, state: State, bearer: int) -> bool:
        fixture = state.fixture_at[state.entities.tile[bearer]]
        return fixture != NOBODY and state.key(fixture) == "stairs"
