"""The twists that `assets/` can give a kind. Importing this package makes every one of them known."""

from game.rules.traits import bosses, creatures, objectives, objects

__all__ = ["bosses", "creatures", "objectives", "objects"]
