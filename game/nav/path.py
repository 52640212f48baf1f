"""A shortest route, by whichever search is quickest on that ground."""

from collections.abc import Sequence

import numpy as np

from game.kernels import Ints
from game.nav.board import Board, check_board
from game.nav.field import flat_field
from game.nav.searches.blind import bidirectional
from game.nav.searches.guided import a_star, manhattan_a_star
from game.nav.searches.request import Options, SearchRequest
from game.nav.trace import NO_TAPE

_STRAIGHT, _DIAGONAL = Options(), Options(diagonal=True)


def shortest_path(board: Board, start: Sequence[int], goal: Sequence[int], diagonal: bool = False) -> Ints | None:
    """A shortest route as (x, y) rows from start to goal, or None where there is none.

    A* goes first. In a maze its guess saves few tiles, so breadth-first search from both ends takes over, which costs
    about half as much for each.
    """
    check_board(board)
    first, last = board.open_tile(start), board.open_tile(goal)
    if board.costs is not None and not diagonal:
        return _cheapest(board, first, last)
    if diagonal:
        return a_star(SearchRequest(board, first, last, _DIAGONAL)).path
    path = manhattan_a_star(board, first, last, NO_TAPE, patient=False).path
    return bidirectional(SearchRequest(board, first, last, _STRAIGHT)).path if path is None else path


def _cheapest(board: Board, start: int, goal: int) -> Ints | None:
    lengths, way = flat_field(board, [start]).data, [goal]
    if lengths[goal] < 0:
        return None
    while way[-1] != start:
        way.append(
            min((way[-1] + step for step in board.steps if lengths[way[-1] + step] >= 0), key=lengths.__getitem__)
        )
    return board.points(np.array(way[::-1]))
