"""The builder's own mice, by name: where each lives, and how it is built and run."""

import os
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.files import InputError, printable
from game.mouse.mice import MICE
from game.mouse.program import Program
from game.session.stored import Stored

_PYTHON = "python" if sys.platform == "win32" else "python3"
# A file that gives the language away: the usual build and run commands, where {} is that file's name.
_USUAL_COMMANDS = {
    "Cargo.toml": ("cargo build", "cargo run --quiet"),
    "*.cpp": ("g++ -g -Wall -o mouse *.cpp", "./mouse"),
    "*.c": ("gcc -g -Wall -o mouse *.c", "./mouse"),
    "*.go": ("go build -o mouse *.go", "./mouse"),
    "Main.java": ("javac *.java", "java Main"),
    "[Mm]ain.py": ("", f"{_PYTHON} {{}}"),
    "mouse.py": ("", f"{_PYTHON} {{}}"),
    "[Mm]ain.js": ("", "node {}"),
}


class SavedMouse(msgspec.Struct, frozen=True):
    name: str
    folder: str = ""
    build: str = ""
    run: str = ""
    marked_goal: bool = False
    mazes: str = ""  # the folder that it was last compared over
    baseline: str = ""  # and the file that it was compared with

    @property
    def directory(self) -> Path | None:
        return Path(self.folder) if self.folder else None

    def program(self) -> Program:
        if not self.run.strip():
            raise InputError(f"{self.name} has no run command yet.")
        return Program.parse(self.run, self.directory)

    def in_folder(self, folder: Path) -> "SavedMouse":
        """If it has no commands yet, it gets the usual ones for the sources there. Nothing is run."""
        if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises for an over-long name
            raise InputError("there is no such folder", folder)
        moved = replace(self, folder=str(folder.absolute()))
        for pattern, (build, run) in _USUAL_COMMANDS.items():
            if not (self.build or self.run) and (source := next(folder.glob(pattern), None)):
                return replace(moved, build=build, run=run.format(source.name))
        return moved


def _storable(mouse: SavedMouse) -> SavedMouse:
    for text in mouse.name, mouse.folder, mouse.run, mouse.mazes, mouse.baseline:
        if printable(text) != text:
            raise InputError(f"{text} cannot be saved with a mouse, since its name is not UTF-8.")
    return mouse


class _Roster(msgspec.Struct, frozen=True):
    version: int = 1
    mice: tuple[SavedMouse, ...] = ()


class SavedMice:
    """Each change is made to the file as it stands, so windows never undo each other's."""

    def __init__(self) -> None:
        self.file = Stored("mice", _Roster)

    @property
    def mice(self) -> tuple[SavedMouse, ...]:
        return self.file.value.mice

    def find(self, name: str) -> SavedMouse | None:
        return next((mouse for mouse in self.mice if mouse.name.casefold() == name.casefold()), None)

    def add(self, mouse: SavedMouse) -> SavedMouse:
        """Under its name, or that with a number if it is taken."""

        def added(roster: _Roster) -> _Roster:
            names = (f"{mouse.name} {number}" if number > 1 else mouse.name for number in count(1))
            free = next(name for name in names if not self._is_taken(name))
            return replace(roster, mice=(*roster.mice, _storable(replace(mouse, name=free))))

        self.file.change(added)
        return self.mice[-1]

    def change(self, mouse: SavedMouse, change: Callable[[SavedMouse], SavedMouse]) -> SavedMouse:
        """One that another window has deleted comes back."""
        new = mouse

        def changed(roster: _Roster) -> _Roster:
            nonlocal new
            old = self.find(mouse.name)
            new = _storable(change(old or mouse))
            if not new.name:
                raise InputError("A mouse needs a name.")
            if new.name.casefold() != mouse.name.casefold() and self._is_taken(new.name):
                raise InputError(f"There is a mouse called {new.name} already.")
            return replace(roster, mice=tuple(new if one is old else one for one in roster.mice) + (new,) * (not old))

        self.file.change(changed)
        return new

    def remove(self, mouse: SavedMouse) -> None:
        self.file.change(lambda roster: replace(roster, mice=tuple(m for m in roster.mice if m.name != mouse.name)))

    def _is_taken(self, name: str) -> bool:
        return name.casefold() in MICE or self.find(name) is not None
