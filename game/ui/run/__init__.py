"""The screens of a run, from choosing its party to its recap, its history and its replay."""

from game.ui.run.flow import continue_run
from game.ui.run.history import HistoryScreen
from game.ui.run.recap import open_replay
from game.ui.run.setup import SetupScreen

__all__ = ["HistoryScreen", "SetupScreen", "continue_run", "open_replay"]
