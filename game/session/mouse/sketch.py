"""A maze that is being drawn. Every change is written to a file of its own among the user's mazes, so none is lost."""

import contextlib
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from game.files import InputError, printable
from game.mazes.contest import ContestMaze
from game.mazes.formats.contest import write_maze
from game.mouse.courses import Course
from game.resources import user_folder
from game.session.autosave import Autosave
from game.session.history import History

_UNDO_STEPS = 1000
_DRAWING = re.compile(r"drawing-\d+(-half-size)?\.txt")


def mazes_folder() -> Path:
    return user_folder() / "mazes"


class Sketch:
    """One of our own drawings goes on in its file. Any other maze is copied at the first change."""

    def __init__(self, course: Course, complain: Callable[[InputError], object]) -> None:
        self.origin, self.maze, self._complain = course, course.maze, complain
        self._kept = course.maze  # as it stood after the last whole stroke
        self.history = History(self._keep, _UNDO_STEPS, lambda _: 1)
        path = Path(course.name)
        is_ours = path.parent == mazes_folder() and _DRAWING.fullmatch(path.name)
        self._file = Autosave(path, complain) if is_ours else None
        self._has_no_file = False

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def course(self) -> Course:
        return self.origin._replace(name=printable(self.path or self.origin.name), maze=self.maze)

    def commit(self, maze: ContestMaze | None = None) -> None:
        """Make one step of undo from this maze, or from whatever a stroke has done to `maze` since the last."""
        self.maze = maze or self.maze
        if self.maze != self._kept:
            self.history.remember(self._keep(self.maze))

    def is_safe(self) -> bool:
        """Whether the drawing is on the disk, once any write has ended."""
        if self._file:
            self._file.wait()
        return not self._has_no_file and not (self._file and self._file.is_failing)

    def _keep(self, maze: ContestMaze) -> ContestMaze:
        """Returns the one that it replaces."""
        if not self._holds(self._kept):  # another window or an editor has changed it, and that work stays too
            self._file = self._new_file()
        before, self.maze, self._kept = self._kept, maze, maze
        if self._file:
            self._file.keep(lambda: write_maze(maze, "contest"))
        return before

    def _holds(self, maze: ContestMaze) -> bool:
        if self._file is None:
            return False
        self._file.wait()
        with contextlib.suppress(OSError):
            return self._file.is_failing or self._file.path.read_bytes() == write_maze(maze, "contest")
        return False

    def _new_file(self) -> Autosave | None:
        """Creating it is what reserves its name against other windows."""
        names = (f"drawing-{number}{'-half-size' * self.origin.half_size}.txt" for number in count(1))
        try:
            mazes_folder().mkdir(parents=True, exist_ok=True)
            while True:
                with contextlib.suppress(FileExistsError):
                    (path := mazes_folder() / next(names)).touch(exist_ok=False)
                    break
        except OSError as error:
            if not self._has_no_file:
                self._complain(InputError(f"cannot write in it: {error.strerror}", mazes_folder()))
            self._has_no_file = True
            return None
        self._has_no_file = False
        return Autosave(path, self._complain)
