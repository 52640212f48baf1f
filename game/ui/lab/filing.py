"""Asking where to open or save a file."""

import os
from collections.abc import Callable
from pathlib import Path

from game.ui.app import App
from game.ui.dialogs import Choice, Dialog, Menu
from game.ui.editor.browser import Browser


def _close_dialogs(app: App) -> None:
    while isinstance(app.screen, Dialog):
        app.pop()


def ask_to_open(app: App, read: Callable[[Path], object]) -> None:
    def choose(path: Path) -> None:
        read(path)
        _close_dialogs(app)

    app.push(Browser(app, "Open", Path(), choose))


def ask_to_save(app: App, title: str, name: str, write: Callable[[Path], object]) -> None:
    """A file that exists is replaced only if the user says so."""

    def save(path: Path) -> None:
        write(path)
        _close_dialogs(app)
        app.notify(f"Saved {path.name}")

    def choose(path: Path) -> None:
        if os.path.lexists(path):
            answers = Choice("Cancel", key="Esc"), Choice("Replace it", lambda: save(path), "R")
            app.push(Menu(app, "Replace the file?", answers, f"{path.name} exists already."))
        else:
            save(path)

    app.push(Browser(app, title, Path(), choose, name))
