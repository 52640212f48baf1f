"""Which tiles an ability can be used on."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from game.nav import Board
from game.nav.sight import tiles_in_sight
from game.rules.catalog import Ability, Aim
from game.rules.components import FIXTURE, NOBODY, PARTY, Light
from game.rules.hooks import Effect
from game.rules.state import State
from game.rules.terrain import CRACKED, FLOOR

Handiwork = Literal["dig", "shove", "use"]


def handiwork(state: State, tile: int) -> Handiwork | None:
    """What Hands would do to this tile."""
    if holds_foe(state, tile):
        return "shove"
    if state.terrain.at[tile] == CRACKED:
        return "dig"
    fixture = state.fixture_at[tile]
    return "use" if fixture != NOBODY and can_use(state, fixture) else None


def can_use(state: State, fixture: int) -> bool:
    return any(trait.can_use(state, fixture) for trait in state.kind(fixture).traits)


def holds_foe(state: State, tile: int) -> bool:
    """A creature, or an obstacle such as a keg."""
    body = state.body_at[tile]
    return body != NOBODY and state.entities.side[body] not in (PARTY, FIXTURE)


def is_safe_floor(state: State, tile: int) -> bool:
    fixture = state.fixture_at[tile]
    return state.is_free(tile) and (fixture == NOBODY or not state.kind(fixture).hazard)


_SUITS: dict[Aim, Callable[[State, int], object]] = {
    "self": lambda state, tile: True,
    "hands": handiwork,
    "foe": holds_foe,
    "creature": lambda state, tile: holds_foe(state, tile) and state.kind(state.body_at[tile]).is_creature,
    "body": lambda state, tile: state.body_at[tile] != NOBODY and state.terrain.at[tile] == FLOOR,
    "light": lambda state, tile: state.entities.get(state.body_at[tile], Light),
    "masonry": lambda state, tile: holds_foe(state, tile) or state.terrain.at[tile] == CRACKED,
    "floor": is_safe_floor,
    "bare": State.is_bare,
    "tile": lambda state, tile: True,
}


@lru_cache(maxsize=64)
def _diamond(reach: int) -> list[tuple[int, int]]:
    span = range(-reach, reach + 1)
    return [(dx, dy) for dy in span for dx in span if abs(dx) + abs(dy) <= reach]


def tiles_near(board: Board, tile: int, reach: int) -> list[int]:
    if reach == 1:  # the ring of wall makes this safe at the edge
        return [tile, *(tile + step for step in board.steps)]
    (x, y), stride, width, height = board.point(tile), board.stride, board.width, board.height
    return [tile + dy * stride + dx for dx, dy in _diamond(reach) if 0 <= x + dx < width and 0 <= y + dy < height]


def ray(state: State, start: int, step: int, length: int, over_walls: bool = False) -> list[int]:
    """The tiles beyond `start` in one direction, as far as the first wall."""
    tiles = []
    for tile in range(start + step, start + step * (length + 1), step):
        if not (state.board.contains(state.board.point(tile)) if over_walls else state.terrain.at[tile] == FLOOR):
            break
        tiles.append(tile)
    return tiles


def in_range(state: State, explorer: int, ability: Ability[Effect]) -> list[int]:
    """The tiles that it reaches, whatever is on them."""
    tile = state.entities.tile[explorer]
    if ability.aim == "self":
        return [tile]
    if ability.straight:
        return [
            other for step in state.board.steps for other in ray(state, tile, step, ability.range, ability.over_walls)
        ]
    near = tiles_near(state.board, tile, ability.range)
    if ability.over_walls or ability.range == 1:
        return near
    seen = set(tiles_in_sight(state.board, tile, ability.range))
    return [other for other in near if other in seen]


def suits(state: State, explorer: int, ability: Ability[Effect], tile: int) -> bool:
    fits = bool(_SUITS[ability.aim](state, tile))
    return fits and all(effect.accepts(state, explorer, tile) for effect in ability.effects)


def targets(state: State, explorer: int, ability: Ability[Effect]) -> list[int]:
    return [tile for tile in in_range(state, explorer, ability) if suits(state, explorer, ability, tile)]
