"""Small records that outlive the program, such as settings: versioned JSON that is never lost and never stops play."""

import contextlib
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import filelock
import msgspec

from game.files import Document, InputError, store_file
from game.resources import user_folder

Record = TypeVar("Record", bound=msgspec.Struct)

_PATIENCE = 1  # seconds to wait for another running copy's write


class _Header(msgspec.Struct):
    version: int


def is_newer(document: Document, version: int) -> bool:
    """Whether a later version of the program wrote it. A file too damaged to say was not."""
    try:
        return document.json(_Header).version > version
    except InputError:
        return False


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that is not in use, and return that."""
    names = (path.with_name(f"{path.name}.damaged{f'-{number}' if number else ''}") for number in count())
    return path.rename(next(name for name in names if not name.exists()))


class Stored(Generic[Record]):
    """`kind` has a `version` field, and a default for every field. Several running copies may share the file."""

    def __init__(self, name: str, kind: type[Record]) -> None:
        self.path, self._kind = user_folder() / f"{name}.json", kind
        self.value = kind()
        self.trouble = ""  # for the player, if the file could not be used
        self._told = ""
        self._seen = b""  # the file as last read or written. While it stays so, `value` is at least as new
        self.refresh()

    def take_trouble(self) -> str:
        trouble, self.trouble = self.trouble, ""
        return trouble

    def refresh(self) -> bool:
        """Take up what another copy has stored. False if the file is one to leave alone."""
        with contextlib.suppress(OSError):  # a folder that cannot be looked into holds nothing of ours
            if self.path.exists():
                return self._load()
        return True

    def _load(self) -> bool:
        try:
            document = Document.read(self.path)
        except InputError as error:  # a file that cannot be read now is not thereby damaged
            return self._leave_alone(f"{error}. It is left alone, and changes will not be kept.")
        if is_newer(document, msgspec.structs.asdict(self._kind())["version"]):
            return self._leave_alone(f"{self.path} is from a newer version of Watershed, so it is left alone.")
        try:
            document.json(_Header)  # JSON with no version is not ours
            if document.data != self._seen:
                self.value, self._seen = document.json(self._kind), document.data
        except InputError as error:
            damaged = f"{self.path} is damaged, so it is not used ({InputError(error.cause, line=error.line)})."
            try:
                self.trouble = f"{damaged} It is kept as {set_aside(self.path).name}."
            except OSError:
                return self._leave_alone(damaged)
        return True

    def _leave_alone(self, why: str) -> bool:
        if why != self._told:
            self.trouble = self._told = why
        return False

    def change(self, change: Callable[[Record], Record]) -> None:
        """Apply a change to what the file holds by now, so that no other copy's work is written over.

        The change holds for this launch even if writing fails, which raises InputError.
        """
        with _locked(self.path.parent):
            writable = self.refresh()
            self.value = change(self.value)
            data = msgspec.json.format(msgspec.json.encode(self.value)) + b"\n"
            if writable:
                store_file(self.path, data)
                self._seen = data


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """A lock that cannot be had, or that a stopped copy holds, is no reason to lose the change."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            stack.enter_context(filelock.FileLock(folder / "records.lock", timeout=_PATIENCE))
        yield
