"""The level editor."""

from pathlib import Path

from game.session.editor.workbench import Workbench
from game.ui.editor.screen import EditorScreen
from game.ui.shell.app import App
from game.ui.shell.screen import Screen


def open_editor(app: App, path: Path | None = None, wall: str | None = None) -> Screen:
    """On any supported file, or on an empty room."""
    return EditorScreen(app, Workbench.at(path, wall))
