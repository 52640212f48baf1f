"""The maze lab's screen."""

from pathlib import Path

from game.ui.lab.screen import LabScreen
from game.ui.shell.app import App


def open_lab(app: App, path: Path | None = None, wall: str | None = None, solver: str | None = None) -> LabScreen:
    """The lab on that file, or carving a new maze."""
    screen = LabScreen(app, path, wall)
    if solver:
        screen.use_solver(solver)
    return screen
