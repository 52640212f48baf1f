"""What a maze is like: its dead ends, junctions and longest path."""

from dataclasses import dataclass

import numpy as np

from game.files import InputError
from game.kernels import Bools, Bytes
from game.nav.board import Board, Point, check_board
from game.nav.field import flat_field


@dataclass(frozen=True)
class Measures:
    dead_ends: int
    junctions: int
    perfect: bool  # connected, with no loop
    longest_path: int  # steps; exact in a perfect maze, and a lower bound on the farthest pair in any other
    longest_ends: tuple[Point, Point]


def exits(board: Board) -> Bytes:
    """[y, x] how many ways lead out of each open tile; 0 on walls."""
    cells, stride = board.cells, board.stride
    counts = np.zeros_like(cells)
    across = cells[stride - 1 : -stride - 1] + cells[stride + 1 : 1 - stride]
    counts[stride:-stride] = (across + cells[: -2 * stride] + cells[2 * stride :]) * cells[stride:-stride]
    return board.unpad(counts)


def corners(board: Board) -> tuple[Point, Point]:
    """The first and last open tiles in reading order: a maze's top-left and bottom-right cells."""
    check_board(board)
    open_tiles: Bools = board.cells.view(np.bool_)
    first = int(open_tiles.argmax())
    if not open_tiles[first]:
        raise InputError("the board has no open tile")
    return board.point(first), board.point(open_tiles.size - 1 - int(open_tiles[::-1].argmax()))


def measure(board: Board, within: Point | None = None) -> Measures:
    """The longest path is sought in the region of `within`, by default that of the first open tile."""
    check_board(board)
    board = board if board.costs is None else Board(board.passable)  # a maze's length is in steps
    ways = exits(board)
    nearby = flat_field(board, [board.open_tile(corners(board)[0] if within is None else within)])
    one_end, reached = int(nearby.argmax()), np.count_nonzero(nearby >= 0)
    field = flat_field(board, [one_end])
    other_end, tiles = int(field.argmax()), np.count_nonzero(board.cells)
    return Measures(
        dead_ends=int(np.count_nonzero(ways == 1)),
        junctions=int(np.count_nonzero(ways > 2)),
        perfect=bool(reached == tiles and ways.sum() == 2 * (tiles - 1)),
        longest_path=int(field[other_end]),
        longest_ends=(board.point(one_end), board.point(other_end)),
    )
