"""How a boss strikes at the party: round where it stops, and on tiles that it marked a round before."""

from collections.abc import Iterable
from typing import Literal

from game.rules.aiming import ray
from game.rules.components import NOBODY, PARTY, Marked
from game.rules.events import Bit, Blasted, Hurt
from game.rules.harm import hurt
from game.rules.hooks import Trait
from game.rules.lights import beacons
from game.rules.state import State
from game.rules.terrain import FLOOR
from game.rules.traits.bosses.common import is_dazed, tiles_within
from game.rules.traits.bosses.released import body_behind

_WIDEST = 3  # steps round a mark: a whole move still gets clear


def lash(state: State, entity: int, tiles: Iterable[int], damage: int) -> list[int]:
    """Bite the explorers and decoys on these tiles, and return them."""
    start = state.entities.tile[entity]
    bodies = (state.body_at[tile] for tile in (() if is_dazed(state, entity) else tiles))
    bitten = [body for body in bodies if body != NOBODY and state.entities.side[body] == PARTY]
    for body in bitten:
        state.events.append(Bit(entity, body, start, state.entities.tile[body], 0))
        hurt(state, body, damage, "bite", entity)
    return bitten


class Lashes(Trait, frozen=True):
    """Once creatures have moved, it bites every explorer and decoy within so many steps."""

    damage: int
    reach: int

    def after_flow(self, state: State, entity: int) -> None:
        lash(state, entity, tiles_within(state, state.entities.tile[entity], self.reach), self.damage)


class Aims(Trait, frozen=True):
    """After the bites it marks tiles, round every light or round its own body. It strikes them after the next moves."""

    at: Literal["lights", "body"]
    damage: int
    reach: int
    straight: bool = False  # along rows and columns alone, as far as a wall
    widens: int = 0  # by a step for each so much health that it has just lost
    crushes: bool = False  # creatures too, and they pay
    at_once: bool = False  # it has its first marks as it takes this form

    def on_created(self, state: State, entity: int) -> None:
        if self.at_once:
            self.after_bites(state, entity)

    def after_bites(self, state: State, entity: int) -> None:
        if self.at == "lights":
            centres = [light.tile for light in beacons(state)]
        else:
            centres = [state.entities.tile[part] for part in (entity, *body_behind(state, entity))]
        tiles = {tile for centre in centres for tile in (centre, *self._round(state, entity, centre))}
        state.entities.set(entity, Marked(tuple(sorted(tile for tile in tiles if state.terrain.at[tile] == FLOOR))))

    def _round(self, state: State, entity: int, centre: int) -> list[int]:
        if self.straight:
            return [tile for step in state.board.steps for tile in ray(state, centre, step, self.reach)]
        if not self.widens:
            return tiles_within(state, centre, self.reach)
        lost = sum(event.amount for event in state.events if isinstance(event, Hurt) and event.entity == entity)
        return tiles_within(state, centre, min(_WIDEST, self.reach + lost // self.widens))

    def after_flow(self, state: State, entity: int) -> None:
        if marked := state.entities.get(entity, Marked):
            state.entities.discard(entity, Marked)
            state.events.append(Blasted(marked.tiles))
            for body in [state.body_at[tile] for tile in marked.tiles]:
                if (
                    body != NOBODY
                    and not state.kind(body).boss
                    and (self.crushes or state.entities.side[body] == PARTY)
                ):
                    hurt(state, body, self.damage, "blast", entity)
