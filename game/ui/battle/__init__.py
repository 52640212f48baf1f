"""The battle screen."""

from game.ui.battle.screen import BattleScreen

__all__ = ["BattleScreen"]
