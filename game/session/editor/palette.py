"""Everything that can be painted on a map, taken from the catalog."""

from functools import cache
from typing import NamedTuple

from game.content.assets import catalog
from game.content.level import EXPLORER


class Swatch(NamedTuple):
    glyph: str
    name: str
    text: str
    kind: str = ""  # its key in the catalog; ground has none


WALL = Swatch("#", "Wall", "Blocks everyone, and the light.")
FLOOR = Swatch(".", "Floor", "Open ground.")
CRACKED = Swatch("%", "Cracked wall", "A wall until an explorer digs through it.")


@cache
def groups() -> dict[str, list[Swatch]]:
    shelves = {"Ground": [WALL, FLOOR, CRACKED], "Explorers": [], "Creatures": [], "Objects and goals": []}
    for key, kind in catalog().kinds.items():
        if kind.abilities:
            shelves["Explorers"].append(Swatch(EXPLORER, kind.name, kind.text, key))
        elif kind.glyph:
            library = "Creatures" if kind.is_creature else "Objects and goals"
            shelves[library].append(Swatch(kind.glyph, kind.name, kind.text, key))
    return shelves


def swatches() -> list[Swatch]:
    return [swatch for group in groups().values() for swatch in group]


def swatch_of(kind: str) -> Swatch:
    return next(swatch for swatch in swatches() if swatch.kind == kind)


def swatch_drawn_as(glyph: str) -> Swatch:
    return next(swatch for swatch in swatches() if swatch.glyph == glyph)


@cache
def landmarks() -> str:
    """The characters that a brush never paints over: explorers, nests, stairs and whatever an objective counts."""
    counted = [key for objective in catalog().objectives.values() for key in objective.counts]
    return EXPLORER + "".join(catalog().kinds[key].glyph for key in ("nest", "stairs", *counted))
