"""What ending the turn would do: the real rules, run on a copy."""

from collections import Counter
from functools import cached_property

from game.rules.commands import EndTurn, apply
from game.rules.events import Appeared, Bit, Died, Event, Flowed, Hurt
from game.rules.state import State


class Forecast:
    def __init__(self, state: State) -> None:
        self.before = state
        self.after = state.copy()
        result = apply(self.after, EndTurn())
        self.events: list[Event] = result if isinstance(result, list) else []

    @cached_property
    def flow(self) -> Flowed | None:
        return next((event for event in self.events if isinstance(event, Flowed)), None)

    @cached_property
    def hurts(self) -> list[Hurt]:
        return [event for event in self.events if isinstance(event, Hurt)]

    @cached_property
    def bites(self) -> list[Bit]:
        return [event for event in self.events if isinstance(event, Bit)]

    @cached_property
    def arrivals(self) -> list[Appeared]:
        return [event for event in self.events if isinstance(event, Appeared)]

    @cached_property
    def deaths(self) -> dict[int, Died]:
        return {event.entity: event for event in self.events if isinstance(event, Died)}

    @cached_property
    def damage(self) -> Counter[int]:
        """Health lost, by entity."""
        totals: Counter[int] = Counter()
        for event in self.hurts:
            totals[event.entity] += event.amount
        return totals
