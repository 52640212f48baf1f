"""Where mazes for the mouse come from: files and folders, the generator, or the few that we ship."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from game.files import Document, InputError, blaming, printable, write_file
from game.mazes.contest import ContestMaze
from game.mazes.contest_generation import generate_contest
from game.mazes.formats import read_cells
from game.mazes.formats.contest import FORMATS, read_maze, write_maze
from game.mouse.trial import check_maze_size
from game.resources import ASSETS

SHIPPED = ASSETS / "mouse"
_FORMAT_BY_SUFFIX = {known.suffix: name for name, known in FORMATS.items()}
_PAPERWORK = {"readme", "license", "licence", "copying", "notice", "changelog", "makefile"}
_HALF_SIZE = re.compile(r"half[ _-]?size", re.IGNORECASE)


class Course(NamedTuple):
    name: str
    maze: ContestMaze
    half_size: bool = False  # by its name or its folder's, since no format says so

    @classmethod
    def open(cls, path: Path, wall: str | None = None) -> "Course":
        maze = read_cells(Document.read(path, wall))
        with blaming(path):
            check_maze_size(maze)
        return cls(printable(path), maze, bool(_HALF_SIZE.search(f"{path.resolve().parent.name}/{path.name}")))

    @classmethod
    def generate(cls, width: int, height: int, seed: int) -> "Course":
        return cls(f"contest-{width}x{height}-{seed}", generate_contest(width, height, seed))

    def save(self, path: Path) -> None:
        """In the format that the suffix names."""
        if path.suffix.lower() not in _FORMAT_BY_SUFFIX:
            raise InputError(f"a maze is saved as {', '.join(_FORMAT_BY_SUFFIX)}", path)
        write_file(path, write_maze(self.maze, _FORMAT_BY_SUFFIX[path.suffix.lower()]))


def shipped() -> list[Path]:
    return sorted(SHIPPED.glob("*.txt"))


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
    """A file with a maze's suffix counts even when damaged; any other counts if it is in a contest format."""
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if hidden or path.stem.lower() in _PAPERWORK or not path.is_file():
            continue
        if path.suffix.lower() in ("", *_FORMAT_BY_SUFFIX) or _opens(path):
            yield path


def _opens(path: Path) -> bool:
    try:
        return path.stat().st_size < 2**20 and read_maze(Document.read(path)) is not None
    except InputError:
        return False
