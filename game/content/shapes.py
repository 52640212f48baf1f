"""Turning what someone wrote into one of our records, and saying in their terms why it does not fit."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from game.files import unknown

_MOST_LISTED = 25
_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a number with a point",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table",
}


class Fault(NamedTuple):
    cause: str
    key: str  # a path such as "waves[2].nest"


def not_among(what: str, name: str, valid: Collection[str]) -> str:
    """`unknown`, but without listing more names than anyone would read."""
    cause = unknown(what, name[:40], valid)
    return cause.partition("; choose from")[0] if len(valid) > _MOST_LISTED else cause


def shaped(data: Any, shape: Any, extra_keys: tuple[str, ...] = ()) -> Any:
    """A `shape`, or the Fault that stops it being one. `extra_keys` are offered too for one that is misspelt."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
    path = path.rstrip("`")
    if stray := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        keys = [field.name for field in _type_at(shape, data, path).fields] + ([] if path else list(extra_keys))
        return Fault(unknown("key", stray[1][:40], keys or ["type"]), f"{path}.{stray[1]}".removeprefix("."))
    if choice := re.fullmatch(r"Invalid (?:enum )?value ['\"](.*)['\"]", cause):
        wanted = _type_at(shape, data, path.removesuffix(".type"))
        valid = wanted.values if isinstance(wanted, inspect.LiteralType) else _tags(wanted)
        return Fault(unknown(re.findall(r"[a-z_]+", path)[-1], choice[1][:40], map(str, valid)), path)
    if missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return Fault(f"the key '{missing[1]}' is missing", path)
    wording = re.sub(r"`(\w+)(?: \| null)?`", lambda name: _TYPE_NAMES.get(name[1], name[1]), cause)
    return Fault(f"{path}: {wording.replace('>=', 'from').replace('<=', 'up to').lower()}", path)


def _type_at(shape: Any, data: Any, path: str) -> Any:
    """Of a choice among tagged records, the one that the data names, if it names one."""
    found: Any = inspect.type_info(shape)
    for step in re.findall(r"\w+", path):
        if step.isdigit():
            found, data = found.item_type, data[int(step)]
        else:
            found, data = next(field.type for field in found.fields if field.name == step), data[step]
        if isinstance(found, inspect.UnionType) and isinstance(data, dict):
            named = (one for one in found.types if isinstance(one, inspect.StructType) and one.tag == data.get("type"))
            found = next(named, found)
    return found


def _tags(union: inspect.UnionType) -> list[str]:
    return sorted(str(one.tag) for one in union.types if isinstance(one, inspect.StructType))
