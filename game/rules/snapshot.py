"""A state as plain data and back, and two digests of it.

A snapshot names kinds and points, never numbers from the catalog. A field added to it needs a default, so that older
saves still open.
"""

import hashlib

import msgspec
import numpy as np
from msgspec import Struct

from game.nav import NavigationService, Point
from game.nav.board import DIRECTIONS
from game.rules.catalog import Catalog
from game.rules.components import STILL, Component
from game.rules.hooks import any_subclass
from game.rules.state import BattleConfig, FieldKey, Outcome, State
from game.rules.terrain import Terrain

_GROUNDS = "#.%="  # by their numbers in game.rules.terrain


class Record(Struct, frozen=True, array_like=True):
    """One entity; its id is its place in the list."""

    kind: str
    point: Point | None  # None once it has left the board
    hp: int
    speed: int
    course: int
    facing: Point


class Snapshot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    setup: BattleConfig
    ground: list[str]
    water: list[Point] | None
    entities: list[Record]
    components: list[tuple[int, any_subclass(Component)]]  # type: ignore[valid-type]
    courses: tuple[FieldKey, ...]
    round: int
    progress: int
    failed: bool
    escaped: tuple[int, ...]
    outcome: Outcome | None
    embers: int = 0
    chain: int = 0


def snapshot(state: State) -> Snapshot:
    board, entities = state.board, state.entities
    facings = dict(zip((0, *board.steps), ((0, 0), *DIRECTIONS), strict=True))
    return Snapshot(
        setup=state.setup,
        ground=[row.tobytes().decode() for row in np.frombuffer(_GROUNDS.encode(), np.uint8)[state.terrain.grid]],
        water=None if state.water is None else [board.point(tile) for tile in np.flatnonzero(state.water).tolist()],
        entities=[
            Record(
                state.key(entity),
                board.point(entities.tile[entity]) if entities.tile[entity] else None,
                entities.hp[entity],
                entities.speed[entity],
                entities.course[entity],
                facings[entities.facing[entity]],
            )
            for entity in range(entities.count)
        ],
        components=entities.components(),
        courses=state.courses,
        round=state.round,
        progress=state.progress,
        failed=state.failed,
        escaped=state.escaped,
        outcome=state.outcome,
        embers=state.embers,
        chain=state.chain,
    )


def restore(saved: Snapshot, catalog: Catalog, navigation: NavigationService | None = None) -> State:
    """Raises LookupError or ValueError for a snapshot that does not fit together."""
    terrain = Terrain(np.array([[_GROUNDS.index(ground) for ground in row] for row in saved.ground], np.uint8))
    state = State(saved.setup, terrain, catalog, navigation or NavigationService())
    board, entities = state.board, state.entities

    def tile_at(point: Point) -> int:
        if not board.contains(point):
            raise ValueError(f"{point} is not on the board")
        return board.tile(point)

    for record in saved.entities:
        if not STILL <= record.course < len(saved.courses):
            raise ValueError(f"there is no course {record.course}")
        entity = entities.create(catalog.rows[record.kind])
        entities.hp[entity], entities.speed[entity], entities.course[entity] = record.hp, record.speed, record.course
        entities.facing[entity] = 0 if record.facing == (0, 0) else board.steps[DIRECTIONS.index(record.facing)]
        if record.point:
            state.relocate(entity, tile_at(record.point))
        else:
            state.remove(entity)
    for entity, component in saved.components:
        entities.set(entity, component)
    if saved.water is not None:
        state.water = np.zeros(board.cells.size, np.bool_)
        state.water[[tile_at(point) for point in saved.water]] = True
    state.courses, state.round, state.progress = saved.courses, saved.round, saved.progress
    state.failed, state.escaped, state.outcome = saved.failed, saved.escaped, saved.outcome
    state.embers, state.chain = saved.embers, saved.chain
    return state


def _hashed(facts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]


def digest(state: State) -> str:
    """Two states are one battle exactly when these agree. It changes with the state's layout, so it is never stored."""
    return _hashed(snapshot(state))


def round_digest(state: State) -> str:
    """What play has come to: who stands where with what health, the ground, the water and the score.

    Replays store it, so what it covers never changes. Whatever else differs shows in these by a later round.
    """
    saved = snapshot(state)
    standing = sorted((record.point, record.kind, record.hp) for record in saved.entities if record.point)
    score = saved.round, saved.progress, saved.embers, saved.failed, saved.escaped, saved.outcome
    return _hashed((standing, saved.ground, saved.water or [], score))
