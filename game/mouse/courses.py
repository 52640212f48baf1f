"""Where mazes for the mouse come from: a file, the generator, or the few that we ship."""

from pathlib import Path
from typing import NamedTuple

from game.files import Document, InputError, write_file
from game.mazes.contest import ContestMaze
from game.mazes.contest_generation import generate_contest
from game.mazes.formats.contest import FORMATS, read_maze, write_maze
from game.mouse.trial import check_maze_size
from game.resources import ASSETS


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
        check_maze_size(maze.width, maze.height, path)
        return cls(name_of(path), maze)

    @classmethod
    def generate(cls, width: int, height: int, seed: int) -> "Course":
        return cls(f"contest-{width}x{height}-{seed}", generate_contest(width, height, seed))

    def save(self, path: Path) -> None:
        """In the format that the suffix names."""
        names = {known.suffix: name for name, known in FORMATS.items()}
        if path.suffix.lower() not in names:
            raise InputError(f"a maze is saved as {', '.join(names)}", path)
        write_file(path, write_maze(self.maze, names[path.suffix.lower()]))


def name_of(path: Path) -> str:
    """A path need not be valid Unicode, but what we print must be."""
    return str(path).encode(errors="replace").decode()


def shipped() -> list[Path]:
    return sorted((ASSETS / "mouse").glob("*.txt"))
