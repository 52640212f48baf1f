"""What a generated floor is to be like. `assets/floors.toml` holds the recipes."""

from functools import cache

import msgspec
from msgspec import Struct

from game.resources import ASSETS

LAYOUT_NAMES = {"hall": "The Halls", "warren": "The Warren", "maze": "The Maze"}


class Recipe(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    passes: tuple[str, ...]  # in `pipeline.PASSES`
    objective: str
    about: str = ""
    rounds: int = 6
    flood: int | None = None
    traps: tuple[str, ...] = ()
    column: dict[str, float] = {}  # creatures in a wave, by layout
    waves: tuple[float, ...] = ()  # for each round, how many columns come as it ends; a fraction makes them longer
    nests: int = 3
    feud: bool = False  # the nests are of both families, whatever the act

    # What an act, a difficulty or a mode adds
    layout: str = "maze"
    rooms: tuple[str, ...] = ()
    swarms: tuple[str, ...] = ("rat", "rat", "rattle")  # for each nest in turn
    twists: tuple[str, ...] = ("hound", "bloat", "husk")  # one comes with a column of its family
    longer: float = 0  # creatures added to each column
    spacing: float = 1  # shrinks every least distance, for walls that have no room for them
    pace: float = 3  # on a long floor, the steps of the route that the clock allows a round for
    dark: bool = False
    creatures: int = 0  # in a horde

    @property
    def column_length(self) -> float:
        return max(1.0, self.column[self.layout] + self.longer)


@cache
def recipes() -> dict[str, Recipe]:
    return msgspec.toml.decode((ASSETS / "floors.toml").read_bytes(), type=dict[str, Recipe])
