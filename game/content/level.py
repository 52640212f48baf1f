"""A level: a map drawn in characters, with its party, objective and waves; and the battle that it starts."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from game.content.assets import catalog
from game.files import InputError
from game.kernels import Bools, Bytes
from game.nav import Board, NavigationService, Point
from game.rules.opening import open_battle
from game.rules.state import BattleConfig, Member, State, Wave
from game.rules.terrain import CRACKED, FLOOR, WALL, Terrain

FORMAT_VERSION = 1
DEFAULT_PARTY = ("warden", "sapper", "piper")
EXPLORER = "@"
GROUND = {"#": WALL, ".": FLOOR, "%": CRACKED}
MAX_TILES = 2**22  # of a battle, whose state is copied for every forecast and undo
MAX_ENTITIES = 250_000

Scenery = Literal["cellars", "ossuary", "clockworks"]
Count = Annotated[int, Meta(ge=1, le=1_000_000)]


class Level(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The fields are the keys of a level file, which docs/levels.md describes."""

    version: int = FORMAT_VERSION
    name: str = ""
    about: str = ""
    seed: int | None = None
    scenery: Scenery = "cellars"
    objective: str = "clear"
    party: tuple[str, ...] = DEFAULT_PARTY
    rounds: Count | None = None
    flood: Count | None = None
    flood_speed: Count = 2
    max_alive: Count | None = None
    map: str
    waves: tuple[Wave, ...] = ()


def check_battle_size(width: int, height: int) -> None:
    if width * height > MAX_TILES:
        raise InputError(f"{width}x{height} tiles is past a battle's limit of {MAX_TILES:,}")


@cache
def glyphs() -> dict[str, str]:
    """The kind that each map character stands for."""
    return {kind.glyph: key for key, kind in catalog().kinds.items() if kind.glyph}


@cache
def creature_glyphs() -> str:
    return "".join(kind.glyph for kind in catalog().kinds.values() if kind.is_creature)


def characters(drawing: str) -> Bytes:
    """A map as [y, x] character codes; short rows are filled with wall."""
    rows = drawing.encode().removesuffix(b"\n").split(b"\n")
    width = max(map(len, rows))
    return np.frombuffer(b"".join(row.ljust(width, b"#") for row in rows), np.uint8).reshape(-1, width)


def bare_grid(board: Board) -> Bytes:
    return np.where(board.passable, np.uint8(ord(".")), np.uint8(ord("#")))


def drawing(grid: Bytes) -> str:
    return str(np.hstack((grid, np.full((len(grid), 1), ord("\n"), np.uint8))).ravel().data, "ascii")


def holds(grid: Bytes, wanted: str) -> Bools:
    """Which tiles show any of these characters."""
    table = np.zeros(256, np.bool_)
    table[list(wanted.encode())] = True
    return table[grid]


def locate(grid: Bytes, wanted: str) -> list[Point]:
    """Where any of these characters are, in reading order."""
    return points_where(holds(grid, wanted))


def points_where(mask: Bools) -> list[Point]:
    return [divmod(tile, mask.shape[1])[::-1] for tile in np.flatnonzero(mask).tolist()]


def terrain_of(grid: Bytes) -> Terrain:
    grounds = np.full(256, FLOOR, np.uint8)
    grounds[[ord(character) for character in GROUND]] = list(GROUND.values())
    return Terrain(grounds[grid])


def recruit(key: str, *, veteran: bool = False) -> Member:
    """A veteran has earned the third ability."""
    kind = catalog().kinds[key]
    return Member(key, kind.name, kind.hp, kind.hp, ("hands", *kind.abilities[: 3 if veteran else 2]))


def start_battle(
    level: Level,
    navigation: NavigationService | None = None,
    party: Sequence[Member] | None = None,
    relics: Sequence[str] = (),
) -> State:
    """Round 1 of a valid level, with its own party unless one is given."""
    grid = characters(level.map)
    places = list(zip(party or map(recruit, level.party), locate(grid, EXPLORER), strict=False))
    config = BattleConfig(
        party=tuple(member for member, _ in places),
        objective=level.objective,
        goal=0,
        entrance=places[0][1],
        flood_round=level.flood,
        flood_speed=level.flood_speed,
        last_round=level.rounds,
        max_alive=level.max_alive,
        waves=tuple(sorted(level.waves, key=lambda wave: wave.round)),
        relics=tuple(relics),
    )
    pieces = [(glyphs()[chr(grid[y, x])], (x, y)) for x, y in locate(grid, "".join(glyphs()))]
    starts = [point for _, point in places]
    return open_battle(config, terrain_of(grid), starts, pieces, catalog(), navigation or NavigationService())
