"""A mod's file: TOML with the sections of a `Mod`, and no map."""

import re
from collections.abc import Sequence

from game.content.mods import Mod, modded
from game.content.shapes import Fault, shaped
from game.content.tables import Tables
from game.content.toml_file import MistakesError, line_of, read_toml
from game.files import Document

MOD_VERSION = 1

_SECTION = re.compile(rf"(?im)^[ \t]*\[? *(?:{'|'.join(Mod.__struct_fields__)}) *[].]")
_MAP = re.compile(r"(?im)^\W{0,20}map\W{0,20}=")


class _ModFile(Mod, frozen=True, kw_only=True):
    version: int = MOD_VERSION
    name: str = ""
    about: str = ""


def is_mod(document: Document) -> bool:
    if document.path.suffix.lower() != ".toml":
        return False
    is_filed_so = document.path.resolve().parent.name == "mods"
    return is_filed_so or bool(_SECTION.search(document.text) and not _MAP.search(document.text))


def refuse(document: Document, faults: Sequence[Fault]) -> None:
    """Raise them all, if there are any, each with its line."""
    if faults:
        raise MistakesError([document.error(cause, line_of(document, key) or 1) for cause, key in faults])


def read_mod(document: Document, base: Tables, shipped: Tables) -> Tables:
    table = read_toml(document)
    if "map" in table:
        refuse(document, [Fault("a mod has no map; a level belongs in the levels folder", "map")])
    if table.get("version", MOD_VERSION) != MOD_VERSION:
        refuse(document, [Fault(f"this version of Watershed reads mods of version {MOD_VERSION}", "version")])
    mod = shaped(table, _ModFile)
    tables, faults = (base, [mod]) if isinstance(mod, Fault) else modded(base, mod, shipped)
    refuse(document, faults)
    return tables
