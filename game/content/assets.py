"""The catalog of kinds, abilities and objectives, read from `assets/`."""

import operator
from functools import cache, reduce
from typing import Any

import msgspec

import game.rules.effects
import game.rules.relics
import game.rules.traits  # noqa: F401  (these define the subclasses that the data may name)
from game.resources import ASSETS
from game.rules.catalog import Ability, Catalog, Kind, Objective, Relic
from game.rules.hooks import Effect, RelicEffect, Trait, any_subclass


def read_table(name: str, entry: Any) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.toml.decode((ASSETS / f"{name}.toml").read_bytes(), type=dict[str, entry])
    return table


@cache
def catalog() -> Catalog:
    kind, relic = Kind[any_subclass(Trait)], Relic[any_subclass(RelicEffect)]  # type: ignore[misc]
    groups = [read_table(name, kind) for name in ("explorers", "creatures", "objects", "bosses")]
    kinds = reduce(operator.or_, groups)
    return Catalog(kinds, _abilities(), read_table("objectives", Objective), read_table("relics", relic))


def _abilities() -> dict[str, Any]:
    plain = read_table("abilities", dict)
    upgrades = {key: plain[changes["upgrades"]] | changes for key, changes in read_table("upgrades", dict).items()}
    abilities: dict[str, Any] = msgspec.convert(plain | upgrades, dict[str, Ability[any_subclass(Effect)]])  # type: ignore[misc]
    return abilities
