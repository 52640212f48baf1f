"""The names that version 0.1.0's manual gave to writers of solvers. Ours use `request`."""

from game.nav.searches.request import ARRIVED, UNSEEN, route
from game.nav.searches.request import SearchRequest as Quest
from game.nav.searches.request import SearchResult as Outcome

__all__ = ["ARRIVED", "UNSEEN", "Outcome", "Quest", "route"]
