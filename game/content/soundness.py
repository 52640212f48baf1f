"""What in a set of tables would hang or crash the rules or the window: one check for the game, mods and replays."""

import re
import string
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, fields

from game.content.shapes import Fault, not_among
from game.content.sprites import sprite_grids
from game.content.tables import ENTRIES, Tables
from game.resources import sprite_sheet
from game.rules.catalog import Ability, Kind, Relic
from game.rules.flow import MAX_STEPS

# What may stand for a kind. A quote or a backslash would need escaping in a level file, and = marks one as TOML.
GLYPHS = string.ascii_uppercase + string.digits + "!$&()*+,-/:;<>?[]^_{|}~" + string.ascii_lowercase
MAX_ENTRIES, MAX_HOOKS, MAX_SHARED, MAX_SPRITE_SIDE, MAX_EXPLORER_HEALTH = 1000, 8, 12, 24, 30

_ANY_NUMBER = 0, 99
_NUMBERS = {
    "hp": (1, 999),
    "rages.at": (0, 999),
    "speed": (0, MAX_STEPS),
    "most": (0, 1_000_000),
    **dict.fromkeys(("reach", "range", "most_press"), (1, 20)),
    **dict.fromkeys(("cooldown", "rounds", "each"), (1, 99)),
    **dict.fromkeys(("offset", "by"), (-99, 99)),
    "sturdier.by": (0, 99),
}
_LONGEST = {"name": 40, "build": 40, "text": 400}
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")
_NEEDED = ("kinds", "stairs"), ("kinds", "nest"), ("abilities", "hands")  # the rules name these

# A trait or an effect may go where the game's own tables put it, which its code was written for, and here.
_ALSO_SUITS = {
    "lasts": ("creature", "obstacle"),
    "immovable": ("obstacle", "party"),
    "bursts": ("fixture",),
    **dict.fromkeys(("strike", "skewer", "push", "pull", "daze"), ("foe", "creature", "body", "masonry")),
    "swap": ("foe", "creature", "bare"),
}
_GO_FIRST = (
    "place",
    "hurry",
    "hands",
    "swap",
    "castle",
    "uproot",
)  # each needs its user and its target as they were when it was aimed


def sort_of(kind: Kind[Any]) -> str:
    return "explorer" if kind.abilities else "creature" if kind.is_creature else kind.side


def _tag(hook: Struct) -> str:
    return str(hook.__struct_config__.tag)


def _hooks(entry: Struct) -> Iterator[tuple[str, Struct]]:
    """Its traits, effects, charm or rule, each with its path."""
    for field, value in asdict(entry).items():
        if isinstance(value, Struct):
            yield field, value
        elif isinstance(value, tuple):
            yield from ((f"{field}[{place}]", hook) for place, hook in enumerate(value) if isinstance(hook, Struct))


def _kinds_named(hook: Struct) -> Iterator[tuple[str, str]]:
    """Every field of a hook that takes free text takes the key of a kind."""
    for field in fields(hook):
        value = getattr(hook, field.name)
        if field.type in (str, tuple[str, ...]) and value:
            yield from ((field.name, key) for key in ([value] if field.type is str else value))


def _setting(entry: Struct) -> str:
    return sort_of(entry) if isinstance(entry, Kind) else entry.aim if isinstance(entry, Ability) else ""


def _entries(tables: Tables) -> Iterator[tuple[str, str, Any]]:
    return ((table, key, entry) for table in ENTRIES for key, entry in getattr(tables, table).items())


@cache
def _precedents(*models: Tables) -> dict[str, set[str]]:
    """Where each hook may go, and, by "hook.field", what sorts of kind it may name."""
    suits = defaultdict(set, {tag: set(settings) for tag, settings in _ALSO_SUITS.items()})
    for model in models:
        for _, _, entry in _entries(model):
            for _, hook in _hooks(entry):
                suits[_tag(hook)].add(_setting(entry))
                for field, key in _kinds_named(hook):
                    suits[f"{_tag(hook)}.{field}"].update([sort_of(model.kinds[key])] if key in model.kinds else [])
    return suits


