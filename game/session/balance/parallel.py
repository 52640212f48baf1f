"""Moving to game.background."""

from game.background import in_parallel

__all__ = ["in_parallel"]
