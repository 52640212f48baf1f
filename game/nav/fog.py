"""What a party has seen of a board, and the micromouse's way of crossing the rest."""

from collections.abc import Iterable, Sequence

import numpy as np

from game.kernels import Bools, Ints
from game.nav.board import Board
from game.nav.field import flood
from game.nav.sight import tiles_in_sight

SIGHT = 8  # tiles, in a straight line
SPILL = 4  # steps that lantern light goes round corners: one move, so that nobody steps into the unknown


class FogOfWar:
    """Masks are by tile, and are replaced, never edited. With no darkness everything is known from the start."""

    def __init__(self, board: Board, *, dark: bool) -> None:
        self.dark = dark
        self._inside = board.pad(np.ones_like(board.passable))
        self.known: Bools = self._inside & (not dark)
        self.lit: Bools = self.known  # in sight now

    def look(self, board: Board, lanterns: Iterable[int]) -> None:
        if self.dark:
            self.lit = np.zeros_like(self.known)
            for tile in lanterns:
                self.lit[tiles_in_sight(board, tile, SIGHT)] = True
                self.lit[_spill(board, tile)] = True
            self.known = self.known | self.lit

    def flood(self, board: Board, passable: Bools, goals: Sequence[int]) -> Ints:
        """Steps to the nearest goal, or -1. Like a mouse's flood fill, it takes whatever is unseen as open."""
        hopeful = (passable | ~self.known) & self._inside
        hopeful[list(goals)] = True
        return flood(hopeful.view(np.uint8), board.stride, np.array(goals, np.int32))


def _spill(board: Board, tile: int) -> list[int]:
    """The floor within a few steps, and the walls around it."""
    floor, cells = {tile}, board.cells.data
    for _ in range(SPILL):
        floor |= {near + step for near in floor for step in board.steps if cells[near + step]}
    around = [row + column for row in (-board.stride, 0, board.stride) for column in (-1, 0, 1)]
    return [near + step for near in floor for step in around if near + step in floor or not cells[near + step]]


def way_down(board: Board, field: Ints, tile: int, most: int | None = None) -> list[int]:
    """The tiles from `tile` to the bottom of a field, or for `most` steps."""
    way, lengths = [tile], field.data
    for _ in range(lengths[tile] if most is None else min(most, lengths[tile])):
        way.append(next(way[-1] + step for step in board.steps if lengths[way[-1] + step] == lengths[way[-1]] - 1))
    return way
