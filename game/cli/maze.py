"""`watershed maze`: generate a maze, and print or write it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from game.cli.terminal import Seed, chosen_seed
from game.files import parse_size, write_file


def maze(
    size: Annotated[str, typer.Option(metavar="WxH", help="Width and height in cells.")] = "20x10",
    seed: Seed = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write it here; a .toml file is a playable level.")
    ] = None,
) -> None:
    """Generate a perfect maze."""
    from game.mazes import generate
    from game.mazes.formats.tiles import draw_tiles

    width, height = parse_size(size)
    seed = chosen_seed(seed)
    board = generate(width, height, seed=seed)
    if output is None:
        sys.stdout.buffer.write(draw_tiles(board))
    elif output.suffix.lower() == ".toml":
        from game.content.floors import populate
        from game.content.level_file import write_level

        write_file(output, write_level(populate(board, seed)))
    else:
        write_file(output, draw_tiles(board))
