"""Keep what is guarded standing until the last round ends, and by then finish whatever is counted."""

from game.rules.ending import end_battle
from game.rules.hooks import Rule, Tally
from game.rules.state import State
from game.rules.world import coming_waves


class Hold(Rule, frozen=True):
    is_held = True

    def tally(self, state: State) -> Tally:
        if state.setup.goal:
            return Rule.tally(self, state)
        return Tally(sum(state.entities.hp[shrine] for shrine in state.guarded()), unit="health")

    def is_decided(self, state: State) -> bool:
        is_done = state.progress >= state.setup.goal
        return state.failed or (is_done and not state.creature_count() and not coming_waves(state))

    def after_bites(self, state: State) -> None:
        if state.round == state.setup.last_round:
            state.failed |= state.progress < state.setup.goal
            end_battle(state)
