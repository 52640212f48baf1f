"""Keep what is guarded standing until the last round ends or, where something is counted, until that is done."""

from game.rules.harm import hurt, settle
from game.rules.hooks import Rule, Tally
from game.rules.state import State
from game.rules.world import coming_waves


class Hold(Rule, frozen=True):
    is_held = True

    rush: int = 0  # for every so many creatures left at the end, each shrine takes 1: stalling them is not enough

    def rush_of(self, creatures: int) -> int:
        return creatures // self.rush if self.rush else 0

    def on_time_up(self, state: State) -> None:
        for shrine in state.guarded():
            hurt(state, shrine, self.rush_of(state.creature_count()), "rush")
        settle(state)

    def tally(self, state: State) -> Tally:
        if state.setup.goal:
            return Rule.tally(self, state)
        return Tally(sum(state.entities.hp[shrine] for shrine in state.guarded()), unit="health")

    def is_decided(self, state: State) -> bool:
        if state.setup.goal:
            return Rule.is_decided(self, state)
        is_delivered = state.progress > 0 and not state.guarded()  # a reliquary has reached the stairs
        return state.failed or is_delivered or not (coming_waves(state) or state.creature_count())
