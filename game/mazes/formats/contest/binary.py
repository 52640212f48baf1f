"""Binary `.maz`: 256 bytes, where byte 16x + y has cell (x, y)'s walls as north 1, east 2, south 4 and west 8."""

import numpy as np

from game.files import Document, InputError
from game.mazes.contest import ContestMaze
from game.mazes.formats.contest.agreement import first_fault

SIDE = 16
_BITS = np.array([1, 2, 4, 8], np.uint8)


def recognises(document: Document) -> bool:
    """Most bytes are wall patterns that no text has, which is still so for a file cut short or partly damaged."""
    data = document.data
    return len(data) <= 16 * SIDE**2 and 2 * sum(0 < byte < 16 and byte not in b"\t\n\r" for byte in data) > len(
        data.translate(None, b"\0\t\n\r")
    )


def read(document: Document) -> ContestMaze:
    cells = np.frombuffer(document.data, np.uint8)
    if cells.size != SIDE**2:
        raise document.error(f"a binary .maz file has {SIDE**2} bytes, but this one has {cells.size}")
    if cells.max() > 15:
        offset = int(np.argmax(cells > 15))
        raise document.error(f"byte {offset} is {cells[offset]}, but a cell of a binary .maz file is 0 to 15")
    walls = cells.reshape(SIDE, SIDE).T[..., None] & _BITS != 0
    if fault := first_fault(walls):
        (x, y), _, cause = fault
        raise document.error(f"byte {SIDE * x + y}: {cause}")
    return ContestMaze.from_walls(walls)


def write(maze: ContestMaze) -> bytes:
    if (maze.width, maze.height) != (SIDE, SIDE):
        raise InputError(f"a .maz file holds {SIDE}x{SIDE} cells, not {maze.width}x{maze.height}")
    return bytes((maze.walls @ _BITS).T.tobytes())
