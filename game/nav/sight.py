"""Line of sight. Symmetric shadowcasting is the one algorithm in tcod where A sees B exactly when B sees A."""

from functools import lru_cache

import numpy as np

from game.nav.board import Board


@lru_cache(maxsize=1024)
def _visible(window: bytes, reach: int) -> tuple[tuple[int, int], ...]:
    import tcod.constants  # tcod takes 0.1 s to import, which commands that never look can skip
    import tcod.map

    side = 2 * reach + 1
    clear = np.frombuffer(window, np.bool_).reshape(side, side)
    seen = tcod.map.compute_fov(clear, (reach, reach), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
    return tuple((x - reach, y - reach) for y, x in np.argwhere(seen).tolist())


def tiles_in_sight(board: Board, tile: int, reach: int) -> list[int]:
    """The tiles seen from `tile`, walls included, up to `reach` away on each axis."""
    x, y = board.point(tile)
    left, top = max(0, x - reach), max(0, y - reach)
    near = board.passable[top : y + reach + 1, left : x + reach + 1]
    window = np.zeros((2 * reach + 1, 2 * reach + 1), np.bool_)
    window[top - y + reach :, left - x + reach :][: near.shape[0], : near.shape[1]] = near
    offsets = _visible(window.tobytes(), reach)
    return [tile + dy * board.stride + dx for dx, dy in offsets if board.contains((x + dx, y + dy))]
