"""Recovery drafts: a copy of unsaved work that outlives an editor which ends with no chance to ask.

Each editor holds a lock on its own draft. The system frees it however the program ends, so a draft whose lock is free
has been left behind.
"""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal
from uuid import uuid4

import filelock
import msgspec

from game.content.level import Level
from game.files import Document, InputError
from game.resources import user_folder
from game.session.autosave import Autosave, remove
from game.session.editor.workbench import Workbench
from game.session.stored import is_newer, set_aside

Notify = Callable[[str], object]


class Work(msgspec.Struct, frozen=True):
    version: Literal[1]
    level: Level
    file: bytes  # where it is saved to, if anywhere; a file's name need not be text
    based_on: str  # the digest of that file, as the editor last saw it


def _digest(document: Document | None) -> str:
    return hashlib.sha256(document.data).hexdigest() if document else ""


def _encoded(level: Level, file: Path | None, on_disk: Document | None) -> bytes:
    return msgspec.json.encode(Work(1, level, os.fsencode(file.absolute()) if file else b"", _digest(on_disk)))


class Draft:
    def __init__(self, notify: Notify, path: Path | None = None) -> None:
        self.path = path or user_folder() / "drafts" / f"{uuid4().hex}.json"
        self._file = Autosave(self.path, lambda error: notify(f"No recovery copy can be kept, so save often. {error}"))
        self._lock = filelock.FileLock(self.path.with_suffix(".lock"))
        self._kept: Level | None = None

    def claim(self) -> bool:
        """False if a running editor has it. Where nothing can be locked, nobody does."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire(blocking=False)
        except OSError as error:
            return not isinstance(error, filelock.Timeout)
        return True

    def follow(self, bench: Workbench) -> None:
        """Keep the work if it is unsaved, and nothing otherwise. It costs little when there is no change."""
        wanted = bench.level if bench.unsaved else None  # with any stroke that is under way
        if wanted is self._kept:
            return
        self._kept = wanted
        if wanted is None:
            self._file.drop()
        else:
            self.claim()
            self._file.keep(partial(_encoded, wanted, bench.path, bench.on_disk))

    def release(self) -> None:
        """Leave whatever it holds for another day."""
        self._file.wait()
        self._lock.release()
        if not os.path.lexists(self.path):
            remove(Path(self._lock.lock_file))

    def discard(self) -> None:
        self._file.drop()
        self.release()


def left_behind(notify: Notify) -> Iterator[tuple[Draft, Work]]:
    """The latest first. Each is claimed as it comes, and must be followed, released or discarded."""
    paths: list[Path] = []
    with contextlib.suppress(OSError):
        paths = sorted((user_folder() / "drafts").glob("*.json"), key=os.path.getmtime, reverse=True)
    for path in paths:
        draft = Draft(notify, path)
        if draft.claim():
            if work := _read(path, notify):
                yield draft, work
            else:
                draft.release()


def _read(path: Path, notify: Notify) -> Work | None:
    try:
        document = Document.read(path)
    except InputError:  # it may be readable another day
        return None
    try:
        return None if is_newer(document, 1) else document.json(Work)
    except InputError:
        with contextlib.suppress(OSError):
            notify(f"A recovery copy is damaged. It is kept as {set_aside(path)}.")
        return None


def recovered(work: Work) -> Workbench:
    """With the work unsaved, and Undo leading back to its file. Saving asks first if that file has changed since."""
    file = Path(os.fsdecode(work.file)) if work.file else None
    try:
        bench = Workbench.at(file)
    except InputError:
        bench = Workbench.at(None)
    bench.path = file
    if _digest(bench.on_disk) != work.based_on:
        bench.on_disk = None
    bench.change(work.level)
    return bench
