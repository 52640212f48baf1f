"""Moving to game.background."""

from game.background import Check, Worker

__all__ = ["Check", "Worker"]
