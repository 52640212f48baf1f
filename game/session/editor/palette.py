"""Everything that can be painted on a map, taken from the level's catalog."""

from typing import NamedTuple

from game.content.level import EXPLORER, Level, catalog_of, glyphs_for
from game.rules.traits.objects import Fuse, Lasts


class Swatch(NamedTuple):
    glyph: str  # none for a kind that is given a character as it is painted
    name: str
    text: str
    kind: str = ""  # its key in the catalog; ground has none


WALL = Swatch("#", "Wall", "Blocks everyone, and the light.")
FLOOR = Swatch(".", "Floor", "Open ground.")
CRACKED = Swatch("%", "Cracked wall", "A wall until an explorer digs through it.")


def groups(level: Level) -> dict[str, list[Swatch]]:
    """Parts of a boss, and what lasts only a round or two, are left out unless the level has them."""
    shelves = {"Ground": [WALL, FLOOR, CRACKED], "Explorers": [], "Creatures": [], "Objects and goals": []}
    own = {*level.legend.values(), *level.objects}
    for key, kind in catalog_of(level).kinds.items():
        is_passing = kind.boss or any(isinstance(trait, Fuse | Lasts) for trait in kind.traits)
        if kind.abilities:
            shelves["Explorers"].append(Swatch(EXPLORER, kind.name, kind.text, key))
        elif kind.is_creature or kind.glyph or key in own or not is_passing:
            shelf = "Creatures" if kind.is_creature else "Objects and goals"
            shelves[shelf].append(Swatch(kind.glyph, kind.name, kind.text, key))
    return shelves


def swatches(level: Level) -> list[Swatch]:
    return [swatch for group in groups(level).values() for swatch in group]


def swatch_of(kind: str, level: Level) -> Swatch:
    return next(swatch for swatch in swatches(level) if swatch.kind == kind)


def landmarks(level: Level) -> str:
    """The characters that a brush never paints over: explorers, nests, stairs and whatever an objective needs."""
    objectives = catalog_of(level).objectives.values()
    kept = {"nest", "stairs", *(key for objective in objectives for key in (*objective.counts, *objective.guards))}
    return EXPLORER + glyphs_for(level, kept)
