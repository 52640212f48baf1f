"""The twists that `assets/` can give a kind. Importing this package makes every one of them known."""

from game.rules.traits import bones, bosses, creatures, objectives, objects, pivots, sluices

__all__ = ["bones", "bosses", "creatures", "objectives", "objects", "pivots", "sluices"]
