"""The Cellars' rule: a sluice sends water down its channel."""

from collections.abc import Callable, Iterator
from itertools import islice

from game.rules.components import NOBODY, Opened
from game.rules.events import Surged
from game.rules.harm import hurt, wear
from game.rules.hooks import Trait
from game.rules.state import State


class Floods(Trait, frozen=True):
    """Hands open it. The water comes between the moves and the bites, so a river can be led in first."""

    channel: str
    damage: int
    spill: int  # more creatures that it takes, from the queue behind those in the channel

    def course(self, state: State, entity: int) -> list[int]:
        """Every tile of channel that is joined to the sluice, nearest first."""

        def is_channel(tile: int) -> bool:
            return state.fixture_at[tile] != NOBODY and state.key(state.fixture_at[tile]) == self.channel

        return list(_joined(state, [state.entities.tile[entity]], is_channel))

    def can_use(self, state: State, entity: int) -> bool:
        return state.entities.get(entity, Opened) is None

    def on_use(self, state: State, entity: int, user: int) -> None:
        state.entities.set(entity, Opened())

    def after_flow(self, state: State, entity: int) -> None:
        if state.entities.get(entity, Opened) is None:
            return
        state.entities.discard(entity, Opened)
        course = self.course(state, entity)
        course += self._queue_behind(state, course)
        state.events.append(Surged(entity, tuple(course)))
        for body in [state.body_at[tile] for tile in course]:
            if body != NOBODY and not state.kind(body).flies:
                hurt(state, body, self.damage, "water", entity)
        wear(state, entity)

    def _queue_behind(self, state: State, course: list[int]) -> list[int]:
        def holds_creature(tile: int) -> bool:
            return state.body_at[tile] != NOBODY and state.kind(state.body_at[tile]).is_creature

        return list(islice(_joined(state, list(filter(holds_creature, course)), holds_creature), self.spill))


def _joined(state: State, starts: list[int], fits: Callable[[int], bool]) -> Iterator[int]:
    """The other tiles that can be reached by way of those that fit, nearest first."""
    queue, seen = list(starts), set(starts)
    for tile in queue:
        for beside in (tile + step for step in state.board.steps):
            if beside not in seen and fits(beside):
                seen.add(beside)
                queue.append(beside)
                yield beside
