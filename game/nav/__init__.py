"""Boards, distance fields and the memo that shares them."""

from game.nav.board import Board, Point
from game.nav.field import distance_field
from game.nav.memo import NavigationService

__all__ = ["Board", "NavigationService", "Point", "distance_field"]
