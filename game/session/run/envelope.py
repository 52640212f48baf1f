"""What saves and replays have in common: where they live, and a header that reads without the rules."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from game.files import Document, InputError
from game.resources import user_folder
from game.session.run.summary import Summary

SAVE, REPLAY, CRASH = "watershed-save", "watershed-replay", "watershed-crash"
VERSIONS = {SAVE: 1, REPLAY: 1, CRASH: 1}
MAX_BYTES = 8 * 2**20  # a whole run is under 100 kB

Part = TypeVar("Part")


class NewerVersionError(InputError):
    """The file is sound, as far as we know, and not ours to touch."""


class Mark(Struct):
    format: str
    version: int


class Header(Mark):
    rules: tuple[str, ...]  # the fingerprint of each set of rules that the run was played under
    summary: Summary


def decoded(document: Document, part: type[Part]) -> Part:
    """Whatever fields `part` names; the rest of the file is skipped."""
    if len(document.data) > MAX_BYTES:
        raise document.error(f"a save or a replay may be {MAX_BYTES // 2**20} MB at most")
    try:
        return msgspec.json.decode(document.text, type=part)
    except msgspec.ValidationError as error:
        raise document.error(f"this is not what Watershed writes: {error}") from None
    except msgspec.DecodeError as error:
        cause, _, place = str(error).partition(" (byte ")
        before = document.text.encode()[: int(place[:-1])] if place else document.text.rstrip().encode()
        raise document.error(f"this is not whole JSON: {cause}", before.count(b"\n") + 1) from None
    except RecursionError:
        raise document.error("this JSON is nested too deeply") from None


def check_mark(document: Document, *formats: str) -> str:
    """Which of these formats the file is in."""
    mark = decoded(document, Mark)
    if mark.format not in formats:
        raise document.error(f"its format is {mark.format[:40]!r}, not {formats[0]!r}")
    if mark.version > VERSIONS[mark.format]:
        raise NewerVersionError("a newer version of Watershed made this file, so it is left alone", document.path)
    return mark.format


def backup_of(path: Path) -> Path:
    return path.with_suffix(".backup.json")


def save_path() -> Path:
    """Beside a newer version's save, this version keeps its own under another name."""
    usual, own = user_folder() / "run.json", user_folder() / f"run-v{VERSIONS[SAVE]}.json"
    return own if saves_at(own) or newer_save(usual) else usual


def saves_at(path: Path) -> list[Path]:
    """The save and its backup, as far as they exist."""
    try:
        return [candidate for candidate in (path, backup_of(path)) if candidate.exists()]
    except OSError:  # a folder that cannot be looked into
        return []


def newer_save(path: Path | None = None) -> NewerVersionError | None:
    for candidate in saves_at(path or user_folder() / "run.json"):
        try:
            check_mark(Document.read(candidate), SAVE)
        except NewerVersionError as error:
            return error
        except InputError:
            continue
    return None


def about_the_save() -> str | None:
    """What Continue would open, in a sentence; None if there is nothing to try."""
    candidates = saves_at(save_path())
    if not candidates:
        return "The saved run is from a newer version of Watershed." if newer_save() else None
    try:
        summary = decoded(Document.read(candidates[0]), Header).summary
    except InputError:
        return "The saved run looks damaged. Continue tries its backup."
    return f"{summary.terms.label}: floor {summary.floor} of {summary.floors}, {summary.place}."


def is_replay(document: Document) -> bool:
    """No level or maze begins with a brace, so a damaged replay still gets a replay's error."""
    return document.data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
