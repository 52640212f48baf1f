"""Boards, distance fields, the memo that shares them, the step down a field, and searches."""

from game.nav.board import Board, Point
from game.nav.field import distance_field, flee_field
from game.nav.memo import NavigationService
from game.nav.path import shortest_path
from game.nav.stepping import downhill

__all__ = ["Board", "NavigationService", "Point", "distance_field", "downhill", "flee_field", "shortest_path"]
