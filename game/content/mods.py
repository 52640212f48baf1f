"""Changes to the tables that a level or a mod's file asks for. They are data: nothing in one is ever run."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.shapes import Fault, not_among, shaped
from game.content.soundness import MAX_ENTRIES, faults, missing_sprites, sort_of
from game.content.sprites import sprite_grids
from game.content.tables import ENTRIES, Tables

# Each section of a mod, and the table that it changes.
SECTIONS = {
    "explorers": "kinds",
    "creatures": "kinds",
    "objects": "kinds",
    "abilities": "abilities",
    "relics": "relics",
}
_SECTION_OF = {"explorer": "explorers", "creature": "creatures"}  # every other sort is an object


class Mod(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The entries are as they were written, so that the editor gives them back unchanged."""

    explorers: dict[str, Any] = {}
    creatures: dict[str, Any] = {}
    objects: dict[str, Any] = {}
    abilities: dict[str, Any] = {}
    relics: dict[str, Any] = {}
    sprites: dict[str, Any] = {}

    @property
    def changes(self) -> dict[str, dict[str, Any]]:
        """The sections that hold anything."""
        return {section: entries for section in Mod.__struct_fields__ if (entries := getattr(self, section))}


def modded(base: Tables, mod: Mod, shipped: Tables) -> tuple[Tables, list[Fault]]:
    """The tables are fit to play under only if there are no faults, whose keys are those of the mod's file."""
    if sum(map(len, mod.changes.values())) > MAX_ENTRIES:
        return base, [Fault(f"a file may hold {MAX_ENTRIES:,} entries and sprites", next(iter(mod.changes)))]
    tables = replace(base, **{table: dict(getattr(base, table)) for table in Tables.__struct_fields__})
    found, sections = [], {}
    for name, drawing in mod.sprites.items():
        if isinstance(drawing, str) and drawing.strip():
            tables.sprites[name] = "\n".join(drawing.split()) + "\n"
        else:
            found.append(Fault('a sprite is rows of colours between """ and """', f"sprites.{name}"))
    for section, table in SECTIONS.items():
        for key, written in getattr(mod, section).items():
            sections[table, key] = section
            found += [
                Fault(cause, f"{section}.{key}.{path}") for cause, path in _enter(tables, mod, section, key, written)
            ]
    undrawn = [fault for fault in missing_sprites(tables) if tuple(fault.key.split(".")[:2]) in sections]
    for cause, path in [*faults(tables, [shipped], [base]), *undrawn]:
        table, key, rest = [*path.split(".", 2), "", ""][:3]
        found.append(Fault(cause, f"{sections.get((table, key), table)}.{key}.{rest}".rstrip(".")))
    return tables, found


def _enter(tables: Tables, mod: Mod, section: str, key: str, written: Any) -> Iterator[Fault]:
    """Put one entry in its table, unless it is too faulty to make."""
    table = SECTIONS[section]
    entries = getattr(tables, table)
    if not re.fullmatch(r"[\w-]{1,40}", key):
        yield Fault("a key is 1 to 40 letters, digits, _ or -", "")
        return
    if not isinstance(written, dict):
        yield Fault(f"this must be a table: put [{section}.NAME] above its keys", "")
        return
    data, old = dict(written), entries.get(key)
    if section == "explorers" and not old:
        yield Fault("a class can be changed, but not added", "")
        return
    origin = "like" if "like" in data or old or table != "abilities" else "upgrades"
    like = data.pop("like", None) if origin == "like" else data.get(origin)
    if like is not None and str(like) not in entries:
        yield Fault(not_among(section.replace("ies", "y").removesuffix("s"), str(like), entries), origin)
        return
    sprite = data.pop("sprite", None if key in mod.sprites else like) if table == "kinds" else None
    start = msgspec.to_builtins(old if like is None else entries[str(like)]) or {"text": "Nothing is known of it."}
    if like is not None or not old:
        start["name"] = old.name if old else key.replace("_", " ").capitalize()
        start |= {"glyph": old.glyph if old else ""} if table == "kinds" else {}
    entry = shaped(start | data, ENTRIES[table], ("like", "sprite") if table == "kinds" else ("like",))
    if isinstance(entry, Fault):
        yield entry
    elif fault := table == "kinds" and _misplaced(entry, old, section):
        yield fault
    elif table == "abilities" and old and entry.upgrades != old.upgrades:
        yield Fault("an ability that exists keeps what it upgrades; add a new one", "upgrades")
    else:
        entries[key] = entry
        if sprite is not None:
            drawn = [*sprite_grids(), *tables.sprites]
            tables.sprites[key] = tables.sprites.get(str(sprite), str(sprite))
            if sprite not in drawn:
                yield Fault(not_among("sprite", str(sprite), drawn), "sprite")


def _misplaced(kind: Any, old: Any, section: str) -> Fault | None:
    """Maps, waves and the rules rely on the sort and the glyph of each kind that exists."""
    home = _SECTION_OF.get(sort_of(kind), "objects")
    if old and sort_of(old) != sort_of(kind):
        return Fault(f"a kind that exists keeps its sort, which is {sort_of(old)}; add a new one", "side")
    if home != section:
        return Fault(f"a kind of the sort {sort_of(kind)} belongs under [{home}]", "side")
    if old and old.glyph not in ("", kind.glyph):
        return Fault(f"a kind that exists keeps its glyph, '{old.glyph}'; a level's [legend] can add another", "glyph")
    return None
