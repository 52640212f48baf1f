"""A level: a map drawn in characters, with its party, objective and waves; and the battle that it starts."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from game.content.assets import catalog, shipped_tables, tables
from game.content.mods import Mod, modded
from game.content.shapes import Fault
from game.content.soundness import GLYPHS
from game.content.tables import Tables
from game.files import InputError
from game.kernels import Bools, Bytes
from game.nav import Board, NavigationService, Point
from game.rules.catalog import Catalog
from game.rules.opening import Piece, open_battle
from game.rules.state import BattleConfig, Member, State, Wave
from game.rules.terrain import CRACKED, FLOOR, WALL, Terrain

FORMAT_VERSION = 1
DEFAULT_PARTY = ("warden", "sapper", "piper")
EVERYONE = ("hands",)  # the abilities that every explorer has
EXPLORER = "@"
GROUND = {"#": WALL, ".": FLOOR, "%": CRACKED}
MAX_TILES = 2**22  # of a battle, whose state is copied for every forecast and undo
MAX_ENTITIES = 250_000

Scenery = Literal["cellars", "ossuary", "clockworks"]
Count = Annotated[int, Meta(ge=1, le=1_000_000)]


class Level(Mod, frozen=True, kw_only=True):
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
    shrine_wounds: Annotated[int, Meta(ge=0, le=1_000_000)] = 0  # that each starts with; never its last health
    mods: bool = True  # False for one whose solution the user's mods must not spoil
    map: str
    legend: dict[str, str] = msgspec.field(default_factory=dict)  # the kind that a character stands for
    waves: tuple[Wave, ...] = ()

    def __hash__(self) -> int:
        return hash((self.map, self.waves))


def own_tables(level: Level) -> tuple[Tables, list[Fault]]:
    """Today's, with the level's own changes; and whatever is wrong with those."""
    base = tables() if level.mods else shipped_tables()
    return _changed(base, msgspec.json.encode(level.changes)) if level.changes else (base, [])


@lru_cache(8)
def _changed(base: Tables, changes: bytes) -> tuple[Tables, list[Fault]]:
    mod, shipped = msgspec.json.decode(changes, type=Mod), shipped_tables()
    entries = [entry for entry in (*mod.creatures.values(), *mod.objects.values()) if isinstance(entry, dict)]
    # Someone else's level cannot know which glyphs this user's mods have taken, so its own come first.
    claimed = {str(entry.get("glyph")).lower() for entry in entries} - set("".join(glyphs(shipped.catalog)).lower())
    kinds = {
        key: replace(kind, glyph="") if kind.glyph.lower() in claimed else kind for key, kind in base.kinds.items()
    }
    return modded(replace(base, kinds=kinds), mod, shipped)


def catalog_of(level: Level) -> Catalog:
    found, faults = own_tables(level)
    if faults:
        raise InputError(f"{faults[0].key}: {faults[0].cause}")
    return found.catalog


def check_battle_size(width: int, height: int) -> None:
    if width * height > MAX_TILES:
        raise InputError(f"{width}x{height} tiles is past a battle's limit of {MAX_TILES:,}")


def glyphs(known: Catalog | None = None) -> dict[str, str]:
    """The kind that each map character stands for, in a level with no legend."""
    return {kind.glyph: key for key, kind in (known or catalog()).kinds.items() if kind.glyph}


def creature_glyphs() -> str:
    return "".join(kind.glyph for kind in catalog().kinds.values() if kind.is_creature)


def legend_of(level: Level, known: Catalog | None = None) -> dict[str, str]:
    """The kind that each character stands for on this level's map."""
    return glyphs(known or catalog_of(level)) | level.legend


def glyphs_for(level: Level, keys: Collection[str], known: Catalog | None = None) -> str:
    """The characters that stand for any of these kinds on this level's map."""
    return "".join(glyph for glyph, key in legend_of(level, known).items() if key in keys)


def kinds_on(level: Level, known: Catalog | None = None) -> set[str]:
    return {key for glyph, key in legend_of(level, known).items() if glyph in level.map}


def pieces_of(level: Level, known: Catalog | None = None) -> list[Piece]:
    """What stands on the map, explorers aside, in reading order."""
    grid, legend = characters(level.map), legend_of(level, known)
    return [(legend[chr(grid[y, x])], (x, y)) for x, y in locate(grid, "".join(legend))]


def character_for(key: str, legend: dict[str, str]) -> str:
    """The character that `legend` has for a kind, or else a spare one."""
    spare = sorted((glyph for glyph in GLYPHS if glyph not in legend), key=lambda glyph: glyph.swapcase() in legend)
    for glyph in [*(glyph for glyph in legend if legend[glyph] == key), *spare]:
        return glyph
    raise InputError(f"there is no character left to stand for '{key}'")


def map_and_legend(ground: Bytes, pieces: Iterable[Piece]) -> tuple[str, dict[str, str]]:
    """From a terrain's grid and what stands on it; an explorer's place is a piece of the kind `EXPLORER`."""
    grounds = np.zeros(256, np.uint8)
    grounds[list(GROUND.values())] = [ord(character) for character in GROUND]
    grid, usual = grounds[ground], glyphs()
    chosen, legend = {EXPLORER: EXPLORER}, dict[str, str]()
    for key, (x, y) in pieces:
        if key not in chosen:
            chosen[key] = character_for(key, usual | legend)
            legend[chosen[key]] = key
        grid[y, x] = ord(chosen[key])
    return drawing(grid), legend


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


def recruit(key: str, *, veteran: bool = False, known: Catalog | None = None) -> Member:
    """A veteran has earned the third ability."""
    kind = (known or catalog()).kinds[key]
    return Member(key, kind.name, kind.hp, kind.hp, (*EVERYONE, *kind.abilities[: 3 if veteran else 2]))


def start_battle(
    level: Level,
    navigation: NavigationService | None = None,
    party: Sequence[Member] | None = None,
    relics: Sequence[str] = (),
    known: Catalog | None = None,
) -> State:
    """Round 1 of a valid level, with its own party and tables unless others are given."""
    grid, known = characters(level.map), known or catalog_of(level)
    places = list(
        zip(party or [recruit(key, known=known) for key in level.party], locate(grid, EXPLORER), strict=False)
    )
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
        relics=tuple(dict.fromkeys((*relics, *level.relics))),
    )
    starts = [point for _, point in places]
    pieces = pieces_of(level, known)
    state = open_battle(config, terrain_of(grid), starts, pieces, known, navigation or NavigationService())
    for shrine in state.guarded() if level.shrine_wounds else ():
        state.entities.hp[shrine] = max(1, state.entities.hp[shrine] - level.shrine_wounds)
    return state
