"""The title screen and the list of levels."""

from game.ui.title.screen import TitleScreen

__all__ = ["TitleScreen"]
