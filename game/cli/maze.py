"""`watershed maze`: generate a maze, and print or write it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.terminal import Seed, chosen_seed, print_bytes
from game.files import Document, InputError, check_output, parse_size, printable, unknown, write_file

if TYPE_CHECKING:
    from game.lab.handout import Sheet
    from game.nav import Board

GENERATOR_HELP = (
    "backtracker, prim, kruskal, wilson, aldous-broder, origin-shift, eller, hunt-and-kill, growing-tree, division, "
    "sidewinder or binary-tree."
)
_FORMAT_HELP = "tiles, level, movingai, png, svg, pdf; or contest, map, num or maz. By default, from the file's name."
_PICTURES = "png", "svg"
_HANDOUT = "Handouts"

Braid = Annotated[float, typer.Option(metavar="P", help="The share of dead ends to open into loops, from 0 to 1.")]


def maze(
    context: typer.Context,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="Make a handout of these mazes, and generate none.")
    ] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="Width and height in cells.")] = "20x10",
    seed: Seed = None,
    algorithm: Annotated[str, typer.Option("--algorithm", "-a", metavar="NAME", help=GENERATOR_HELP)] = "backtracker",
    braid: Braid = 0,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write it here; a .toml file is a playable level, and a .pdf a handout."),
    ] = None,
    format_name: Annotated[str | None, typer.Option("--format", metavar="F", help=_FORMAT_HELP)] = None,
    stats: Annotated[
        bool, typer.Option("--stats", help="Also show its dead ends, junctions and longest path.")
    ] = False,
    solution: Annotated[bool, typer.Option("--solution", help="In a picture, draw the way through.")] = False,
    count: Annotated[int, typer.Option(help="Mazes, with consecutive seeds.", rich_help_panel=_HANDOUT)] = 1,
    per_page: Annotated[int | None, typer.Option(help="1, 2, 4 or 6.", rich_help_panel=_HANDOUT)] = None,
    title: Annotated[
        str | None,
        typer.Option(help="Its heading. With one, a .png or .svg is a handout too.", rich_help_panel=_HANDOUT),
    ] = None,
    answers: Annotated[bool, typer.Option(help="End a PDF with the answers.", rich_help_panel=_HANDOUT)] = True,
    paper: Annotated[str, typer.Option(help="a4 or letter.", rich_help_panel=_HANDOUT)] = "a4",
) -> None:
    """Generate a maze, or make a handout of several, or of your own."""
    from game.mazes import generate
    from game.mazes.formats import Grid, write_grid
    from game.mazes.generation import check_maze

    width, height = parse_size(size)
    check_maze(width, height, algorithm, braid)
    format_name = _chosen_format(format_name, output)
    if files:
        for name in "size", "seed", "algorithm", "braid", "count":
            if (source := context.get_parameter_source(name)) and source.name != "DEFAULT":
                raise InputError(f"--{name} is for generated mazes, and does not go with a file")
        if output:
            check_output(output, files)
    seed = 0 if files else chosen_seed(seed)
    if files or format_name == "pdf" or count != 1 or per_page is not None or title is not None:
        from game.lab.handout import Handout, check_count, generated

        is_book = format_name == "pdf"
        if not is_book and format_name not in _PICTURES:
            raise InputError("files, --count, --per-page and --title go with a handout: -o FILE.pdf")
        heading = Handout.title if title is None else printable(title)
        handout = Handout(
            heading, 1 if per_page is None else per_page, paper.lower(), solution or (answers and is_book)
        )
        check_count(len(files) if files else count, None if is_book else handout.per_page)
        sheets = _own(files) if files else generated(count, width, height, seed, algorithm, braid)
        from game.lab.paper.worksheet import worksheet

        _deliver(worksheet(sheets, handout, format_name), output, [sheet.puzzle.board for sheet in sheets] * stats)
        return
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
    _deliver(data, output, [board] * stats)


def _own(files: list[Path]) -> "list[Sheet]":
    from game.lab.handout import Sheet
    from game.lab.opening import open_maze, puzzle_in

    return [Sheet(puzzle_in(open_maze(file)), printable(file.name)) for file in files]


def _deliver(data: bytes, output: Path | None, measured: "list[Board]") -> None:
    from game.mazes import measure

    if output:
        write_file(output, data)
    else:
        print_bytes(data)
    for found in map(measure, measured):
        longest = f"longest path {'' if found.perfect else 'at least '}{found.longest_path:,} steps"
        print(f"{found.dead_ends:,} dead ends, {found.junctions:,} junctions, {longest}", file=sys.stderr)


def _chosen_format(name: str | None, output: Path | None) -> str:
    if name is None and output is None:
        return "tiles"
    if (name or (output or Path()).suffix[1:]).lower() == "pdf":
        return "pdf"
    from game.content.files.conversion import FORMATS, format_by_ending

    if name is None:
        return format_by_ending(output or Path())
    if name.lower() not in FORMATS:
        raise InputError(unknown("format", name, FORMATS))
    return name.lower()
