"""`watershed field`: a distance field as a table, JSON or a picture."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.terminal import Json, print_json
from game.files import InputError, blaming, parse_point, write_file

if TYPE_CHECKING:
    from game.kernels import Bools, Ints


def field(
    file: Annotated[Path, typer.Argument(help="A level, a drawing, or any maze or map file.")],
    sources: Annotated[list[str], typer.Option("--from", metavar="X,Y", help="A source tile; repeat it for more.")],
    as_json: Json = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="PNG", help="Draw it to a file.")] = None,
) -> None:
    """Show the steps from every tile to the nearest source."""
    from game.content.files.boards import open_grid
    from game.nav import distance_field

    points = [parse_point(source) for source in sources]
    if output and output.suffix.lower() != ".png":
        raise InputError("the picture is a PNG, so its name must end in .png", output)
    board = open_grid(file).board
    with blaming(file):
        distances = distance_field(board, points)
    if output:
        from game.content.files.field_picture import field_picture

        write_file(output, field_picture(board.passable, distances))
    if as_json:
        print_json({"width": board.width, "height": board.height, "distances": distances.tolist()})
    elif not output:
        _print_table(board.passable, distances)


def _print_table(passable: "Bools", distances: "Ints") -> None:
    """Walls are solid, and floor that no source reaches is a dot."""
    import numpy as np

    furthest = int(distances.max())
    width = len(str(furthest)) + 1
    cells = [str(steps).rjust(width) for steps in range(furthest + 1)]
    if sys.stdout.isatty():
        shades = (230, 228, 220, 214, 172, 130)  # xterm colours, from near to far
        colours = [shades[steps * len(shades) // (furthest + 1)] for steps in range(furthest + 1)]
        cells = [typer.style(cell, fg=colour) for cell, colour in zip(cells, colours, strict=True)]
    cells += ["#".rjust(width), ".".rjust(width)]  # at -2 and -1
    for row in np.where(passable, distances, -2):
        typer.echo("".join([cells[steps] for steps in row.tolist()]))
