"""The menu that Esc opens while playing."""

from collections.abc import Sequence

from game.ui.dialogs import Choice, Menu
from game.ui.screen import Screen
from game.ui.settings import SettingsScreen


def pause(screen: Screen, choices: Sequence[Choice], help_label: str = "How to play") -> None:
    app = screen.app
    settings = Choice("Settings", lambda: app.push(SettingsScreen(app)), "S")
    usual = Choice("Resume", key="Esc"), Choice(help_label, screen.show_help, "F1"), settings
    app.push(Menu(app, "Paused", [*usual, *choices]))
