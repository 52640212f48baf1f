"""How the game teaches itself: the tutorial, the bestiary and the puzzles."""

from game.content.level import Level
from game.session.modes.shipped import mode_for
from game.ui.battle import BattleScreen
from game.ui.shell.app import App
from game.ui.teaching.bestiary import open_bestiary
from game.ui.teaching.tutorial import open_tutorial

__all__ = ["open_bestiary", "open_level", "open_tutorial"]


def open_level(app: App, level: Level, *, overlay: bool = False) -> BattleScreen:
    """The screen for any level, shipped or not."""
    return BattleScreen(app, mode_for(level, app.profile), overlay=overlay)