def faults(tables: Tables, models: Sequence[Tables], sound: Sequence[Tables] = ()) -> Iterator[Fault]:
    """Keyed as "kinds.slug.hp". `models` are the game's own tables; an entry that is as in `sound` is passed over."""
    if missing := [key for table, key in _NEEDED if key not in getattr(tables, table)]:
        yield Fault(f"the rules need '{missing[0]}'", "")
    if len(list(_entries(tables))) + len(tables.sprites) > MAX_ENTRIES:
        yield Fault(f"the game's tables may hold {MAX_ENTRIES:,} entries and sprites, with every mod's", "")
        return
    new = [
        (table, key, entry)
        for table, key, entry in _entries(tables)
        if all(getattr(other, table).get(key) != entry for other in sound)
    ]
    suits, changed = _precedents(*models), {key for table, key, _ in new if table == "kinds"}
    taken = {kind.glyph.lower(): key for key, kind in tables.kinds.items() if key not in changed}
    for table, key, entry in new:
        found = [*_field_faults(entry), *_hook_faults(entry, tables, suits)]
        if table == "kinds":
            found += _kind_faults(entry, tables, taken)
            taken.setdefault(entry.glyph.lower(), key)
        elif table == "abilities":
            found += _ability_faults(entry, tables)
        elif table == "relics":
            found += _relic_faults(entry, tables)
        elif table == "objectives":
            found += _unknown("kind", (*entry.counts, *entry.guards), tables.kinds, "counts")
        yield from (Fault(cause, f"{table}.{key}.{path}") for cause, path in found)
    for name, drawing in tables.sprites.items():
        if cause := "\n" in drawing and _drawing_fault(drawing.split()):
            yield Fault(cause, f"sprites.{name}")


def _unknown(what: str, keys: Sequence[str], valid: Collection[str], path: str) -> list[Fault]:
    return [Fault(not_among(what, key, valid), path) for key in keys if key not in valid]


def _field_faults(record: Struct) -> Iterator[Fault]:
    for field, value in asdict(record).items():
        least, most = _NUMBERS.get(f"{_tag(record)}.{field}") or _NUMBERS.get(field, _ANY_NUMBER)
        if isinstance(value, int) and not least <= value <= most:
            yield Fault(f"{field} must be from {least} to {most:,}", field)
        elif field in _LONGEST and (len(value) > _LONGEST[field] or _CONTROL.search(value)):
            yield Fault(f"{field} may have {_LONGEST[field]} characters, and no control codes", field)
        elif field == "name" and (not value.strip() or "\n" in value):
            yield Fault("a name is one line, and not empty", field)
        elif field in ("traits", "effects") and len(value) > MAX_HOOKS:
            yield Fault(f"there may be {MAX_HOOKS} {field} at most", field)


def _hook_faults(entry: Struct, tables: Tables, suits: dict[str, set[str]]) -> Iterator[Fault]:
    seen, setting = set[str](), _setting(entry)
    for path, hook in _hooks(entry):
        tag = _tag(hook)
        yield from (Fault(cause, f"{path}.{field}") for cause, field in _field_faults(hook))
        if setting and setting not in suits[tag]:
            what = "an ability whose aim is" if isinstance(entry, Ability) else "the sort"
            yield Fault(f"'{tag}' is for {what} {_either(suits[tag])}, not {setting}", path)
        elif tag in _GO_FIRST and seen:
            yield Fault(f"'{tag}' must be the first effect", path)
        elif tag in seen and isinstance(entry, Kind):
            yield Fault(f"the trait '{tag}' is given twice", path)
        seen.add(tag)
        named = list(_kinds_named(hook))
        singly = [key for field, key in named if isinstance(getattr(hook, field), str)]
        if len(set(singly)) < len(singly):
            yield Fault(f"'{tag}' names one kind twice", path)
        for field, key in named:
            yield from _unknown("kind", [key], tables.kinds, f"{path}.{field}")
            if key in tables.kinds and (sort := sort_of(tables.kinds[key])) not in (sorts := suits[f"{tag}.{field}"]):
                yield Fault(f"'{tag}' needs a kind of the sort {_either(sorts)}, and '{key}' is {sort}", path)


def _either(words: set[str]) -> str:
    return " or ".join(sorted(words))


