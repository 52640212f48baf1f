"""Relics of masonry: walls that move, and stones for a river to queue at."""

from game.rules.aiming import is_safe_floor, tiles_near
from game.rules.charms.common import announce, has_acted, is_prey, leave, smite
from game.rules.events import Bit, Died, Event, Reshaped
from game.rules.hooks import RelicEffect
from game.rules.state import State


class Petrify(RelicEffect, frozen=True):
    """The round's first creature to bite an explorer dies, and leaves something."""

    kind: str

    def react(self, state: State, event: Event) -> None:
        if not (isinstance(event, Bit) and event.victim in state.party and is_prey(state, event.entity)):
            return
        if not has_acted(state, self):
            tile = state.entities.tile[event.entity]
            smite(state, self, [tile], state.entities.hp[event.entity])
            leave(state, self, self.kind, [tile])


class Marks(RelicEffect, frozen=True):
    """One of these traps leaves something as it is used up, or beside it if the column has covered its tile."""

    kinds: tuple[str, ...]
    kind: str

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Died) and state.key(event.entity) in self.kinds:
            around = (event.tile + step for step in (0, *state.board.steps))
            leave(state, self, self.kind, [tile for tile in around if is_safe_floor(state, tile)][:1])


class Chips(RelicEffect, frozen=True):
    """Stone flies from a wall that rises or opens, and from one of these kinds as it breaks."""

    kinds: tuple[str, ...]
    damage: int
    reach: int

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Reshaped) or (isinstance(event, Died) and state.key(event.entity) in self.kinds):
            smite(state, self, tiles_near(state.board, event.tile, self.reach), self.damage, "boulder")


class Corners(RelicEffect, frozen=True):
    """What rolls turns toward a creature beside it, or else where a wall would stop it."""

    def steer(self, state: State, roller: int, step: int) -> int:
        tile = state.entities.tile[roller]
        ways = [step, *(way for way in state.board.steps if way not in (step, -step))]
        hunted = [way for way in ways if is_prey(state, state.body_at[tile + way])]
        chosen = next(iter(hunted or [way for way in ways if state.is_free(tile + way)]), step)
        if chosen != step:
            announce(state, self, [tile])
        return chosen
