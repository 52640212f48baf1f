"""Writing a board as `#` and `.`. Such a drawing is also a bare level, so `game.content` reads it."""

import numpy as np

from game.nav import Board


def draw_tiles(board: Board, wall: str = "#") -> bytes:
    characters = np.full((board.height, board.width + 1), ord("\n"), np.uint8)
    characters[:, :-1] = np.where(board.passable, np.uint8(ord(".")), np.uint8(ord(wall)))
    return characters.tobytes()
