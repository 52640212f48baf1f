"""The Engine: a horde turned into its hoppers jams it."""

from game.rules.components import Dazed
from game.rules.harm import hurt, wear
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.strength import boss_bodies
from game.rules.traits.bosses.common import is_dazed, reel, refit


class Grinds(Trait, frozen=True):
    """Kills each creature that steps in. Once full it becomes `into`."""

    into: str

    def on_entered(self, state: State, entity: int, visitor: int) -> None:
        if state.kind(visitor).is_creature:
            tile = state.entities.tile[entity]
            hurt(state, visitor, state.entities.hp[visitor], "pit", entity)
            wear(state, entity)
            if not state.entities.tile[entity]:
                state.create(self.into, tile)


class Resets(Trait, frozen=True):
    """After the bites, each fixture of a kind in `old` becomes the kind at the same place in `new`."""

    old: tuple[str, ...]
    new: tuple[str, ...]

    def after_bites(self, state: State, entity: int) -> None:
        refit(state, dict(zip(self.old, self.new, strict=False)), entity)


def levers(state: State) -> list[int]:
    kinds = state.catalog.kinds
    keys = (key for key in kinds if any(isinstance(trait, Diverts) for trait in kinds[key].traits))
    return [lever for key in keys for lever in state.find(key)]


class Diverts(Trait, frozen=True):
    """A lever that never wears out: each fixture of a kind in `old` becomes the kind at the same place in `new`.

    All levers of its kind move as one, once a round, and leave the boss reeling.
    """

    old: tuple[str, ...]
    new: tuple[str, ...]

    def can_use(self, state: State, entity: int) -> bool:
        return not is_dazed(state, entity)

    def on_use(self, state: State, entity: int, user: int) -> None:
        for lever in state.find(state.key(entity)):
            state.entities.set(lever, Dazed())
        for boss in boss_bodies(state):
            reel(state, boss)
        refit(state, dict(zip(self.old, self.new, strict=False)), entity)
