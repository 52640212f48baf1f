"""Cerberus: each head wants a different light, so a ridge pulls it apart."""

from game.rules.flow import March
from game.rules.harm import hurt
from game.rules.hooks import Trait
from game.rules.lights import landscape
from game.rules.state import State
from game.rules.traits.bosses.common import flarers, reel


def pulls(state: State, tile: int) -> list[int]:
    """The slots of the lights whose basins hold this tile or one next to it."""
    basins = landscape(state).basins.data
    return sorted({basins[tile + step] for step in (0, *state.board.steps)} - {-1})


class Torn(Trait, frozen=True):
    """Hurt at End Turn by standing on a Flare's ridge. Where three basins meet it is worse, and leaves it reeling."""

    by_two: int
    by_three: int

    def before_flow(self, state: State, entity: int, march: March) -> None:
        lit = flarers(state)
        lights = pulls(state, state.entities.tile[entity]) if lit else []
        if len(lights) > 1 and any(light in lit for light in lights):
            hurt(state, entity, self.by_two if len(lights) == 2 else self.by_three, "crash")
            if len(lights) > 2:
                reel(state, entity)
