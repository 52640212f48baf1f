"""`watershed` and `watershed play`: the title screen, and straight into a battle."""

from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.battle_options import Creatures, LevelFile, MazeSize, chosen_level
from game.cli.terminal import Seed, Wall, chosen_seed
from game.cli.window import open_window

if TYPE_CHECKING:
    from game.content.level import Level
    from game.ui.shell.app import App
    from game.ui.shell.screen import Screen


def play(
    file: LevelFile = None,
    seed: Seed = None,
    maze: MazeSize = None,
    creatures: Creatures = None,
    overlay: Annotated[bool, typer.Option("--overlay", help="Start with the field's numbers showing (F3).")] = False,
    wall: Wall = None,
) -> None:
    """Go straight into a battle."""
    make_level = chosen_level(file, maze, creatures, wall)

    def level() -> "Level":
        return make_level(chosen_seed(seed))

    def battle(app: "App") -> "Screen":
        from game.ui.teaching import open_level

        return open_level(app, level(), overlay=overlay)

    open_window(battle, check_input=level)
