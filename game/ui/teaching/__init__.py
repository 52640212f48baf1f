"""How the game teaches itself: the tutorial, the card for a new creature, the bestiary and the puzzles."""

from game.ui.teaching.bestiary import open_bestiary
from game.ui.teaching.card import introduce
from game.ui.teaching.shipped_level import open_level
from game.ui.teaching.tutorial import open_tutorial

__all__ = ["introduce", "open_bestiary", "open_level", "open_tutorial"]
