"""Whether a solver's answer counts: is its route walkable, and did it come in time?"""

from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from game.files import InputError
from game.kernels import Ints
from game.lab.puzzle import Puzzle
from game.nav import Board

Failure = Literal["invalid", "error", "timeout", "skipped"]

_LEAST_SECONDS, _TILES_A_SECOND = 5, 100_000


class Fault(NamedTuple):
    status: Failure
    cause: str
    file: Path | None = None
    line: int | None = None
    route: Ints | None = None  # an invalid one, cut or turned round to end on the tile at fault

    def __str__(self) -> str:
        return str(InputError(self.cause, self.file, self.line))


def time_limit(board: Board) -> float:
    """Seconds. Breadth-first search in plain Python needs a fifth of them."""
    return _LEAST_SECONDS + board.width * board.height // _TILES_A_SECOND


def route_fault(puzzle: Puzzle, route: Ints, *, diagonal: bool = False) -> Fault | None:
    board, (x, y) = puzzle.board, route.T

    def said(step: int) -> str:
        return f"{x[step]},{y[step]}"

    off_board = (x < 0) | (x >= board.width) | (y < 0) | (y >= board.height)
    if tuple(route[0]) != puzzle.start:
        advice = "; is it backwards?" if tuple(route[0]) == puzzle.goal else ""
        cause = "the route begins at {}, not at the start, {},{}".format(said(0), *puzzle.start) + advice
        shown = route[: off_board.argmax()] if off_board.any() else route
        return Fault("invalid", cause, route=shown[::-1] if len(shown) else None)
    across, down = abs(np.diff(x)), abs(np.diff(y))
    apart = (np.maximum(across, down) if diagonal else across + down) != 1
    outside = off_board[1:]
    walled = ~board.passable[y.clip(0, board.height - 1), x.clip(0, board.width - 1)][1:]
    if (wrong := apart | outside | walled).any():
        last = int(wrong.argmax())
        step = f"step {last + 1:,}"
        if outside[last]:
            return Fault("invalid", f"{step} leaves the maze, at {said(last + 1)}", route=route[: last + 1])
        leap = f"{step} goes from {said(last)} to {said(last + 1)}, which is not beside it"
        cause = leap if apart[last] else f"{step} walks into the wall at {said(last + 1)}"
        return Fault("invalid", cause, route=route[: last + 2])
    if tuple(route[-1]) != puzzle.goal:
        return Fault(
            "invalid", "the route ends at {}, not at the goal, {},{}".format(said(-1), *puzzle.goal), route=route
        )
    return None