def _kind_faults(kind: Kind[Any], tables: Tables, taken: dict[str, str]) -> Iterator[Fault]:
    if kind.glyph and (len(kind.glyph) > 1 or kind.glyph not in GLYPHS):
        yield Fault(f"a glyph is one letter or digit, or one of {re.sub('[A-Za-z0-9]', '', GLYPHS)}", "glyph")
    elif kind.glyph and kind.glyph.lower() in taken:
        yield Fault(f"the glyph '{kind.glyph}' stands for '{taken[kind.glyph.lower()]}' already", "glyph")
    yield from _clashes(kind, tables)
    if kind.guarded and sort_of(kind) != "party":
        yield Fault("only an object on the party's side can be guarded", "guarded")
    if kind.abilities:
        personal = [key for key, one in tables.abilities.items() if not (one.shared or one.upgrades or key == "hands")]
        yield from _unknown("ability for a class", kind.abilities, personal, "abilities")
        if len(set(kind.abilities)) != 3 or len(kind.abilities) != 3:
            yield Fault("a class has three different abilities", "abilities")
        if kind.hp > MAX_EXPLORER_HEALTH:
            yield Fault(f"an explorer's hp may be {MAX_EXPLORER_HEALTH} at most", "hp")
        if kind.glyph or kind.side != "party" or not kind.speed:
            yield Fault("a class is on the party's side, and has some speed and no glyph", "side")


def _clashes(kind: Kind[Any], tables: Tables) -> Iterator[Fault]:
    """Each of these may use a fixture up, and a body of parts follows one step at a time."""
    coils = [trait for trait in kind.traits if _tag(trait) == "coiled"]
    for moment in "on_use", "on_entered", "on_smashed", *(["after_step"] if coils else []):
        if len(rivals := [_tag(trait) for trait in kind.traits if trait.overrides(moment)]) > 1:
            yield Fault(f"'{rivals[0]}' and '{rivals[1]}' answer to the same thing, so choose one", "traits")
    traits = (trait for other in tables.kinds.values() for trait in other.traits if _tag(trait) == "coiled")
    parts = {key for coil in traits for _, key in _kinds_named(coil) if key in tables.kinds}
    for key in sorted(parts):
        if (coils or tables.kinds[key] is kind) and "coiled" not in map(_tag, tables.kinds[key].traits):
            yield Fault(f"'{key}' is part of a coiled body, so it must be coiled too", "traits")


def _ability_faults(ability: Ability[Any], tables: Tables) -> Iterator[Fault]:
    if not ability.effects:
        yield Fault("an ability needs an effect", "effects")
    for effect in ability.effects:
        placed = tables.kinds.get(effect.kind) if _tag(effect) == "place" else None
        if placed and placed.side == "fixture" and ability.aim != "bare":
            yield Fault("a tile holds one fixture, so placing one needs the aim bare", "aim")
    if ability.shared and sum(other.shared for other in tables.abilities.values()) > MAX_SHARED:
        yield Fault(f"there is room for {MAX_SHARED} shared abilities", "shared")
    if ability.upgrades:
        plain = [other for other, one in tables.abilities.items() if not one.upgrades and other != "hands"]
        yield from _unknown("ability to upgrade", [ability.upgrades], plain, "upgrades")


def _relic_faults(relic: Relic[Any], tables: Tables) -> Iterator[Fault]:
    if relic.lends:
        shared = [key for key, ability in tables.abilities.items() if ability.shared and not ability.upgrades]
        yield from _unknown("shared ability", [relic.lends], shared, "lends")
    elif not relic.charm:
        yield Fault("a relic needs a charm, or an ability that it lends", "charm")


def _drawing_fault(rows: list[str]) -> str | None:
    if len(set(map(len, rows))) != 1 or max(len(rows), len(rows[0])) > MAX_SPRITE_SIDE:
        return f"a sprite's rows must be of one length, and it may be {MAX_SPRITE_SIDE} pixels a side at most"
    colours = "".join(sprite_sheet()["palette"])
    for stray in sorted(set("".join(rows)) - {*colours, *".Pp"}):
        return f"{stray!r} is not a colour; use . for none, or one of {colours}"
    return None


def missing_sprites(tables: Tables) -> Iterator[Fault]:
    """Stored tables are not held to this: the window has a stand-in for a picture that a later version lacks."""
    drawn = [*sprite_grids(), *tables.sprites]
    for table, key, entry in _entries(tables):
        if table != "kinds":
            yield from _unknown("sprite", [entry.icon], drawn, f"{table}.{key}.icon")
        elif key not in drawn:
            yield Fault(f"'{key}' has no sprite: give it `like` or `sprite`, or draw it in [sprites]", f"kinds.{key}")
