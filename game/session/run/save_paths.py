"""Where the saved run is, and what can be said about it without loading the rules."""

from pathlib import Path

from game.files import Document, InputError
from game.resources import user_folder
from game.session.run.header import SAVE, VERSIONS, Header, NewerVersionError, check_mark, decoded


def backup_of(path: Path) -> Path:
    return path.with_suffix(".backup.json")


def save_path() -> Path:
    """Beside a newer version's save, this version keeps its own under another name, as older ones did."""
    usual = user_folder() / "run.json"
    aside = [user_folder() / f"run-v{version}.json" for version in range(VERSIONS[SAVE], 0, -1)]
    if saves_at(aside[0]) or newer_save(usual):
        return aside[0]
    return next(filter(saves_at, [usual, *aside]), usual)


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
    return f"{summary.label}: floor {summary.floor}, {summary.place}."
