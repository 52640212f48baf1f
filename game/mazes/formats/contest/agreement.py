"""The check that formats which list four walls for each cell share: closed border, and neighbours that agree."""

import numpy as np

from game.kernels import Bools
from game.mazes.contest import COMPASS, Cell, neighbour


def first_fault(walls: Bools) -> tuple[Cell, int, str] | None:
    """The cell, direction and cause of the first wall in bool[y, x, direction] that cannot be right."""
    height, width = walls.shape[:2]
    ringed = np.pad(walls, ((1, 1), (1, 1), (0, 0)), constant_values=True)
    for direction, side in enumerate(COMPASS):
        left, bottom = neighbour((1, 1), direction)
        opposite = (direction + 2) % 4
        faults = np.argwhere(walls[..., direction] != ringed[bottom : bottom + height, left : left + width, opposite])
        if len(faults):
            y, x = faults[0].tolist()
            other_x, other_y = neighbour((x, y), direction)
            if 0 <= other_x < width and 0 <= other_y < height:
                cause = f"the {side} wall of {x},{y} disagrees with the {COMPASS[opposite]} wall of {other_x},{other_y}"
            else:
                cause = f"the border is open: cell {x},{y} has no {side} wall"
            return (x, y), direction, cause
    return None
