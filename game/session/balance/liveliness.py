"""What a round's plan was worth, against passing that turn."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.events import Earned, Event, Hurt
from game.rules.forecast import Forecast
from game.rules.state import State


class Gain(NamedTuple):
    health: int  # saved, of the party's and what it guards
    kills: int  # more by the ruin

    @property
    def is_live(self) -> bool:
        return self.health >= 2 or self.kills >= 2

    @property
    def is_earned_chain(self) -> bool:
        return self.kills >= 4


def harm_in(events: Sequence[Event], after: State) -> int:
    return sum(event.amount for event in events if isinstance(event, Hurt) and after.kind(event.entity).is_friend)


def _ruin_kills(events: Sequence[Event]) -> int:
    return sum(isinstance(event, Earned) and event.chain > 0 for event in events)


def gain_of(before: State, events: Sequence[Event], after: State) -> Gain:
    """`events` are the whole round's, as it was played."""
    passed = Forecast(before)
    saved = harm_in(passed.events, passed.after) - harm_in(events, after)
    return Gain(saved, _ruin_kills(events) - _ruin_kills(passed.events))
