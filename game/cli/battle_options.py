"""How `play` and `simulate` choose their battle."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.files import Document, InputError, parse_size
from game.resources import LEVELS

if TYPE_CHECKING:
    from game.content.level import Level

LevelFile = Annotated[
    Path | None,
    typer.Argument(
        metavar="[LEVEL]", help="A level, map or maze file, or a shipped level's name. Default: a new maze."
    ),
]
MazeSize = Annotated[str | None, typer.Option("--maze", metavar="WxH", help="A new maze of this many cells.")]
Creatures = Annotated[
    int | None, typer.Option(metavar="N", help="A horde of this many husks: in a cave, or on the given board.")
]


def chosen_level(
    file: Path | None, maze: str | None, creatures: int | None = None, wall: str | None = None
) -> Callable[[int], "Level"]:
    """What makes the level from a seed. Whatever can be refused without loading the engine is refused now."""
    if file and maze:
        raise InputError("give a level or --maze, not both")
    shipped = (path for path in LEVELS.glob("*.toml") if path.stem.partition("-")[2] == str(file).lower())
    document = Document.read(file if file.exists() else next(shipped, file), wall) if file else None
    size = None if maze is None else parse_size(maze)

    def make(seed: int) -> "Level":
        from game.content.files.boards import level_in
        from game.content.generation.floors import generate_floor, maze_floor
        from game.content.generation.horde import horde, with_horde

        level = level_in(document, seed) if document else maze_floor(*size, seed) if size else None
        if creatures is None:
            return level or generate_floor(seed)
        return with_horde(level, creatures, seed) if level else horde(creatures, seed)

    return make
