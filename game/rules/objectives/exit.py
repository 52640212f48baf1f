"""Do what opens the stairs, and then get everyone to them."""

from game.rules.components import Follows
from game.rules.hooks import Rule, Tally
from game.rules.state import State


class Exit(Rule, frozen=True):
    needs = ("stairs",)
    buries = True

    def is_decided(self, state: State) -> bool:
        return False

    def opens_stairs(self, state: State) -> bool:
        return self.is_done(state)

    def goals(self, state: State) -> list[int]:
        return state.find("stairs") if self.opens_stairs(state) else Rule.goals(self, state)

    def tally(self, state: State) -> Tally:
        if self.opens_stairs(state):
            return Tally(len(state.escaped), len(state.party))
        if bosses := [entity for entity in self.goals(state) if state.kind(entity).boss]:
            health = sum(state.entities.hp[boss] for boss in bosses) + len(state.entities.all(Follows))
            return Tally(health, unit="health")
        return Rule.tally(self, state)
