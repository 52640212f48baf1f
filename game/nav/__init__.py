"""Boards, distance fields, the memo that shares them, and searches."""

from game.nav.board import Board, Point
from game.nav.field import distance_field
from game.nav.memo import NavigationService
from game.nav.path import shortest_path

__all__ = ["Board", "NavigationService", "Point", "distance_field", "shortest_path"]
