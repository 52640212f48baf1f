"""The Glutton: it eats whatever comes near, and some of that explodes."""

from game.rules.components import NOBODY
from game.rules.events import Swallowed
from game.rules.harm import heal, hurt, kill
from game.rules.hooks import Trait
from game.rules.lights import beacons
from game.rules.state import State
from game.rules.traits.bosses.common import is_decoy, reel, tiles_within
from game.rules.traits.creatures import Bursts


def disagrees(state: State, meal: int) -> bool:
    return any(isinstance(trait, Bursts) for trait in state.kind(meal).traits)


class Gulps(Trait, frozen=True):
    """Eats each creature that stops within reach, and every decoy anywhere.

    A meal that bursts hurts it and leaves it reeling; others heal it.
    """

    reach: int
    damage: int
    heals: int

    def after_flow(self, state: State, entity: int) -> None:
        mouth = state.entities.tile[entity]
        bodies = [state.body_at[tile] for tile in tiles_within(state, mouth, self.reach)]
        meals = [body for body in bodies if body != NOBODY and state.kind(body).is_creature]
        meals += [light.entity for light in beacons(state) if is_decoy(state, light.entity)]
        for meal in meals:
            state.events.append(Swallowed(entity, meal, mouth, state.entities.tile[meal]))
            kill(state, meal, "eaten")
        bombs = sum(disagrees(state, meal) for meal in meals)
        # One sum, so that a full belly is no waste of what it eats.
        loss = self.damage * bombs - self.heals * (len(meals) - bombs)
        if loss < 0:
            heal(state, entity, -loss)
        hurt(state, entity, loss, "crash")
        if bombs:
            reel(state, entity)
