"""The menu that Esc opens while playing."""

from collections.abc import Sequence

from game.ui.common.dialogs import Choice, Menu
from game.ui.common.settings import SettingsScreen
from game.ui.shell.screen import Screen


def pause(screen: Screen, choices: Sequence[Choice], help_label: str = "How to play") -> None:
    app = screen.app
    settings = Choice("Settings", lambda: app.push(SettingsScreen(app)), "S")
    usual = Choice("Resume", key="Esc"), Choice(help_label, screen.show_help, "F1"), settings
    app.push(Menu(app, "Paused", [*usual, *choices]))
