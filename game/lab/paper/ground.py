"""Walls, mud and water on a page, for worksheets and for pictures of searches."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from game.content.files.maze_picture import MUD_TINT, OTHER_TINT, WATER_TINT, grounds, stretches
from game.kernels import Bools
from game.lab.paper.page import INK
from game.mazes.formats.costed import MUD, WATER
from game.nav import Board

_WAVE = Path(np.array([(-3, 0), (-1.5, 2.2), (0, 0), (1.5, -2.2), (3, 0)]), [1, 3, 3, 3, 3])
_SPECKS = Path.make_compound_path(*(Path.circle(place, 0.3) for place in ((-2, -0.5), (0, 0.7), (2, -0.5))))


class Terrain(NamedTuple):
    name: str
    tint: str
    ink: str
    sign: Path  # so that a photocopy still tells them apart


class Frame(NamedTuple):
    """Where a board lies on a page, in points."""

    left: float
    top: float
    tile: float

    def middles(self, points: ArrayLike) -> NDArray[np.float64]:
        return np.asarray((np.reshape(points, (-1, 2)) + 0.5) * self.tile + np.array([self.left, self.top]))


def terrains(board: Board) -> list[tuple[Terrain, Bools]]:
    tinted = grounds(board)
    other = board.unpad(board.flat_costs)[tinted[OTHER_TINT]] if OTHER_TINT in tinted else np.ones(1, np.int32)
    least, most = other.min(), other.max()
    kinds = (
        Terrain(f"Mud costs {MUD}", MUD_TINT, "#6b4423", _SPECKS),
        Terrain(f"Water costs {WATER}", WATER_TINT, "#1d5590", _WAVE),
        Terrain(f"Costs {least}" + f" to {most}" * bool(most > least), OTHER_TINT, "#555555", _SPECKS),
    )
    return [(terrain, tinted[terrain.tint]) for terrain in kinds if terrain.tint in tinted]


def signs(axes: Axes, terrain: Terrain, places: NDArray[np.float64], size: float) -> Any:
    look: Any = {"facecolors": "none", "edgecolors": terrain.ink, "linewidths": size / 9, "zorder": 3}
    return axes.scatter(places[:, 0], places[:, 1], size**2, marker=terrain.sign, **look)


def _path(shapes: NDArray[np.float64]) -> Path:
    """One path for all, so that no seam shows between them."""
    codes = np.full(shapes.shape[:2], Path.LINETO)
    codes[:, 0] = Path.MOVETO
    return Path(shapes.reshape(-1, 2), codes.ravel())


def blocks(axes: Axes, frame: Frame, tiles: Bools, colour: str, zorder: float = 2) -> Any:
    row, left, right = stretches(tiles)
    corners = np.array([(left, row), (right, row), (right, row + 1), (left, row + 1)]).transpose(2, 0, 1)
    shape = _path(corners * frame.tile + np.array([frame.left, frame.top]))
    return axes.add_artist(PathPatch(shape, facecolor=colour, linewidth=0, zorder=zorder))


def rules(axes: Axes, frame: Frame, board: Board) -> list[Any]:
    """Faint lines between the tiles, to count by."""
    xs, ys = frame.left + frame.tile * np.arange(board.width + 1), frame.top + frame.tile * np.arange(board.height + 1)
    look: Any = {"colors": INK, "alpha": 0.16, "linewidth": 0.5, "zorder": 1.5}
    return [axes.vlines(xs, ys[0], ys[-1], **look), axes.hlines(ys, xs[0], xs[-1], **look)]


def thin_walls(axes: Axes, frame: Frame, walls: Bools, colour: str, width: float) -> None:
    row, left, right = stretches(walls[::2])
    column, top, bottom = stretches(walls.T[::2])
    across, down = [(left, 2 * row), (right - 1, 2 * row)], [(2 * column, top), (2 * column, bottom - 1)]
    ends = np.concatenate((across, down), axis=2).transpose(2, 0, 1)
    shape = _path(frame.middles(ends[(ends[:, 0] != ends[:, 1]).any(axis=1)]).reshape(-1, 2, 2))
    axes.add_artist(PathPatch(shape, fill=False, edgecolor=colour, linewidth=width, capstyle="projecting", zorder=4))
