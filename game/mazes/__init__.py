"""Maze generators, measures and file formats."""

from game.mazes.generation import GENERATORS, generate
from game.mazes.measures import measure

__all__ = ["GENERATORS", "generate", "measure"]
