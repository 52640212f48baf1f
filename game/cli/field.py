"""`watershed field`: a distance field as a table, JSON or a picture."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from game.cli.terminal import Json, Wall, print_bytes
from game.files import InputError, blaming, check_output, parse_point, write_file

if TYPE_CHECKING:
    from game.kernels import Bools, Ints
    from game.mazes.formats import Grid
    from game.nav import Point

_SHADES = 230, 228, 220, 214, 172, 130  # xterm colours, from near to far


def field(
    file: Annotated[Path, typer.Argument(help="A level, a drawing, or any maze or map file.")],
    sources: Annotated[list[str], typer.Option("--from", metavar="X,Y", help="A source tile; repeat it for more.")],
    as_json: Json = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="PNG", help="Draw it to a file.")] = None,
    wall: Wall = None,
) -> None:
    """Show the steps from every tile to the nearest source."""
    from game.content.files.boards import open_source

    points = [parse_point(source) for source in sources]
    if output and output.suffix.lower() != ".png":
        raise InputError("the picture is a PNG, so its name must end in .png", output)
    check_output(output, [file])
    grid = open_source(file, wall).grid
    with blaming(file):
        passable, distances = _spread(grid, points)
    if output:
        from game.content.files.field_picture import field_picture

        write_file(output, field_picture(passable, distances))
    if as_json:
        _stream_json(distances)
    elif not output:
        _print_table(passable, distances)


def _spread(grid: "Grid", sources: "list[Point]") -> "tuple[Bools, Ints]":
    """The open tiles and their distances. A source on a Moving AI map's water spreads over the water alone."""
    import numpy as np

    from game.nav import distance_field

    afloat = [point for point in sources if grid.is_water(point)]
    if not (grid.water and afloat):
        return grid.board.passable, distance_field(grid.board, sources)
    distances = distance_field(grid.water, afloat)
    if ashore := [point for point in sources if point not in afloat]:
        distances = np.maximum(distances, distance_field(grid.board, ashore))
    return grid.board.passable | grid.water.passable, distances


def _stream_json(distances: "Ints") -> None:
    """Row by row, because as Python's numbers the largest board's would take gigabytes."""
    height, width = distances.shape
    opening = b'{"width":%d,"height":%d,"distances":[' % (width, height)
    for row in distances:
        print_bytes(opening + msgspec.json.encode(row.tolist()))
        opening = b","
    print_bytes(b"]}\n")


def _print_table(passable: "Bools", distances: "Ints") -> None:
    """Walls are solid, and floor that no source reaches is a dot."""
    import numpy as np

    furthest = int(distances.max())
    width, shaded = len(str(furthest)) + 1, sys.stdout.isatty()

    def cell(steps: int) -> str:
        if steps < 0:
            return ("." if steps == -1 else "#").rjust(width)
        text = str(steps).rjust(width)
        return typer.style(text, fg=_SHADES[steps * len(_SHADES) // (furthest + 1)]) if shaded else text

    for is_open, row in zip(passable, distances, strict=True):
        typer.echo("".join(map(cell, np.where(is_open, row, -2).tolist())))
