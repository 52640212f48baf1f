"""Line of sight. Symmetric shadowcasting is the one algorithm in tcod where A sees B exactly when B sees A."""

from functools import lru_cache

import numpy as np

from game.nav.board import Board


@lru_cache(maxsize=1024)
def _visible(window: bytes, reach: int) -> bytes:
    """A row and a column for each tile of the window that is seen. As tuples, a full cache would take 20 MB."""
    import tcod.constants  # tcod takes 0.1 s to import, which commands that never look can skip
    import tcod.map

    side = 2 * reach + 1
    clear = np.frombuffer(window, np.bool_).reshape(side, side)
    seen = tcod.map.compute_fov(clear, (reach, reach), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
    return np.argwhere(seen).astype(np.uint8).tobytes()


def tiles_in_sight(board: Board, tile: int, reach: int) -> list[int]:
    """The tiles seen from `tile`, walls included, up to `reach` away on each axis."""
    x, y = board.point(tile)
    left, top = max(0, x - reach), max(0, y - reach)
    near = board.passable[top : y + reach + 1, left : x + reach + 1]
    window = np.zeros((2 * reach + 1, 2 * reach + 1), np.bool_)
    window[top - y + reach :, left - x + reach :][: near.shape[0], : near.shape[1]] = near
    seen, stride = _visible(window.tobytes(), reach), board.stride
    corner = tile - reach * stride - reach
    rows, columns = range(reach - y, reach - y + board.height), range(reach - x, reach - x + board.width)
    places = zip(seen[::2], seen[1::2], strict=True)
    return [corner + row * stride + column for row, column in places if row in rows and column in columns]
