"""The Mouse: a micromouse that floods its own map of the maze, and races on it at a Flare."""

from functools import lru_cache

import numpy as np

from game.kernels import Ints
from game.nav import Board
from game.nav.slope import NO_ROUTE, add_light, first_downhill
from game.rules.components import KnownWalls
from game.rules.events import Cause, Forgot
from game.rules.flow import March
from game.rules.harm import hurt
from game.rules.hooks import Trait
from game.rules.lights import beacons
from game.rules.state import State
from game.rules.terrain import FLOOR, WALL
from game.rules.traits.bosses.common import flarers, is_dazed, reel, refit, stay_put, trample_on


@lru_cache(maxsize=64)
def _imagined(width: int, height: int, walls: tuple[int, ...]) -> Board:
    blank = Board(np.ones((height, width), np.bool_))
    cells = np.ones(blank.cells.size, np.bool_)
    cells[list(walls)] = False
    return Board(blank.unpad(cells))


def _solid_walls(state: State) -> KnownWalls:
    return KnownWalls(tuple(np.flatnonzero(state.board.pad(state.terrain.grid == WALL)).tolist()))


def _flood(state: State, tile: int, known: KnownWalls) -> tuple[Ints, bool]:
    """The heights on its own map, and whether a Flare is the nearest light there."""
    board = _imagined(state.board.width, state.board.height, known.tiles)
    heights, lit, to_flare = np.full(board.cells.size, NO_ROUTE, np.int32), flarers(state), []
    for light in beacons(state):
        if board.cells[light.tile]:
            field = state.navigation.flat_field(board, light.tile)
            add_light(heights, field, light.offset)
            if light.entity in lit and field[tile] >= 0:
                to_flare.append(field.item(tile) + light.offset)
    if heights[tile] not in to_flare:
        return heights, False
    heights.fill(NO_ROUTE)  # a tie goes to the Flare, all the way
    for explorer in lit:
        if board.cells[state.entities.tile[explorer]]:
            add_light(heights, state.navigation.flat_field(board, state.entities.tile[explorer]), 0)
    return heights, True


class Races(Trait, frozen=True):
    """It knows the solid walls, and learns any other by meeting it: gently at a walk, and at a Flare by a crash that
    costs it `damage`, and 1 more for each step of the run up. A blow from a weapon makes it forget what it has learned.
    """

    haste: int
    damage: int
    bounces: bool = False  # runs on after a crash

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

    def _run(self, state: State, entity: int, known: KnownWalls) -> None:
        entities, run_up = state.entities, 0
        heights, is_racing = _flood(state, entities.tile[entity], known)
        for _ in range(entities.speed[entity] + (self.haste if is_racing else 0)):
            tile = entities.tile[entity]
            if not tile or (way := first_downhill(heights, tile, state.board.stride)) < 0:
                return
            step = entities.facing[entity] = state.board.steps[way]
            if state.terrain.at[tile + step] == FLOOR:
                if not trample_on(state, entity, step):
                    return
                run_up += 1
                continue
            known = KnownWalls((*known.tiles, tile + step))
            entities.set(entity, known)
            if is_racing:
                hurt(state, entity, self.damage + run_up, "crash")
                reel(state, entity)
                if not self.bounces:
                    return
            heights, run_up = _flood(state, tile, known)[0], 0


class Refits(Trait, frozen=True):
    """As it takes this form, each fixture of a kind in `old` becomes the kind at the same place in `new`."""

    old: tuple[str, ...]
    new: tuple[str, ...]

    def on_created(self, state: State, entity: int) -> None:
        refit(state, dict(zip(self.old, self.new, strict=False)), entity)
