"""The Centipede: a wall that walks, and that a Flare makes careless of traps."""

from itertools import pairwise

from game.nav.slope import NO_ROUTE
from game.rules.components import NOBODY, Follows, Watchful
from game.rules.events import Cause, Died, Slid
from game.rules.flow import March
from game.rules.harm import hurt, kill, settle
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.strength import boss_bodies
from game.rules.terrain import BARRED, FLOOR
from game.rules.traits.bosses.common import flarers, is_reeling, reel, toll_of_death
from game.rules.traits.bosses.gait import Way, slope_for, stay_put, stride
from game.rules.traits.bosses.released import Coiled, body_behind


def _link(state: State, chain: list[int]) -> None:
    for leader, part in pairwise(chain):
        state.entities.set(part, Follows(leader))


def tail_of(state: State, head: int) -> int:
    return [head, *body_behind(state, head)][-1]


def _has_trap(state: State, tile: int) -> bool:
    return state.fixture_at[tile] != NOBODY and state.kind(state.fixture_at[tile]).hazard > 0


class Scuttles(Trait, frozen=True):
    """A head. At a Flare it runs further, and each trap that it crushes tears off its last part.

    It then reels, and each kill that pays costs its tail 1.
    """

    part: str
    haste: int
    length: int = 0  # of the body that it starts with

    def on_created(self, state: State, entity: int) -> None:
        """Its body lies straight back, and turns only where it must."""
        state.entities.set(entity, Watchful())
        chain, step = [entity], -1
        for _ in range(self.length):
            tile = state.entities.tile[chain[-1]]
            if ways := [way for way in (step, *state.board.steps) if state.is_bare(tile + way)]:
                step = ways[0]
                chain.append(state.create(self.part, tile + step))
                state.reshape(tile + step, BARRED)
        _link(state, chain)

    def before_flow(self, state: State, entity: int, march: March) -> None:
        def traps_on(way: Way) -> int:
            return sum(_has_trap(state, tile) for tile in way[1:])

        heights, is_rushing = slope_for(state, entity, march), bool(flarers(state))
        if heights[state.entities.tile[entity]] == NO_ROUTE:
            self._turn_round(state, entity)
        else:
            steps = state.entities.speed[entity] + (self.haste if is_rushing else 0)
            for _ in stride(state, entity, heights, steps, traps_on):
                Coiled(state.key(entity), self.part).after_step(state, entity, march)
                if is_rushing and _has_trap(state, state.entities.tile[entity]):
                    self._tread(state, entity)
        stay_put(state, entity, march)

    def _tread(self, state: State, head: int) -> None:
        trap, last = state.fixture_at[state.entities.tile[head]], tail_of(state, head)
        hurt(state, last, state.entities.hp[last], "crash", trap)
        kill(state, trap, "spent")
        reel(state, head)
        settle(state)

    def on_any_death(self, state: State, entity: int, death: Died) -> None:
        reeling = (body for body in boss_bodies(state) if is_reeling(state, body))
        if (toll := toll_of_death(state, entity, death)) and entity == next(reeling):  # once, though there be two heads
            hurt(state, tail_of(state, entity), toll, "crash", death.entity)

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        return _if_last(state, entity, amount, cause)

    def on_push(self, state: State, entity: int, step: int) -> bool:
        return True

    def _turn_round(self, state: State, head: int) -> None:
        """Walled in by its own body, it comes out at the other end."""
        if body := body_behind(state, head):
            front, back = state.entities.tile[head], state.entities.tile[body[-1]]
            for entity, start, end in (head, front, back), (body[-1], back, front):
                state.relocate(entity, end)
                state.events.append(Slid(entity, start, end))
            state.reshape(front, BARRED)
            state.reshape(back, FLOOR)
            _link(state, [head, *reversed(body[:-1]), body[-1]])


def _if_last(state: State, entity: int, amount: int, cause: Cause) -> int:
    is_soft = cause == "weapon" and not body_behind(state, entity)
    return amount if is_soft or cause == "crash" else 0


class Trails(Trait, frozen=True):
    """A part of a long body, which is wall to everyone. Weapons hurt only the last. It dies into a trap."""

    leaves: str
    uses: int

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        return _if_last(state, entity, amount, cause)

    def on_push(self, state: State, entity: int, step: int) -> bool:
        return True

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        if state.terrain.at[tile] == BARRED:
            state.reshape(tile, FLOOR)
        if cause != "spent" and state.is_bare(tile):
            trap = state.create(self.leaves, tile)  # first, since it may replace the columns
            state.entities.hp[trap] = max(1, self.uses)


class Divides(Trait, frozen=True):
    """As it takes this form its tail becomes a second head, which goes off with the rear half."""

    def on_created(self, state: State, entity: int) -> None:
        if len(body := body_behind(state, entity)) < 2:
            return
        *parts, tail = body
        tile = state.entities.tile[tail]
        kill(state, tail, "spent")
        settle(state)
        if state.is_free(tile):
            _link(state, [state.create(state.key(entity), tile), *reversed(parts[len(parts) // 2 :])])
