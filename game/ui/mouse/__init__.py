"""The micromouse screen."""

from collections.abc import Sequence
from pathlib import Path

from game.mouse.courses import Course
from game.mouse.setup import Setup
from game.ui.mouse.library import MazeLibrary
from game.ui.mouse.screen import MouseScreen
from game.ui.shell.app import App
from game.ui.shell.screen import Screen


def open_mouse(
    app: App,
    course: Course | None = None,
    setup: Setup | None = None,
    files: Sequence[Path] = (),
    wall: str | None = None,
    rival: Setup | None = None,
) -> Screen:
    """Shows `course`, or else the first of `files` that opens. The files, or our own mazes, are there to browse."""
    return MouseScreen(app, course, [setup or Setup(), *filter(None, [rival])], MazeLibrary(files, wall))
