"""Small records that outlive the program, such as settings: versioned JSON that is never lost and never stops play."""

import contextlib
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.files import Document, InputError, store_file
from game.resources import user_folder

Record = TypeVar("Record", bound=msgspec.Struct)


class _Header(msgspec.Struct):
    version: int


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that is not in use, and return that."""
    names = (path.with_name(f"{path.name}.damaged{f'-{number}' if number else ''}") for number in count())
    return path.rename(next(name for name in names if not name.exists()))


class Stored(Generic[Record]):
    """`kind` has a `version` field, and a default for every field."""

    def __init__(self, name: str, kind: type[Record]) -> None:
        self.path = user_folder() / f"{name}.json"
        self.value = kind()
        self.trouble = ""  # for the player, if the file could not be used
        self._writable = True
        with contextlib.suppress(OSError):  # a folder that cannot be looked into holds nothing of ours
            if self.path.exists():
                self._load(kind)

    def _load(self, kind: type[Record]) -> None:
        self._writable = False
        try:
            document = Document.read(self.path)
        except InputError as error:  # a file that cannot be read now is not thereby damaged
            self.trouble = f"{error}. It is left alone, and changes will not be kept."
            return
        try:
            version = msgspec.json.decode(document.text, type=_Header).version
            if version > msgspec.structs.asdict(self.value)["version"]:
                self.trouble = f"{self.path} is from a newer version of Watershed, so it is left alone."
                return
            self.value = msgspec.json.decode(document.text, type=kind)
        except (InputError, msgspec.MsgspecError, RecursionError):
            self.trouble = f"{self.path} is damaged, so it is not used."
            self.trouble += f" It is kept as {set_aside(self.path).name}."
        self._writable = True

    def store(self, value: Record) -> None:
        """The value holds for this launch even if writing fails, which raises InputError."""
        self.value = value
        if self._writable:
            store_file(self.path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
