"""The one saved run on disk: a file swapped in whole, the save before it as a backup, and a lock."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import filelock
import msgspec

from game.files import Document, InputError, store_file
from game.resources import user_folder
from game.session.run import save_paths
from game.session.run.header import SAVE, VERSIONS, Header, NewerVersionError, check_mark, decoded
from game.session.run.summary import Summary
from game.session.stored import set_aside

Loaded = TypeVar("Loaded")


class SaveFile(Header):
    checksum: str  # a flipped digit would otherwise load as another battle
    game: msgspec.Raw


def _checksum(game: bytes) -> str:
    return hashlib.sha256(msgspec.json.format(game, indent=-1)).hexdigest()[:16]


class SaveSlot:
    """Only one copy of the game can hold it. The system frees the lock when that copy ends, however it ends."""

    def __init__(self) -> None:
        self._lock = filelock.FileLock(user_folder() / "run.lock")
        self._last_good: bytes | None = None
        self.trouble = ""  # for the player, if loading met a damaged file
        self._claim()
        self.path = save_paths.save_path()

    def _files(self) -> list[Path]:
        return save_paths.saves_at(self.path)

    def _claim(self) -> str:
        """Take the lock. Returns why not, where the folder cannot be written to; a run is still playable then."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire(blocking=False)
                for draft in user_folder().glob(".run*.json.*.tmp"):  # left by a kill in mid-write
                    draft.unlink()
        except filelock.Timeout:
            raise InputError("Another Watershed window has the run open. Leave the run there first.") from None
        except OSError as error:
            return error.strerror or "the folder cannot be locked"
        return ""

    def release(self) -> None:
        self._lock.release()

    def load(self, build: Callable[[Header, Document], Loaded]) -> Loaded | None:
        """From the save or else its backup. `build` raises ValueError or LookupError for what does not fit together."""
        kept = []
        for path in self._files():
            document = Document.read(path)  # a file that cannot be read now is not thereby damaged
            try:
                loaded = build(*_unpacked(document))
            except NewerVersionError:
                raise
            except (ValueError, LookupError):
                kept.append(_put_aside(path))
                continue
            self._last_good = document.data
            if kept:
                self.trouble = f"This is the backup, one save earlier: the save was damaged, and is kept as {kept[0]}."
            return loaded
        if kept:
            self.trouble = f"The save is damaged and has no sound backup. It is kept as {kept[0]}."
        return None

    def store(self, summary: Summary, game: bytes) -> None:
        """Raises InputError if it fails, and then what was saved before is still there."""
        self._require_lock()
        save = SaveFile(SAVE, VERSIONS[SAVE], summary, _checksum(game), msgspec.Raw(game))
        data = msgspec.json.encode(save) + b"\n"
        if data == self._last_good and self.path in self._files():
            return
        store_file(save_paths.backup_of(self.path), self._last_good or data)
        store_file(self.path, data)
        self._last_good = data

    def clear(self) -> None:
        self._require_lock()
        try:
            for path in reversed(self._files()):  # the backup first, or a kill would bring an older moment back
                path.unlink()
        except OSError as error:
            raise InputError(f"cannot remove it: {error.strerror}", self.path) from None
        self._last_good = None

    def _require_lock(self) -> None:
        if self._lock.is_locked:
            return
        if cause := self._claim():
            raise InputError(f"cannot write it: {cause}", self.path)
        if any(Document.read(path).data != self._last_good for path in self._files()[:1]):
            self.release()  # the folder has become writable, and someone else got there first
            raise InputError("another Watershed window has saved a run here since", self.path)


def _unpacked(document: Document) -> tuple[Header, Document]:
    check_mark(document, SAVE)
    save = decoded(document, SaveFile)
    if _checksum(bytes(save.game)) != save.checksum:
        raise document.error("its checksum does not match")
    return save, Document(document.path, bytes(save.game))


def _put_aside(path: Path) -> Path:
    try:
        return set_aside(path)
    except OSError as error:
        raise InputError(f"it is damaged, and cannot be moved aside: {error.strerror}", path) from None
