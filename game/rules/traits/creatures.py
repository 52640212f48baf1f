"""What makes one creature unlike another."""

from game.rules.aiming import tiles_near
from game.rules.components import NOBODY, Halved
from game.rules.events import Cause, Hurt
from game.rules.flow import March
from game.rules.harm import blast, break_wall, hurt, kill, slide
from game.rules.hooks import Trait
from game.rules.lights import flows_to, landscape
from game.rules.state import FieldKey, State
from game.rules.terrain import CRACKED
from game.rules.traits.objects import Shines


class Bursts(Trait, frozen=True):
    """Blows up when it bites or dies, unless a pit swallows it."""

    damage: int
    breaks_solid_walls: bool = False

    def on_bite(self, state: State, entity: int, victim: int) -> bool:
        kill(state, entity, "spent")
        return True

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        if cause not in ("pit", "altar", "eaten"):
            blast(state, tile, self.damage, entity, breaks_solid_walls=self.breaks_solid_walls)


class Charges(Trait, frozen=True):
    """Chooses only its first step, and slides straight on for the rest of its speed."""

    def after_step(self, state: State, entity: int, march: March) -> None:
        further, march.allowance[entity] = march.allowance.item(entity) - 1, 0
        while further and state.entities.tile[entity] and slide(state, entity, state.entities.facing[entity]):
            further -= 1


class Tunnels(Trait, frozen=True):
    def after_step(self, state: State, entity: int, march: March) -> None:
        if state.terrain.at[state.entities.tile[entity]] == CRACKED:
            break_wall(state, state.entities.tile[entity])


class Snuffs(Trait, frozen=True):
    """One bite puts out a decoy."""

    def on_bite(self, state: State, entity: int, victim: int) -> bool:
        kind = state.kind(victim)
        if not any(isinstance(trait, Shines) for trait in kind.traits) or kind.is_friend:
            return False
        hurt(state, victim, state.entities.hp[victim], "bite", entity)
        return True


class Splits(Trait, frozen=True):
    """Caught on a ridge, it leaves half of itself on the other side."""

    def before_flow(self, state: State, entity: int, march: March) -> None:
        entities, tile = state.entities, state.entities.tile[entity]
        half = entities.hp[entity] // 2
        if half == 0 or entities.get(entity, Halved) is not None:
            return
        basins = landscape(state).basins
        for across in (tile + step for step in state.board.steps):
            if state.is_bare(across) and basins[across] != basins[tile]:
                twin = state.create(state.key(entity), across)
                entities.hp[twin] = half
                entities.hp[entity] -= half
                state.events.append(Hurt(entity, tile, half, 0, "split", entity))
                for part in entity, twin:
                    entities.set(part, Halved())
                return


class Shielded(Trait, frozen=True):
    """No weapon hurts it in the hands of the light that it is walking toward."""

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        return 0 if cause == "weapon" and flows_to(state, entity) == source else amount


class Stalks(Trait, frozen=True):
    """Marks the explorer with the least health as it arrives, and counts no other light while they remain."""

    def on_created(self, state: State, entity: int) -> None:
        quarry = min(state.explorers(), key=state.entities.hp.__getitem__, default=NOBODY)
        state.entities.course[entity] = state.course_number(FieldKey(state.kind(entity).gait, quarry))


class Immovable(Trait, frozen=True):
    def on_push(self, state: State, entity: int, step: int) -> bool:
        return True


class Petrifies(Trait, frozen=True):
    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        if cause not in ("pit", "altar", "eaten") and state.is_bare(tile):
            state.reshape(tile, CRACKED)


class Drums(Trait, frozen=True):
    """Drums do not add up."""

    bonus: int
    reach: int

    def before_flow(self, state: State, entity: int, march: March) -> None:
        entities = state.entities
        for tile in tiles_near(state.board, entities.tile[entity], self.reach):
            kin = state.body_at[tile]
            if (
                kin not in (NOBODY, entity)
                and entities.side[kin] == entities.side[entity]
                and kin < march.allowance.size
            ):
                march.allowance[kin] = entities.speed[kin] + self.bonus
