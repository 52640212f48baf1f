"""The maze files on offer in the window."""

import os
from collections.abc import Sequence
from pathlib import Path

from game.files import InputError, printable, store_file
from game.mazes.formats.contest import write_maze
from game.mouse.courses import SHIPPED, Course, maze_files, shipped
from game.session.mouse.sketch import mazes_folder


def title_of(name: str) -> str:
    """Our own mazes have titles; anything else goes by its file's name."""
    path = Path(name)
    return path.stem.partition("-")[2].replace("-", " ").capitalize() if path.parent == SHIPPED else path.name


def typed_path(text: str) -> Path:
    """File managers add quotes to a path that is copied."""
    return Path(os.path.expanduser(text.strip().strip("\"'")))  # noqa: PTH111 - Path.expanduser can raise


class MazeLibrary:
    """The user's files, then our own mazes, then the ones saved from the window."""

    def __init__(self, files: Sequence[Path], wall: str | None = None) -> None:
        self.given, self.wall = files if len(files) > 1 else (), wall  # mazes to compare over
        self.files = list(dict.fromkeys([*files, *shipped()]))
        self._walls = dict.fromkeys(files, wall)  # as the user named them
        self.index = 0
        self.size = [16, 16]  # for the generator
        self.refresh()

    def refresh(self) -> None:
        """Take up mazes that were drawn or saved since, in any window."""
        self.files = list(dict.fromkeys([*self.files, *sorted(mazes_folder().glob("*.txt"))]))

    def turn_to(self, course: Course) -> None:
        """So that the next and the previous maze count from this one, if it is here."""
        self.index = next((at for at, path in enumerate(self.files) if printable(path) == course.name), self.index)

    def read(self, path: Path) -> Course:
        return Course.open(path, self._walls.get(path))

    def open(self, path: Path, wall: str | None = None) -> Course:
        """A file, or a folder's first maze. Either joins the library."""
        found = maze_files([path])
        if wall is not None:
            self._walls[path] = wall
        course = self.read(path) if found == [path] else None
        self.files = list(dict.fromkeys([*(file for file in found if file not in self.files), *self.files]))
        self.index = self.files.index(found[0])
        return course or self.browse(0)

    def browse(self, way: int) -> Course:
        """The next file that way, or this one for 0. Damaged ones are passed over; the dialog says why."""
        for tried in range(len(self.files)):
            index = (self.index + way + tried * (way or 1)) % len(self.files)
            try:
                course = self.read(self.files[index])
            except InputError:
                continue
            self.index = index
            return course
        raise InputError("none of the maze files can be opened")

    def save(self, course: Course) -> Path:
        """A generated maze, under its size and seed. An existing file may hold the user's edits, so it stays."""
        path = mazes_folder() / f"{course.name}.txt"
        if os.path.lexists(path):
            raise InputError("this maze is saved already", path)
        store_file(path, write_maze(course.maze, "contest"))
        self.files.append(path)
        return path

    def delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"cannot delete it: {error.strerror}", path) from None
        place = self.files.index(path)
        del self.files[place]
        self.index = min(self.index - (place < self.index), len(self.files) - 1)
