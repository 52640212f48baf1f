"""The walls of a floor, and the board that each way of moving sees in them."""

from typing import Literal

import numpy as np

from game.kernels import Bytes
from game.nav import Board

WALL, FLOOR, CRACKED, BARRED = range(4)  # BARRED is floor under a portcullis
DIG_COST = 3  # steps of a route that a cracked wall is reckoned as
Gait = Literal["walk", "dig", "phase"]


class Terrain:
    """Immutable, so copies of a state share it until a wall changes."""

    def __init__(self, grid: Bytes) -> None:
        self.board = Board(grid == FLOOR)
        self._flat = self.board.pad(grid)
        self._flat.flags.writeable = False
        self.grid = self.board.unpad(self._flat)  # [y, x]
        self.at = self._flat.data  # by tile
        self._boards: dict[Gait, Board] = {"walk": self.board}

    def __reduce__(self) -> tuple[object, ...]:
        return Terrain, (self.grid,)

    def board_for(self, gait: Gait) -> Board:
        if gait not in self._boards:
            passable = (self.grid == FLOOR) | (self.grid == CRACKED)
            if gait == "phase":
                passable[1:-1, 1:-1] = True
            self._boards[gait] = Board(passable)
        return self._boards[gait]

    def is_inner(self, tile: int) -> bool:
        x, y = self.board.point(tile)
        return 0 < x < self.board.width - 1 and 0 < y < self.board.height - 1

    def changed(self, tile: int, ground: int) -> "Terrain":
        flat = np.array(self._flat)
        flat[tile] = ground
        return Terrain(self.board.unpad(flat))
