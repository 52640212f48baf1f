"""The things that open the stairs."""

from typing import ClassVar

from game.rules.events import Progressed
from game.rules.harm import kill
from game.rules.hooks import Trait
from game.rules.state import State


def advance(state: State, tile: int) -> None:
    state.progress += 1
    state.events.append(Progressed(tile))


class Unseals(Trait, frozen=True):
    usable: ClassVar[bool] = True

    def on_use(self, state: State, entity: int, user: int) -> None:
        advance(state, state.entities.tile[entity])
        kill(state, entity, "spent")
