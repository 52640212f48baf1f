"""How `play` and `simulate` choose their battle."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.files import InputError, parse_size

if TYPE_CHECKING:
    from game.content.level import Level

LevelFile = Annotated[
    Path | None,
    typer.Argument(
        metavar="[LEVEL]", help="A level, map or maze file, or a shipped level's name. Default: a new maze."
    ),
]
MazeSize = Annotated[str | None, typer.Option("--maze", metavar="WxH", help="A new maze of this many cells.")]


def chosen_level(file: Path | None, maze: str | None, seed: int) -> "Level":
    from game.content.boards import open_level
    from game.content.floors import generate_floor, maze_floor

    if file and maze:
        raise InputError("give a level or --maze, not both")
    if file:
        return open_level(file, seed)
    return maze_floor(*parse_size(maze), seed) if maze is not None else generate_floor(seed)
