"""The header that saves, replays and crash reports share. It reads without the rules."""

from typing import TypeVar

from msgspec import Struct

from game.files import Document, InputError
from game.session.run.summary import Summary

SAVE, REPLAY, CRASH = "watershed-save", "watershed-replay", "watershed-crash"
VERSIONS = {SAVE: 2, REPLAY: 2, CRASH: 1}
MAX_BYTES = 8 * 2**20  # a whole run is under 200 kB

Part = TypeVar("Part")


class NewerVersionError(InputError):
    """The file is sound, as far as we know, and not ours to touch."""


class Mark(Struct):
    format: str
    version: int


class Header(Mark):
    summary: Summary


def decoded(document: Document, part: type[Part]) -> Part:
    if len(document.data) > MAX_BYTES:
        raise document.error(f"a save or a replay may be {MAX_BYTES // 2**20} MB at most")
    return document.json(part)


def check_mark(document: Document, *formats: str) -> str:
    """Which of these formats the file is in."""
    mark = decoded(document, Mark)
    if mark.format not in formats:
        raise document.error(f"its format is {mark.format[:40]!r}, not {formats[0]!r}")
    if mark.version > VERSIONS[mark.format]:
        raise NewerVersionError("a newer version of Watershed made this file, so it is left alone", document.path)
    return mark.format


def is_replay(document: Document) -> bool:
    """By how it begins, so that a damaged replay still gets a replay's error. A maze in JSON has no such word."""
    return document.head.lstrip().startswith("{") and '"format"' in document.text
