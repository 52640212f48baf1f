"""`watershed convert`: one file as another format, or as a picture."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from game.cli.terminal import Seed, Wall, chosen_seed, complain
from game.files import InputError, check_output, is_same_file, write_file

_FORMAT_HELP = "level, tiles, movingai, png, svg, or with thin walls contest, map, num or maz. By default, from OUT."


def convert(
    file: Annotated[Path, typer.Argument(metavar="IN", help="A level, a drawing, or any maze or map file.")],
    output: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write.")],
    format_name: Annotated[str | None, typer.Option("--format", metavar="F", help=_FORMAT_HELP)] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Draw the shortest path on a PNG or SVG.")] = False,
    seed: Seed = None,
    wall: Wall = None,
) -> None:
    """Convert a file to another format or to a picture, and say what that loses."""
    from game.content.files import conversion
    from game.content.files.boards import open_source
    from game.content.files.maze_picture import PICTURES

    source = open_source(file, wall)
    target = conversion.choose_format(format_name, output, source)
    data, lost, remarks = conversion.convert(source, target, partial(chosen_seed, seed), solution=solution)
    check_output(output, source.paths - {file})
    if is_same_file(output, file) and (lost or target in PICTURES or source.grid.reading):
        what = ", ".join(lost) or "the maze as it was drawn"
        raise InputError(f"converting it in place would lose {what}; write to another file", file)
    write_file(output, data)
    for remark in remarks:
        complain(remark)
    if lost:
        complain(f"lost in {output}: {', '.join(lost)}")
