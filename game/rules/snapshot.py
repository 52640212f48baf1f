"""A state as plain data, and a digest of it: two states are the same battle exactly when these are equal."""

import hashlib

import msgspec
import numpy as np
from msgspec import Struct

from game.nav import Point
from game.rules.components import TILE, Component
from game.rules.state import Course, Outcome, Setup, State


class Snapshot(Struct, frozen=True, kw_only=True):
    setup: Setup
    ground: list[list[int]]
    water: list[Point] | None
    kinds: list[str]
    columns: list[list[int]]
    components: list[tuple[int, Component]]
    courses: tuple[Course, ...]
    round: int
    progress: int
    failed: bool
    escaped: tuple[int, ...]
    outcome: Outcome | None


def snapshot(state: State) -> Snapshot:
    board, table = state.board, state.entities.table[:, : state.entities.count]
    return Snapshot(
        setup=state.setup,
        ground=state.terrain.grid.tolist(),
        water=None if state.water is None else [board.point(tile) for tile in np.flatnonzero(state.water).tolist()],
        kinds=[state.key(entity) for entity in range(state.entities.count)],
        columns=table[TILE:].tolist(),
        components=state.entities.components(),
        courses=state.courses,
        round=state.round,
        progress=state.progress,
        failed=state.failed,
        escaped=state.escaped,
        outcome=state.outcome,
    )


def digest(state: State) -> str:
    return hashlib.sha256(msgspec.json.encode(snapshot(state))).hexdigest()[:16]
