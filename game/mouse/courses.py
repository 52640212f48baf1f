"""Where mazes for the mouse come from: files and folders, the generator, or the few that we ship."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from game.files import Document, InputError, blaming, write_file
from game.mazes.contest import ContestMaze
from game.mazes.contest_generation import generate_contest
from game.mazes.formats.contest import FORMATS, read_maze, write_maze
from game.mouse.trial import check_maze_size
from game.resources import ASSETS

SHIPPED = ASSETS / "mouse"
_FORMAT_BY_SUFFIX = {known.suffix: name for name, known in FORMATS.items()}
_PAPERWORK = {"readme", "license", "licence", "copying", "notice", "changelog", "makefile"}


class Course(NamedTuple):
    name: str
    maze: ContestMaze

    @classmethod
    def open(cls, path: Path) -> "Course":
        document = Document.read(path)
        maze = read_maze(document)
        if maze is None:
            cause = "this is not a micromouse maze: contest text, mms .map or .num, or binary .maz"
            raise document.error(cause if document.text.strip() else "the file is empty")
        with blaming(path):
            check_maze_size(maze)
        return cls(name_of(path), maze)

    @classmethod
    def generate(cls, width: int, height: int, seed: int) -> "Course":
        return cls(f"contest-{width}x{height}-{seed}", generate_contest(width, height, seed))

    def save(self, path: Path) -> None:
        """In the format that the suffix names."""
        if path.suffix.lower() not in _FORMAT_BY_SUFFIX:
            raise InputError(f"a maze is saved as {', '.join(_FORMAT_BY_SUFFIX)}", path)
        write_file(path, write_maze(self.maze, _FORMAT_BY_SUFFIX[path.suffix.lower()]))


def name_of(path: Path) -> str:
    """A path need not be valid Unicode, but what we print must be."""
    return str(path).encode(errors="replace").decode()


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
    """A file with a maze's suffix counts even when damaged; any other counts if it opens as a maze."""
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if hidden or path.stem.lower() in _PAPERWORK or not path.is_file():
            continue
        if path.suffix.lower() in ("", *_FORMAT_BY_SUFFIX) or _opens(path):
            yield path


def _opens(path: Path) -> bool:
    try:
        return path.stat().st_size < 2**20 and bool(Course.open(path))
    except InputError:
        return False
