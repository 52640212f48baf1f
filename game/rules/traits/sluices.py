"""The Cellars' rule: a sluice sends water down its channel."""

from game.rules.components import NOBODY, Opened
from game.rules.events import Surged
from game.rules.harm import hurt, wear
from game.rules.hooks import Trait
from game.rules.state import State


class Floods(Trait, frozen=True):
    """Hands open it. The water comes between the moves and the bites, so a river can be led in first."""

    channel: str
    damage: int

    def course(self, state: State, entity: int) -> list[int]:
        """Every tile of channel that is joined to the sluice, nearest first."""
        tiles = [state.entities.tile[entity]]
        for tile in tiles:
            for beside in (tile + step for step in state.board.steps):
                fixture = state.fixture_at[beside]
                if fixture != NOBODY and state.key(fixture) == self.channel and beside not in tiles:
                    tiles.append(beside)
        return tiles[1:]

    def can_use(self, state: State, entity: int) -> bool:
        return state.entities.get(entity, Opened) is None

    def on_use(self, state: State, entity: int, user: int) -> None:
        state.entities.set(entity, Opened())

    def after_flow(self, state: State, entity: int) -> None:
        if state.entities.get(entity, Opened) is None:
            return
        state.entities.discard(entity, Opened)
        course = self.course(state, entity)
        state.events.append(Surged(entity, tuple(course)))
        for body in [state.body_at[tile] for tile in course]:
            if body != NOBODY and not state.kind(body).flies:
                hurt(state, body, self.damage, "water", entity)
        wear(state, entity)
