"""Reading and writing the user's files, and the error that says what is wrong with the user's input."""

import contextlib
import csv
import difflib
import io
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec
import webencodings

Shape = TypeVar("Shape")

MAX_FILE_BYTES = 160 * 2**20  # above the drawing of the largest board
MAX_LINES = 2**20  # the tallest board double-spaced, or 1024x1024 cells at one a line
_HEAD_BYTES = 2**16  # a format shows itself within this much of a file
_WINDOWS = sys.platform == "win32"
# Windows takes con.toml for the console, and a:b for a hidden stream of the file a.
_NOT_A_WINDOWS_NAME = re.compile(r'(?i)^(con|prn|aux|nul|com\d|lpt\d) *\.|[<>:"|?*]')


def printable(name: object) -> str:
    """A file's name need not be valid Unicode, but what we print, draw or store must be."""
    return str(name).encode(errors="replace").decode()


class InputError(ValueError):
    """A mistake in what the user gave us. It is shown without a traceback, and a command exits with 2."""

    def __init__(
        self, cause: str, path: Path | None = None, line: int | None = None, column: int | None = None
    ) -> None:
        place = [str(path) if path else "", f"line {line}" if line else "", f"column {column}" if column else ""]
        where = ", ".join(filter(None, place))
        super().__init__(printable(f"{where}: {cause}" if where else cause))
        self.cause, self.path, self.line, self.column = printable(cause), path, line, column


class UnclearWallError(InputError):
    """A maze that can be read only once the user has named its wall. `choices` are the likely answers."""

    def __init__(
        self, doubt: str, choices: Sequence[str], path: Path, line: int | None = None, column: int | None = None
    ) -> None:
        options = " or ".join(f'--wall "{choice}"' for choice in choices)
        super().__init__(f"{doubt}. Name the wall, as in {options}; all else is then floor", path, line, column)
        self.doubt, self.choices = doubt, choices


@contextlib.contextmanager
def blaming(path: Path, line: int | None = None) -> Iterator[None]:
    """Name this file in an InputError that names none."""
    try:
        yield
    except InputError as error:
        raise (error if error.path else InputError(error.cause, path, line)) from None


def unknown(what: str, name: str, valid: Iterable[str]) -> str:
    """The cause for a name that is not one of `valid`, with the nearest one that is."""
    names = list(valid)
    nearest = difflib.get_close_matches(name.lower(), names, n=1)
    advice = f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(names)}"
    return f"unknown {what} '{name}'; {advice}"


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def parse_size(text: str) -> tuple[int, int]:
    """`WxH` as (width, height)."""
    match = re.fullmatch(r"\s*(\d{1,18})\s*[xX×]\s*(\d{1,18})\s*", text)
    if not match:
        raise InputError(f"'{text}' is not a size; write WxH in whole numbers, such as 20x10")
    return int(match[1]), int(match[2])


def parse_point(text: str) -> tuple[int, int]:
    """`X,Y` as (x, y)."""
    match = re.fullmatch(r"\s*(-?\d{1,18})\s*,\s*(-?\d{1,18})\s*", text)
    if not match:
        raise InputError(f"'{text}' is not a tile; write X,Y counted from 0 at the top-left, such as 3,1")
    return int(match[1]), int(match[2])


def _decoded(data: bytes, errors: str) -> str:
    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class Document:
    """A file's content, read once, for whichever format recognises it."""

    path: Path
    data: bytes
    wall: str | None = None  # what the user says that a maze's walls are drawn with

    @classmethod
    def read(cls, path: Path, wall: str | None = None) -> "Document":
        too_large = InputError(f"the file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB", path)
        try:
            if path.stat().st_size > MAX_FILE_BYTES:
                raise too_large
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)  # a pipe has no size to ask for
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}", path) from None
        if len(data) > MAX_FILE_BYTES:
            raise too_large
        return cls(path, data, wall)

    @cached_property
    def text(self) -> str:
        """The content, from UTF-8 or from UTF-16 with its mark, with every line ending as LF."""
        self.check_length()
        try:
            return _decoded(self.data, "strict")
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            raise self.error("this is not UTF-8 text; save the file as UTF-8", line) from None

    @cached_property
    def head(self) -> str:
        """The beginning of `text`, to know a format by. It can be had of any file."""
        return _decoded(self.data[:_HEAD_BYTES], "replace")

    @cached_property
    def lines(self) -> list[str]:
        """The lines without trailing white space; line N of the file is `lines[N - 1]`."""
        return [line.rstrip() for line in self.text.split("\n")]

    def json(self, shape: type[Shape], *, strict: bool = True) -> Shape:
        """Whatever fields `shape` names; the rest of the file is skipped."""
        try:
            return msgspec.json.decode(self.text, type=shape, strict=strict)
        except msgspec.ValidationError as error:
            raise self.error(f"this is not what Watershed writes: {error}".replace("`$.", "`")) from None
        except msgspec.DecodeError as error:
            cause, _, place = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
            before = self.text.encode()[: int(place[:-1])] if place else self.text.rstrip().encode()
            raise self.error(f"this is not whole JSON: {cause.lower()}", before.count(b"\n") + 1) from None
        except RecursionError:
            raise self.error("this JSON is nested too deeply") from None

    def check_length(self) -> None:
        """Before it is split into lines, each of which costs many times its size."""
        if max(self.data.count(b"\n"), self.data.count(b"\r")) > MAX_LINES:
            raise self.error(f"a file may have {MAX_LINES:,} lines at most", MAX_LINES + 1)

    def error(self, cause: str, line: int | None = None, column: int | None = None) -> InputError:
        return InputError(cause, self.path, line, column)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets a quote in front."""

    def inert(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value

    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode()


def check_output(output: Path | None, inputs: Iterable[Path | None]) -> None:
    """Refuse to write over a file that the same command reads, under whatever name or link."""
    for path in inputs:
        if output and path and is_same_file(output, path):
            raise InputError(f"writing it would replace {path}, which this command reads; choose another name", output)


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other) and one.is_file()
    except OSError:
        return False


def write_file(path: Path, data: bytes) -> None:
    """Write beside the old file and swap it in, so that a failure never leaves half of one."""
    if _WINDOWS and _NOT_A_WINDOWS_NAME.search(path.name):
        raise InputError("cannot write it: Windows allows no file of that name", path)
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        if target.exists() and not os.access(target, os.W_OK):  # a swap would not ask
            raise InputError("cannot write it: it is read-only", path)
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):  # there may be no old file, or no modes on this disk
                shutil.copymode(target, draft)
            _swap(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path) from None


def _swap(draft: Path, target: Path) -> None:
    """Windows refuses while either is open, as a virus scanner or an indexer has a new file for a moment."""
    for pause in (0.01, 0.03, 0.1, 0.3) if _WINDOWS else ():
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(target)


def store_file(path: Path, data: bytes) -> None:
    """`write_file`, for a file of our own whose folder may not exist yet."""
    with contextlib.suppress(OSError):  # the write then says what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, data)
