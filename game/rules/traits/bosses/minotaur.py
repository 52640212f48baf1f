"""The Minotaur: it walks downhill until a Flare is in line with it, and then charges, whatever stands between."""

from functools import partial
from itertools import chain

from game.rules.components import NOBODY
from game.rules.flow import March
from game.rules.harm import break_wall, hurt, kill, settle
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.terrain import CRACKED, FLOOR
from game.rules.traits.bosses.common import flarers, is_dazed, is_reeling, reel
from game.rules.traits.bosses.gait import Way, can_trample, slope_for, stay_put, stride, trample_on
from game.rules.traits.bosses.released import is_pillar


class Gores(Trait, frozen=True):
    """A pillar or a cracked wall falls on it. Any wall that it meets leaves it reeling, and it loses its next move.

    A `wild` one loses no move, charges anyone in line, goes through pillars, and takes half the damage from a wall.
    """

    pillar: str
    damage: int
    tiles: int
    wild: bool = False

    def _heading(self, state: State, tile: int) -> int:
        """The step that it would charge by from there, or 0."""
        board, tiles = state.board, state.entities.tile
        x, y = board.point(tile)
        for targets in flarers(state), state.explorers() if self.wild else []:
            offsets = [(there[0] - x, there[1] - y) for there in (board.point(tiles[who]) for who in targets)]
            if lines := [(abs(dx + dy), dx + dy * board.stride) for dx, dy in offsets if (dx == 0) != (dy == 0)]:
                distance, span = min(lines)
                return span // distance
        return 0

    def before_flow(self, state: State, entity: int, march: March) -> None:
        if not is_dazed(state, entity) and (self.wild or not is_reeling(state, entity)):
            heights, speed = slope_for(state, entity, march), state.entities.speed[entity]
            for _ in chain([None], stride(state, entity, heights, speed, partial(self._would_crash, state))):
                if step := self._heading(state, state.entities.tile[entity]):
                    state.entities.facing[entity] = step
                    self._charge(state, entity, step)
                    break
        stay_put(state, entity, march)

    def _would_crash(self, state: State, way: Way) -> bool:
        for tile in way:
            if step := self._heading(state, tile):
                ahead = range(tile + step, tile + step * (self.tiles + 1), step)
                stops = (one for one in ahead if state.terrain.at[one] != FLOOR or not can_trample(state, one))
                return self._would_fall(state, next(stops, tile))
        return False

    def _is_pillar(self, state: State, tile: int) -> bool:
        return state.fixture_at[tile] != NOBODY and state.key(state.fixture_at[tile]) == self.pillar

    def _would_fall(self, state: State, tile: int) -> bool:
        return self._is_pillar(state, tile) or state.terrain.at[tile] == CRACKED or is_pillar(state.terrain, tile)

    def _fell(self, state: State, tile: int) -> None:
        if self._is_pillar(state, tile):
            kill(state, state.fixture_at[tile], "spent")
            settle(state)
        else:
            break_wall(state, tile)

    def _charge(self, state: State, entity: int, step: int) -> None:
        for _ in range(self.tiles):
            ahead = state.entities.tile[entity] + step
            is_stopped = state.terrain.at[ahead] != FLOOR
            if is_stopped:
                reel(state, entity)
            if self._would_fall(state, ahead):
                self._fell(state, ahead)
                hurt(state, entity, self.damage, "crash")
                is_stopped = not self.wild
            elif is_stopped and self.wild:
                hurt(state, entity, self.damage // 2, "crash")
            if not state.entities.tile[entity]:
                return
            if is_stopped or not trample_on(state, entity, step):
                return
