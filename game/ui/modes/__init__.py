"""Maze mode and hordes. The screens are imported as they are opened, since the kernels' warm-up needs no pygame."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.screen import Screen


def open_maze_mode(app: "App") -> "Screen":
    from game.ui.modes.maze_setup import MazeSetup

    return MazeSetup(app)


def open_horde(app: "App") -> "Screen":
    from game.ui.modes.horde import HordeSetup

    return HordeSetup(app)
