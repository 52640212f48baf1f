"""`watershed maze`: generate a maze, and print or write it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from game.cli.terminal import Seed, chosen_seed, print_bytes
from game.files import Document, InputError, parse_size, unknown, write_file

GENERATOR_HELP = (
    "backtracker, prim, kruskal, wilson, aldous-broder, origin-shift, eller, hunt-and-kill, growing-tree, division, "
    "sidewinder or binary-tree."
)
_FORMAT_HELP = "tiles, level, movingai, png, svg; or contest, map, num or maz. By default, from the file's name."
_PICTURES = "png", "svg"

Braid = Annotated[float, typer.Option(metavar="P", help="The share of dead ends to open into loops, from 0 to 1.")]


def maze(
    size: Annotated[str, typer.Option(metavar="WxH", help="Width and height in cells.")] = "20x10",
    seed: Seed = None,
    algorithm: Annotated[str, typer.Option("--algorithm", "-a", metavar="NAME", help=GENERATOR_HELP)] = "backtracker",
    braid: Braid = 0,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write it here; a .toml file is a playable level.")
    ] = None,
    format_name: Annotated[str | None, typer.Option("--format", metavar="F", help=_FORMAT_HELP)] = None,
    stats: Annotated[
        bool, typer.Option("--stats", help="Also show its dead ends, junctions and longest path.")
    ] = False,
    solution: Annotated[bool, typer.Option("--solution", help="In a picture, draw the way through.")] = False,
) -> None:
    """Generate a maze."""
    from game.mazes import generate, measure
    from game.mazes.formats import Grid, write_grid
    from game.mazes.generation import check_maze

    width, height = parse_size(size)
    check_maze(width, height, algorithm, braid)
    format_name, seed = _chosen_format(format_name, output), chosen_seed(seed)
    if solution and format_name not in _PICTURES:
        raise InputError("--solution goes with a picture: -o FILE.png or -o FILE.svg")
    board = generate(width, height, seed, algorithm, braid)
    if format_name == "level":
        from game.content.files.level_file import write_level
        from game.content.generation.floors import populate

        data = write_level(populate(board, seed))
    elif format_name in _PICTURES:
        from game.content.files.maze_picture import PICTURES, plate

        data = PICTURES[format_name](plate(Grid(board), solved=solution))
    else:
        data = write_grid(Grid(board), format_name)
        Document(output or Path(format_name), data).check_length()  # so that it can be opened again
    if output:
        write_file(output, data)
    else:
        print_bytes(data)
    if stats:
        found = measure(board)
        longest = f"longest path {'' if found.perfect else 'at least '}{found.longest_path:,} steps"
        print(f"{found.dead_ends:,} dead ends, {found.junctions:,} junctions, {longest}", file=sys.stderr)


def _chosen_format(name: str | None, output: Path | None) -> str:
    if name is None and output is None:
        return "tiles"
    from game.content.files.conversion import FORMATS, format_by_ending

    if name is None:
        return format_by_ending(output or Path())
    if name.lower() not in FORMATS:
        raise InputError(unknown("format", name, FORMATS))
    return name.lower()
