"""The Clockworks' rule: a pivot swings a wall from one of its sides to another, by one step of Origin Shift.

With the maze rooted at the cell behind a wall, the origin steps onto the pivot: that wall opens, and the passage by
which the pivot used to lead to the origin shuts. One loop is made and then cut, so whatever was joined stays joined,
and a perfect maze stays perfect.
"""

from functools import lru_cache
from typing import NamedTuple

from game.rules.components import NOBODY, NOWHERE, Swung
from game.rules.events import Turned
from game.rules.harm import hurt, wear
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.terrain import CRACKED, FLOOR, WALL
from game.rules.world import room_near

_LONGEST_LOOP = 400  # tiles searched, so that a pivot costs the same on a board of any size


class Swing(NamedTuple):
    opens: int
    shuts: int


@lru_cache(maxsize=64)
def swing_at(ground: bytes, steps: tuple[int, ...], hub: int, last: int, gates: frozenset[int]) -> Swing | None:
    """The first wall that can go, clockwise from the side `last`.

    The loop never counts on one of the `gates`, so that no pull of a lever can leave a turned maze in two parts.
    """

    def is_doorway(step: int) -> bool:
        across = steps[(steps.index(step) + 1) % 4]
        flanks = ground[hub + step + across], ground[hub + step - across]
        return hub + step not in gates and all(flank in (WALL, CRACKED) for flank in flanks)

    way_out = {hub + step: step for step in steps if ground[hub + step] == FLOOR and hub + step not in gates}
    queue = list(way_out)
    for tile in queue:
        for beside in (tile + step for step in steps if len(queue) < _LONGEST_LOOP):
            if ground[beside] == FLOOR and beside != hub and beside not in way_out and beside not in gates:
                way_out[beside] = way_out[tile]
                queue.append(beside)
    for step in steps[last + 1 :] + steps[: last + 1]:
        old_way = way_out.get(hub + 2 * step)
        if old_way and ground[hub + step] == WALL and is_doorway(step) and is_doorway(old_way):
            return Swing(hub + step, hub + old_way)
    return None


class Turns(Trait, frozen=True):
    """After the bites, and at once for Hands, which wear it out. It sweeps a creature aside; anything else holds it."""

    damage: int  # to a creature in the way, when Hands slam it
    gate: str  # the kind that marks a passage which a lever can shut

    def next_swing(self, state: State, entity: int) -> Swing | None:
        """What it would do now, were nobody in the wall's way."""
        tiles, swung = state.entities.tile, state.entities.get(entity, Swung) or Swung()
        gates = frozenset(tiles[gate] for gate in state.find(self.gate))
        swing = swing_at(state.terrain.at.tobytes(), state.board.steps, tiles[entity], swung.side, gates)
        return swing if swing and state.fixture_at[swing.shuts] == NOBODY else None

    def after_bites(self, state: State, entity: int) -> None:
        if swing := self.next_swing(state, entity):
            _swing(state, entity, swing)

    def can_use(self, state: State, entity: int) -> bool:
        swing = self.next_swing(state, entity)
        return swing is not None and not is_held(state, swing)

    def on_use(self, state: State, entity: int, user: int) -> None:
        if swing := self.next_swing(state, entity):
            hurt(state, state.body_at[swing.shuts], self.damage, "boulder", entity)
            _swing(state, entity, swing)
        wear(state, entity)


def is_held(state: State, swing: Swing) -> bool:
    if (body := state.body_at[swing.shuts]) == NOBODY:
        return False
    kind = state.kind(body)
    return not kind.is_creature or kind.boss or any(trait.overrides("on_push") for trait in kind.traits)


def _swing(state: State, pivot: int, swing: Swing) -> None:
    if is_held(state, swing):
        return
    body, aside = state.body_at[swing.shuts], NOWHERE
    if body != NOBODY:
        if (aside := next(room_near(state, swing.shuts), NOWHERE)) == NOWHERE:
            return
        state.relocate(body, aside)
    state.entities.set(pivot, Swung(state.board.steps.index(swing.shuts - state.entities.tile[pivot])))
    state.events.append(Turned(pivot, swing.opens, swing.shuts, body, aside))
    state.reshape(swing.opens, FLOOR)
    state.reshape(swing.shuts, WALL)
