"""The catalog of kinds, abilities and objectives, read from `assets/`."""

import operator
from functools import cache, reduce
from typing import Any

import msgspec

import game.rules.effects
import game.rules.traits  # noqa: F401  (both define the subclasses that the data may name)
from game.resources import ASSETS
from game.rules.catalog import Ability, Catalog, Kind, Objective
from game.rules.hooks import Effect, Trait


def any_subclass(base: type) -> Any:
    """A union for msgspec to choose from by tag."""
    return reduce(operator.or_, base.__subclasses__())


def read_table(name: str, entry: Any) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.toml.decode((ASSETS / f"{name}.toml").read_bytes(), type=dict[str, entry])
    return table


@cache
def catalog() -> Catalog:
    kind, ability = Kind[any_subclass(Trait)], Ability[any_subclass(Effect)]  # type: ignore[misc]
    kinds = read_table("explorers", kind) | read_table("creatures", kind) | read_table("objects", kind)
    return Catalog(kinds, read_table("abilities", ability), read_table("objectives", Objective))
