"""Cerberus: it runs at the Flare, while each head wants whoever is nearest, and so it pulls itself apart."""

from game.rules.flow import March
from game.rules.harm import hurt
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.traits.bosses.attacks import lash
from game.rules.traits.bosses.common import flarers, reel, tiles_within
from game.rules.traits.bosses.gait import Way, slope_for, stay_put, stride


class Torn(Trait, frozen=True):
    """Bites everyone within reach, and runs. Each explorer that it bit tears it, if the Flare is beyond that reach."""

    reach: int
    bite: int
    damage: int
    runs_first: bool = False

    def before_flow(self, state: State, entity: int, march: March) -> None:
        def harm(way: Way) -> int:
            return self._held(state, way[-1]) if self.runs_first else 0

        if not self.runs_first:
            self._snap(state, entity)
        if state.entities.tile[entity]:
            for _ in stride(state, entity, slope_for(state, entity, march), state.entities.speed[entity], harm):
                pass
        if self.runs_first and state.entities.tile[entity]:
            self._snap(state, entity)
        stay_put(state, entity, march)

    def _held(self, state: State, tile: int) -> int:
        """How many explorers would tear it there."""
        near = {state.body_at[other] for other in tiles_within(state, tile, self.reach)}
        return len(near.intersection(state.party)) if set(flarers(state)) - near else 0

    def _snap(self, state: State, entity: int) -> None:
        tile = state.entities.tile[entity]
        held = self._held(state, tile)
        if lash(state, entity, tiles_within(state, tile, self.reach), self.bite) and held:
            hurt(state, entity, self.damage * held, "crash")
            reel(state, entity)
