"""Today's tables of kinds, abilities, objectives and relics: those in `assets/`, with the user's mods over them."""

import logging
import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from game.content.mod_file import read_mod
from game.content.tables import Tables
from game.files import Document, InputError, printable
from game.resources import ASSETS, user_folder
from game.rules.catalog import Catalog


def _read(*names: str) -> dict[str, Any]:
    files = (tomllib.loads((ASSETS / f"{name}.toml").read_text("utf-8")) for name in names)
    return {key: entry for file in files for key, entry in file.items()}


@cache
def shipped_tables() -> Tables:
    plain = _read("abilities", "lent")
    upgrades = {key: plain[changes["upgrades"]] | changes for key, changes in _read("upgrades").items()}
    kinds = _read("explorers", "creatures", "objects", "leavings", "bosses")
    data = {
        "kinds": kinds,
        "abilities": plain | upgrades,
        "objectives": _read("objectives"),
        "relics": _read("relics", "prizes"),
    }
    return msgspec.convert(data, Tables)


@cache
def released_tables() -> Tables:
    """Those of version 0.1.0, whose files held none."""
    return msgspec.json.decode((ASSETS / "released" / "tables-1.json").read_bytes(), type=Tables)


class Mods(NamedTuple):
    tables: Tables
    names: tuple[str, ...]  # of those in use
    left_out: tuple[InputError, ...]  # the first mistake in each of the others


def mods_folder() -> Path:
    return user_folder() / "mods"


def read_mods(before: str | None = None) -> Mods:
    """In the order of their files' names, as far as the one `before`. A mod with a mistake is left out whole."""
    found, names, left_out = shipped_tables(), [], []
    try:
        paths = [path for path in mods_folder().iterdir() if path.suffix.lower() == ".toml" and path.name[0] != "."]
    except OSError:  # most people have no such folder
        paths = []
    for path in sorted(paths, key=lambda path: path.name):
        if os.path.isfile(path) and (before is None or path.name < before):  # noqa: PTH113 (it never raises)
            try:
                found = read_mod(Document.read(path), found, shipped_tables())
                names.append(printable(path.stem))
            except InputError as error:
                left_out.append(error)
    return Mods(found, tuple(names) if found != shipped_tables() else (), tuple(left_out))


@cache
def mods() -> Mods:
    """Read once, so that nothing changes under a battle."""
    found = read_mods()
    for error in found.left_out:
        logging.getLogger("watershed").warning("A mod is left out: %s", error)
    return found


def tables() -> Tables:
    return mods().tables


def catalog() -> Catalog:
    return tables().catalog
