"""The Mouse: a micromouse that floods its own map of the maze, and races on it at a Flare."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.kernels import Ints
from game.nav import Board
from game.nav.slope import NO_ROUTE, add_light
from game.rules.components import KnownWalls
from game.rules.events import Cause, Forgot
from game.rules.flow import March
from game.rules.harm import hurt
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.terrain import FLOOR, WALL
from game.rules.traits.bosses.common import flarers, is_dazed, reel, refit
from game.rules.traits.bosses.gait import Way, stay_put, trample_on, ways_down


@lru_cache(maxsize=64)
def _imagined(width: int, height: int, walls: tuple[int, ...]) -> Board:
    blank = Board(np.ones((height, width), np.bool_))
    cells = np.ones(blank.cells.size, np.bool_)
    cells[list(walls)] = False
    return Board(blank.unpad(cells))


def _solid_walls(state: State) -> KnownWalls:
    return KnownWalls(tuple(np.flatnonzero(state.board.pad(state.terrain.grid == WALL)).tolist()))


def _flood(state: State, known: KnownWalls) -> Ints:
    """The heights on its own map: to the Flare, or else to the explorers. No decoy fools it."""
    board = _imagined(state.board.width, state.board.height, known.tiles)
    heights = np.full(board.cells.size, NO_ROUTE, np.int32)
    for explorer in flarers(state) or state.explorers():
        if board.cells[tile := state.entities.tile[explorer]]:
            add_light(heights, state.navigation.flat_field(board, tile), 0)
    return heights


class Races(Trait, frozen=True):
    """It knows the solid walls, and learns any other by meeting it: gently at a walk, and at a Flare by a crash that
    costs it `damage`, and 1 more for each step of the run up. A blow from a weapon makes it forget what it has learned.
    """

    haste: int
    damage: int
    reckless: bool = False  # runs on after a crash, and forgets its map every round

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, _solid_walls(state))

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        if cause == "weapon":
            self.on_created(state, entity)
            state.events.append(Forgot(entity, state.entities.tile[entity]))
        return amount

    def before_flow(self, state: State, entity: int, march: March) -> None:
        if not is_dazed(state, entity) and (known := state.entities.get(entity, KnownWalls)):
            self._run(state, entity, known)
        stay_put(state, entity, march)

    def after_bites(self, state: State, entity: int) -> None:
        if self.reckless:
            self.on_created(state, entity)

    def _run(self, state: State, entity: int, known: KnownWalls) -> None:
        def rashness(way: Way) -> tuple[bool, int]:
            """Of equal ways it takes the one with the worst crash, so that no hit hangs on a tie."""
            return state.terrain.at[way[-1]] != FLOOR, len(way)

        is_racing = bool(flarers(state))
        steps = state.entities.speed[entity] + (self.haste if is_racing else 0)
        while steps and state.entities.tile[entity]:
            way = max(ways_down(state, _flood(state, known), state.entities.tile[entity], steps), key=rashness)
            is_walled = rashness(way)[0]
            run_up = list(pairwise(way[:-1] if is_walled else way))
            if not all(trample_on(state, entity, ahead - tile) for tile, ahead in run_up) or not is_walled:
                return
            known, steps = KnownWalls((*known.tiles, way[-1])), steps - len(run_up) - 1
            state.entities.set(entity, known)
            if is_racing:
                hurt(state, entity, self.damage + len(run_up), "crash", state.fixture_at[way[-1]])
                reel(state, entity)
                if not self.reckless:
                    return


class Refits(Trait, frozen=True):
    """As it takes this form, each fixture of a kind in `old` becomes the kind at the same place in `new`."""

    old: tuple[str, ...]
    new: tuple[str, ...]

    def on_created(self, state: State, entity: int) -> None:
        refit(state, dict(zip(self.old, self.new, strict=False)), entity)
