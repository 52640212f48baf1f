"""What a grid's border tells: where its doors are, and which of two things is the wall."""

import numpy as np

from game.kernels import Bools
from game.nav import Board, Point, distance_field

_LEAST_WALL = 0.7  # of the border of a walled maze


def doors(floor: Bools) -> list[list[Point]] | None:
    """Each unbroken gap in the border, in reading order. None if the grid is not walled in."""
    height, width = floor.shape
    if min(width, height) < 3:
        return None
    across, down = np.arange(width - 1), np.arange(height - 1)
    xs = np.concatenate((across, np.full_like(down, width - 1), width - 1 - across, np.zeros_like(down)))
    ys = np.concatenate((np.zeros_like(across), down, np.full_like(across, height - 1), height - 1 - down))
    is_open = floor[ys, xs]
    if 1 - is_open.mean() < _LEAST_WALL:
        return None
    clockwise = np.roll(np.arange(len(xs)), -int(is_open.argmin()))  # from a wall, so that no gap is cut in two
    stretches = np.split(clockwise, np.flatnonzero(np.diff(is_open[clockwise])) + 1)
    gaps = [list(zip(xs[gap].tolist(), ys[gap].tolist(), strict=True)) for gap in stretches[1::2]]
    return sorted(gaps, key=lambda gap: gap[len(gap) // 2][::-1])


def is_walled_maze(floor: Bools, *, connected: bool) -> bool:
    """Whether this is a maze within a wall, and not a few obstacles in an open field that were taken for the floor."""
    gaps, inside = doors(floor), floor[1:-1, 1:-1]
    if gaps is None or len(gaps) > 4 or inside.mean() < 1 / 3:
        return False
    if not all(side.any() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1])):
        return False
    if connected:
        y, x = divmod(int(floor.argmax()), floor.shape[1])
        joined = distance_field(Board(floor), [(x, y)]) >= 0
    else:
        joined = inside & (floor[:-2, 1:-1] | floor[2:, 1:-1] | floor[1:-1, :-2] | floor[1:-1, 2:])
    return bool(np.count_nonzero(joined) >= 0.8 * np.count_nonzero(inside))


def may_be_open_ground(floor: Bools) -> bool:
    """Whether the border could as well be floor: round one small obstacle, or as a margin round a maze with doors."""
    if min(floor.shape) < 7:
        cells = floor[1:-1:2, 1:-1:2]
        return cells.size < 6 or not cells.all()
    gaps = doors(~floor[1:-1, 1:-1])
    return gaps is not None and len(gaps) <= 2
