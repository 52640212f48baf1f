"""What ending the turn would do: the real rules, run on a copy."""

from game.rules.commands import EndTurn, perform
from game.rules.events import Flowed
from game.rules.state import State


class Forecast:
    def __init__(self, state: State) -> None:
        self.after = state.copy()
        self.events = [] if state.outcome else perform(self.after, EndTurn())

    @property
    def flow(self) -> Flowed | None:
        return next((event for event in self.events if isinstance(event, Flowed)), None)
