"""The Engine: a horde turned into its hoppers jams it."""

from game.rules.components import Dazed, Watchful
from game.rules.events import Died
from game.rules.harm import hurt, wear
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.strength import boss_bodies
from game.rules.traits.bosses.common import is_dazed, reel, refit


class Grinds(Trait, frozen=True):
    """Kills each creature that steps in, and damages the boss. Once full it becomes `into`, and the boss reels."""

    into: str
    damage: int

    def on_entered(self, state: State, entity: int, visitor: int) -> None:
        if state.kind(visitor).is_creature and not state.kind(visitor).boss:
            hurt(state, visitor, state.entities.hp[visitor], "pit", entity)
            for boss in boss_bodies(state)[:1]:
                hurt(state, boss, self.damage, "crash", entity)
            tile = state.entities.tile[entity]
            wear(state, entity)
            if not state.entities.tile[entity]:
                state.create(self.into, tile)
                for boss in boss_bodies(state)[:1]:
                    reel(state, boss)


class Chokes(Trait, frozen=True):
    """Takes 1 for each creature that dies while one of `vents` is on the board.

    Without it, a party whose relics destroy the horde would have nothing left to send into the hoppers.
    """

    vents: tuple[str, ...]

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, Watchful())

    def on_any_death(self, state: State, entity: int, death: Died) -> None:
        if state.kind(death.entity).is_creature and any(state.find(key) for key in self.vents):
            hurt(state, entity, 1, "crash", death.entity)


def levers(state: State) -> list[int]:
    kinds = state.catalog.kinds
    keys = (key for key in kinds if any(isinstance(trait, Diverts) for trait in kinds[key].traits))
    return [lever for key in keys for lever in state.find(key)]


class Diverts(Trait, frozen=True):
    """A lever that never wears out: each fixture of a kind in `old` becomes the kind at the same place in `new`.

    All levers of its kind move as one, once a round.
    """

    old: tuple[str, ...]
    new: tuple[str, ...]

    def can_use(self, state: State, entity: int) -> bool:
        return not is_dazed(state, entity)

    def on_use(self, state: State, entity: int, user: int) -> None:
        for lever in state.find(state.key(entity)):
            state.entities.set(lever, Dazed())
        refit(state, dict(zip(self.old, self.new, strict=False)), entity)
