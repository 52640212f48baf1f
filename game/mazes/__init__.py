"""Maze generators, measures and file formats."""

from game.mazes.generation import generate

__all__ = ["generate"]
