"""Many mazes in a row: finding them, carrying on past the bad ones, and writing the rows as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import msgspec

from game.files import InputError
from game.mazes.contest import ContestMaze
from game.mazes.formats.contest import FORMATS
from game.mouse.courses import Course, name_of
from game.mouse.trial import Result, Trial

_SUFFIXES = {"", *(known.suffix for known in FORMATS.values())}
_PAPERWORK = {"readme", "license", "licence", "copying", "notice", "changelog", "makefile"}


def maze_files(paths: Iterable[Path]) -> list[Path]:
    """Files as given; for a folder, the mazes in it and below it, by name."""
    files = []
    for path in paths:
        try:
            found = sorted(_mazes_under(path)) if path.is_dir() else [path]
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", path) from None
        if not found:
            raise InputError("there is no maze file in this folder", path)
        files += found
    return files


def _mazes_under(folder: Path) -> Iterable[Path]:
    """A file with a maze's suffix counts even when damaged; any other counts if it opens as a maze."""
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if hidden or path.stem.lower() in _PAPERWORK or not path.is_file():
            continue
        if path.suffix.lower() in _SUFFIXES or _opens(path):
            yield path


def _opens(path: Path) -> bool:
    try:
        return path.stat().st_size < 2**20 and bool(Course.open(path))
    except InputError:
        return False


def run_file(path: Path, make_trial: Callable[[ContestMaze], Trial]) -> tuple[Result, Trial | None]:
    """A bad file gives a `failed` row and no trial."""
    name = name_of(path)
    try:
        trial = make_trial(Course.open(path).maze)
    except InputError as error:
        return Result(name, "failed", reason=str(InputError(error.cause, None, error.line, error.column))), None
    return trial.run(name), trial


def as_csv(results: Sequence[Result]) -> bytes:
    out = io.StringIO()
    rows = (map(_inert, msgspec.structs.astuple(result)) for result in results)
    csv.writer(out).writerows([Result.__struct_fields__, *rows])
    return out.getvalue().encode()


def _inert(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
