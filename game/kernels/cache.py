"""Compiled code on disk. Whatever is missing, damaged or cannot be written is simply compiled again."""

import hashlib
import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from game.resources import cache_folder, kernels_folder

_UNUSED_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = 32


def read(key: str) -> bytes | None:
    path = _path(key)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)  # it is in use, so pruning must spare it
    checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return code if checksum == _checksum(key, code) else None


def write(key: str, code: bytes) -> None:
    """Two processes may write at once: a mixed or unfinished file fails its checksum."""
    path = _path(key)
    with suppress(OSError):
        _prune(cache_folder())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_checksum(key, code) + code)


def _path(key: str) -> Path:
    return kernels_folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.kernel"


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


@cache
def _prune(folder: Path) -> None:
    """Other programs may share the folder, so only files with our own kinds of name go."""
    for path in folder.glob("kernels/*.kernel"):
        if path.stat().st_mtime < time.time() - _UNUSED_SECONDS:
            path.unlink()
    # Version 0.1.0 left a folder for each edition of its source, and stamps.
    edition = "[0-9a-f]" * 12
    for path in [*folder.glob(f"{edition}/*/*.nb[ci]"), *folder.glob("game.*.stamp")]:
        path.unlink()
    for path in [*folder.glob(f"{edition}/*/"), *folder.glob(f"{edition}/")]:
        with suppress(OSError):  # it holds something else
            path.rmdir()
