"""The level being edited: its history, and the file that it is saved to."""

import os
import re
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.content.files.boards import levels_folder, read_source
from game.content.files.level_file import name_for, write_level
from game.content.level import Level, check_battle_size
from game.content.toml_file import has_comments
from game.files import Document, InputError, blaming, write_file
from game.resources import LEVELS
from game.session.editor.edits import UNTITLED, empty_room, size_of
from game.session.editor.steps import MAX_BYTES, Step
from game.session.history import History

NEW_SIZE = 19, 13


class Workbench:
    def __init__(self, level: Level, path: Path | None = None) -> None:
        self.level = level  # as shown, which includes a stroke that is under way
        self.settled = level  # without that stroke
        self.path = path
        self._saved = level
        self.on_disk: Document | None = None  # as we last read or wrote it
        self.history = History(self._take, MAX_BYTES, Step.size)

    @classmethod
    def at(cls, path: Path | None, wall: str | None = None) -> "Workbench":
        """The file there; or an empty room, for no path or for a .toml file that is yet to be made."""
        if path is None:
            return cls(empty_room(*NEW_SIZE))
        if path.suffix.lower() == ".toml" and not os.path.lexists(path):
            return cls(replace(empty_room(*NEW_SIZE), name=name_for(path)), path)
        return cls.open(path, wall)

    @classmethod
    def open(cls, path: Path, wall: str | None = None) -> "Workbench":
        """Any supported file, problems and all. Only the user's own TOML is saved back to where it came from."""
        document = Document.read(path, wall)
        source = read_source(document)
        with blaming(path):
            check_battle_size(source.grid.board.width, source.grid.board.height)
        bench = cls(source.as_drawn())
        if source.format == "level" and path.resolve().parent != LEVELS:
            bench.path, bench.on_disk = path, document
        return bench

    # History

    def change(self, level: Level) -> None:
        self.settle()
        self.level = level
        self.settle()

    def settle(self) -> None:
        """Make one step of history from whatever has been done to `level`."""
        if self.level != self.settled:
            self.history.remember(Step.between(self.level, self.settled))
        self.settled = self.level

    def undo(self) -> None:
        self.settle()
        self.history.undo()

    def redo(self) -> None:
        self.settle()
        self.history.redo()

    def _take(self, step: Step) -> Step:
        before = self.level
        self.level = self.settled = step.applied_to(before)
        return Step.between(self.level, before)

    # The file

    @property
    def unsaved(self) -> bool:
        return self.level != self._saved

    @property
    def size(self) -> tuple[int, int]:
        return size_of(self.level)

    @property
    def file_stem(self) -> str:
        return self.path.stem if self.path else re.sub(r"\W+", "-", self.level.name.lower()).strip("-")[:60] or "level"

    def what_saving_destroys(self, path: Path) -> str | None:
        """What saving to `path` would destroy, which the user must be asked about first."""
        if not os.path.lexists(path):
            return None
        if self.on_disk is None or path.resolve() != self.on_disk.path.resolve():
            return f"{path.name} exists already."
        if Document.read(path).data != self.on_disk.data:
            return f"Something else has changed {path.name} since it was opened here."
        return f"{path.name} has comments, which saving would remove." if has_comments(self.on_disk) else None

    def save(self, path: Path) -> None:
        """A level with no name takes the file's."""
        level = replace(self.level, name=name_for(path)) if self.level.name == UNTITLED else self.level
        data = write_level(level)
        if path.parent == levels_folder():
            make_levels_folder()
        write_file(path, data)
        self.change(level)
        self.path, self._saved, self.on_disk = path, level, Document(path, data)

    def abandon(self) -> None:
        """The user has agreed to lose the changes."""
        self._saved = self.level

    def rescue(self) -> Path:
        """Save under a name that is free, when there is nobody left to ask."""
        names = (levels_folder() / f"{self.file_stem}-recovered-{number}.toml" for number in count(1))
        path = next(name for name in names if not name.exists())
        self.save(path)
        return path


def make_levels_folder() -> Path:
    try:
        levels_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make this folder: {error.strerror}", levels_folder()) from None
    return levels_folder()
