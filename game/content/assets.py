"""Today's tables of kinds, abilities, objectives and relics, read from `assets/`."""

import tomllib
from functools import cache
from typing import Any

import msgspec

from game.content.tables import Tables
from game.resources import ASSETS
from game.rules.catalog import Catalog


def _read(*names: str) -> dict[str, Any]:
    files = (tomllib.loads((ASSETS / f"{name}.toml").read_text("utf-8")) for name in names)
    return {key: entry for file in files for key, entry in file.items()}


@cache
def tables() -> Tables:
    plain = _read("abilities")
    upgrades = {key: plain[changes["upgrades"]] | changes for key, changes in _read("upgrades").items()}
    kinds = _read("explorers", "creatures", "objects", "bosses")
    data = {"kinds": kinds, "abilities": plain | upgrades, "objectives": _read("objectives"), "relics": _read("relics")}
    return msgspec.convert(data, Tables)


def catalog() -> Catalog:
    return tables().catalog
