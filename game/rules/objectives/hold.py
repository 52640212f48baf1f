"""Keep what is guarded standing until the last round ends, and finish by then whatever is counted."""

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
        is_delivered = state.progress > 0 and not state.guarded()  # a reliquary has reached the stairs
        return state.failed or is_delivered or (self.is_done(state) and _is_clear(state))

    def is_lost(self, state: State) -> bool:
        return not self.is_done(state) and _is_clear(state)


def _is_clear(state: State) -> bool:
    return not (coming_waves(state) or state.creature_count())
