"""The Minotaur: it walks downhill until a Flare is in line with it, and then charges, whatever stands between."""

from itertools import chain

from game.rules.components import NOBODY, Dazed
from game.rules.flow import March
from game.rules.harm import break_wall, hurt, kill, settle
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.terrain import CRACKED, FLOOR
from game.rules.traits.bosses.common import flarers, is_dazed, is_reeling, reel, stay_put, stride, trample_on
from game.rules.traits.bosses.released import is_pillar


class Gores(Trait, frozen=True):
    """A pillar or a cracked wall falls on it. Any wall that stops it leaves it reeling, and it loses its next move."""

    pillar: str
    damage: int
    tiles: int
    wild: bool = False  # with no Flare in line it charges anyone who is, and pillars do not stop it

    def _heading(self, state: State, entity: int) -> int:
        """The step that it would charge by, or 0."""
        board, tiles = state.board, state.entities.tile
        x, y = board.point(tiles[entity])
        for targets in flarers(state), state.explorers() if self.wild else []:
            offsets = [(there[0] - x, there[1] - y) for there in (board.point(tiles[who]) for who in targets)]
            if lines := [(abs(dx + dy), dx + dy * board.stride) for dx, dy in offsets if (dx == 0) != (dy == 0)]:
                distance, span = min(lines)
                return span // distance
        return 0

    def before_flow(self, state: State, entity: int, march: March) -> None:
        if is_reeling(state, entity):
            state.entities.set(entity, Dazed())
        if not is_dazed(state, entity):
            for _ in chain([None], stride(state, entity, march, state.entities.speed[entity])):
                if step := self._heading(state, entity):
                    state.entities.facing[entity] = step
                    self._charge(state, entity, step)
                    break
        stay_put(state, entity, march)

    def _fells(self, state: State, tile: int) -> bool:
        fixture = state.fixture_at[tile]
        if fixture != NOBODY and state.key(fixture) == self.pillar:
            kill(state, fixture, "spent")
            settle(state)
        elif state.terrain.at[tile] == CRACKED or is_pillar(state.terrain, tile):
            break_wall(state, tile)
        else:
            return False
        return True

    def _charge(self, state: State, entity: int, step: int) -> None:
        for _ in range(self.tiles):
            ahead = state.entities.tile[entity] + step
            is_stopped = state.terrain.at[ahead] != FLOOR
            if self._fells(state, ahead):
                hurt(state, entity, self.damage, "crash")
                is_stopped = not self.wild
            if not state.entities.tile[entity]:
                return
            if is_stopped:
                reel(state, entity)
                state.entities.set(entity, Dazed())
            if is_stopped or not trample_on(state, entity, step):
                return
