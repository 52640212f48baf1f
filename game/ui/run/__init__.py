"""The screens of a run, from choosing its party to its recap, its history and its replay."""

from game.ui.run.flow import continue_run, open_history, open_replay, open_setup

__all__ = ["continue_run", "open_history", "open_replay", "open_setup"]
