"""The tables that a floor is played under, as data that can be stored with it."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

import game.rules.charms
import game.rules.effects
import game.rules.objectives
import game.rules.relics
import game.rules.traits
import game.rules.verbs  # noqa: F401  (these define the subclasses that the data may name)
from game.rules.catalog import Ability, Catalog, Kind, Objective, Relic
from game.rules.hooks import any_subclass


def _with_hooks(entry: Any) -> Any:
    """The type of an entry, in which each hook may be any subclass of its base."""
    hooks = tuple(any_subclass(hook.__bound__) for hook in getattr(entry, "__parameters__", ()))
    return entry[hooks] if hooks else entry


ENTRIES = {
    "kinds": _with_hooks(Kind),
    "abilities": _with_hooks(Ability),
    "objectives": _with_hooks(Objective),
    "relics": _with_hooks(Relic),
}


class Tables(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """Old tables stay in saves and replays, so a new field's default must mean what was true without it."""

    kinds: dict[str, _with_hooks(Kind)]  # type: ignore[valid-type]
    abilities: dict[str, _with_hooks(Ability)]  # type: ignore[valid-type]
    objectives: dict[str, _with_hooks(Objective)]  # type: ignore[valid-type]
    relics: dict[str, _with_hooks(Relic)]  # type: ignore[valid-type]
    sprites: dict[str, str] = {}  # a mod's: each a drawing, or the name of a shipped sprite

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.kinds, self.abilities, self.objectives, self.relics, self.sprites)

    @cached_property
    def name(self) -> str:
        """For a file's floors to share one copy by."""
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:12]


def carried_over(today: Tables, old: Tables, keys: Iterable[tuple[str, str]]) -> Tables:
    """Today's tables, with each of these (table, key) that only `old` has, and whatever those need in turn."""
    extra: dict[str, dict[str, Any]] = {}
    wanted = list(keys)
    for table, key in wanted:
        if key in getattr(today, table) or key in extra.get(table, ()) or key not in getattr(old, table):
            continue
        entry = getattr(old, table)[key]
        if isinstance(entry, Kind):
            entry = replace(entry, glyph="")  # which may be another's by now
            wanted += [("sprites", key), *(("abilities", ability) for ability in entry.abilities)]
        elif isinstance(entry, Ability):
            entry = replace(entry, cooldown=max(1, entry.cooldown))
            wanted.append(("abilities", entry.upgrades))
        elif isinstance(entry, Relic):
            wanted.append(("abilities", entry.lends))
        wanted.append(("sprites", getattr(entry, "icon", "")))
        wanted += [("kinds", word) for word in _words_in_hooks(msgspec.to_builtins(entry))]
        extra.setdefault(table, {})[key] = entry
    return replace(today, **{table: getattr(today, table) | extra[table] for table in extra}) if extra else today


def _words_in_hooks(value: Any, in_hook: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            if key != "type":
                yield from _words_in_hooks(item, "type" in value)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _words_in_hooks(item, in_hook)
    elif in_hook and isinstance(value, str):
        yield value
