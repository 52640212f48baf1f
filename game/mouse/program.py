"""The command line of someone else's mouse."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.files import InputError
from game.resources import ASSETS

EXAMPLE = ASSETS / "mouse" / "example_mouse.py"
_IS_BUNDLE = getattr(sys, "frozen", False)
_OUR_PYTHON = (sys.executable, "python") if _IS_BUNDLE else (sys.executable,)


@dataclass(frozen=True)
class Program:
    arguments: tuple[str, ...]
    directory: Path | None = None

    @classmethod
    def parse(cls, command: str, directory: Path | None = None) -> "Program":
        """Quotes group words. The path of an existing file needs none, even with spaces in it."""
        if directory and not os.path.isdir(directory):  # noqa: PTH112 - Path.is_dir raises for an over-long name
            raise InputError("there is no such folder to run the mouse in", directory)
        whole = (directory or Path()) / command.strip()
        if os.path.isfile(whole):  # noqa: PTH113
            return cls((str(whole.absolute()),), directory)
        words = shlex.shlex(command, posix=True)
        words.whitespace_split, words.commenters = True, ""
        if sys.platform == "win32":  # a backslash divides a path there, and only double quotes quote
            words.escape, words.quotes = "", '"'
        try:
            arguments = list(words)
        except ValueError as error:
            raise InputError(f"cannot split the command into words: {str(error).lower()}") from None
        if not arguments:
            raise InputError("the mouse's command is empty")
        if directory and any(slash in arguments[0] for slash in "/\\"):  # Windows would look beside us instead
            arguments[0] = str((directory / arguments[0]).absolute())
        return cls(tuple(arguments), directory)

    @classmethod
    def example(cls) -> "Program":
        return cls((*_OUR_PYTHON, "-I", str(EXAMPLE)))

    def to_start(self) -> tuple[str, ...]:
        """Whoever has the bundle may have no Python, and then its own stands in."""
        name, *rest = self.arguments
        if _IS_BUNDLE and name in ("python", "python3") and not shutil.which(name):
            return (*_OUR_PYTHON, *rest)
        return self.arguments

    def __str__(self) -> str:
        return command_line(self.arguments)


def command_line(words: Sequence[str]) -> str:
    """Quoted for this system."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
