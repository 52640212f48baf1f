"""The three bosses as version 0.1.0 had them, which its saves and replays still name."""

from functools import lru_cache

import numpy as np

from game.mazes.contest import neighbour
from game.mouse.wall_map import WallMap
from game.nav.slope import NO_ROUTE
from game.rules.components import NOWHERE, STILL, Dazed, Follows, KnownWalls
from game.rules.events import Cause, Died, Shifted, Walked
from game.rules.flow import March
from game.rules.harm import arrive, break_wall, hurt, kill
from game.rules.hooks import Trait
from game.rules.lights import beacons
from game.rules.state import State
from game.rules.terrain import BARRED, CRACKED, FLOOR, WALL, Terrain
from game.rules.traits.creatures import Charges
from game.rules.traits.objectives import advance


class Armoured(Trait, frozen=True):
    """Takes a crash in full, 1 from each of `scratched_by`, and nothing from anything else. It cannot be pushed."""

    scratched_by: tuple[Cause, ...] = ("pit", "spikes", "boulder", "fire")

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        return amount if cause == "crash" else int(cause in self.scratched_by)

    def on_push(self, state: State, entity: int, step: int) -> bool:
        return True


class Rampages(Trait, frozen=True):
    """Charges; a pillar or a cracked wall in its way comes down on it."""

    damage: int

    def after_step(self, state: State, entity: int, march: March) -> None:
        Charges().after_step(state, entity, march)
        if tile := state.entities.tile[entity]:
            ahead, ground = tile + state.entities.facing[entity], state.terrain.at
            if ground[ahead] == CRACKED or is_pillar(state.terrain, ahead):
                break_wall(state, ahead)
                state.entities.set(entity, Dazed())
                hurt(state, entity, self.damage, "crash")

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        advance(state, state.key(entity), tile)


def is_pillar(terrain: Terrain, tile: int) -> bool:
    ground = terrain.at
    return (
        ground[tile] == WALL and terrain.is_inner(tile) and all(ground[tile + s] == FLOOR for s in terrain.board.steps)
    )


class Coiled(Trait, frozen=True):
    """A centipede's head or a part of its body, which is wall to everyone. Each part knows the one in front of it."""

    head: str
    part: str
    length: int = 0  # of the body that a head starts with

    def on_created(self, state: State, entity: int) -> None:
        if state.find(self.part):  # this is a part, or a head grown at a cut
            return
        for _ in range(self.length):
            tile = state.entities.tile[entity]
            if behind := [tile + step for step in reversed(state.board.steps) if state.is_bare(tile + step)]:
                entity, leader = state.create(self.part, behind[0]), entity
                state.entities.set(entity, Follows(leader))
                state.reshape(behind[0], BARRED)

    def before_flow(self, state: State, entity: int, march: March) -> None:
        course = state.entities.course[entity]
        if course != STILL and march.heights[course, state.entities.tile[entity]] == NO_ROUTE:
            hurt(state, entity, 1, "crash")  # walled in, it bites itself

    def after_step(self, state: State, entity: int, march: March) -> None:
        """The parts look alike, so bringing the last one up to the neck moves them all."""
        entities = state.entities
        if body := body_behind(state, entity):
            last, neck = body[-1], entities.tile[entity] - entities.facing[entity]
            state.terrain = state.terrain.changed(entities.tile[last], FLOOR).changed(neck, BARRED)
            state.events.append(Shifted(last, entities.tile[last], neck, entity, entities.tile[entity]))
            state.relocate(last, neck)
            entities.set(body[0], Follows(last))
            entities.set(last, Follows(entity))

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        """The part behind a cut grows into a head. A head with no body dies."""
        if state.terrain.at[tile] == BARRED:
            state.reshape(tile, FLOOR)
        if body := body_behind(state, entity):
            place = state.entities.tile[body[0]]
            state.remove(body[0])
            state.events.append(Died(body[0], place, "spent"))
            state.reshape(place, FLOOR)
            if body[1:]:
                state.entities.set(body[1], Follows(state.create(self.head, place)))
        for head in state.find(self.head):
            if not body_behind(state, head):
                kill(state, head, "spent")
        if not state.find(self.head) and not state.find(self.part):
            advance(state, self.head, tile)


def body_behind(state: State, leader: int) -> list[int]:
    follower_of = {follows.leader: part for part, follows in state.entities.all(Follows)}
    body = []
    while leader in follower_of:
        leader = follower_of[leader]
        body.append(leader)
    return body


class Remembers(Trait, frozen=True):
    """A micromouse: it floods its own map, which has every solid wall that it began with, and no other until hit."""

    damage: int

    def on_created(self, state: State, entity: int) -> None:
        walls = np.flatnonzero(state.board.pad(state.terrain.grid == WALL))
        state.entities.set(entity, KnownWalls(tuple(walls.tolist())))

    def before_flow(self, state: State, entity: int, march: March) -> None:
        entities, board, known = state.entities, state.board, state.entities.get(entity, KnownWalls)
        lights = tuple(board.point(beacon.tile) for beacon in beacons(state))
        steps, march.allowance[entity] = march.allowance.item(entity), 0
        if known is None or not lights or entities.get(entity, Dazed) is not None:
            return
        memory, path = _wall_map(board.width, board.height, board.stride, known.tiles), [entities.tile[entity]]
        first_event, hit = len(state.events), NOWHERE
        while len(path) <= steps and entities.tile[entity] and (ways := memory.downhill(board.point(path[-1]), lights)):
            ahead = board.tile(neighbour(board.point(path[-1]), ways[0]))
            if not state.is_free(ahead):
                hit = NOWHERE if state.terrain.at[ahead] == FLOOR else ahead
                break
            path.append(ahead)
            state.relocate(entity, ahead)
            arrive(state, entity)
        if len(path) > 1:
            state.events.insert(first_event, Walked(entity, tuple(path)))
            march.trails[march.order == entity, 0] = path[-1]
        if hit and entities.tile[entity]:
            entities.set(entity, KnownWalls((*known.tiles, hit)))
            entities.set(entity, Dazed())
            hurt(state, entity, self.damage, "crash")

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        advance(state, state.key(entity), tile)


@lru_cache(maxsize=32)
def _wall_map(width: int, height: int, stride: int, walls: tuple[int, ...]) -> WallMap:
    """Each tile is one of the mouse's cells, and a wall is a cell that is closed on all four sides."""
    memory = WallMap(width, height)
    for tile in walls:
        for side in range(4):
            memory.record((tile % stride - 1, tile // stride - 1), side, wall=True)
    return memory
