"""The thin-wall formats of micromouse: contest text, mms's `.map` and `.num`, and binary `.maz`."""

from collections.abc import Callable
from typing import NamedTuple

from game.files import Document, InputError, unknown
from game.mazes.contest import ContestMaze
from game.mazes.formats.contest import binary, drawing, numbers


class Format(NamedTuple):
    suffix: str
    write: Callable[[ContestMaze], bytes]
    keeps_markers: bool  # whether it can hold an unusual start or goal


FORMATS = {
    "contest": Format(".txt", drawing.write_contest, True),
    "map": Format(".map", drawing.write_map, True),
    "num": Format(".num", numbers.write, False),
    "maz": Format(".maz", binary.write, False),
}


def read_maze(document: Document) -> ContestMaze | None:
    """The maze in a file, whatever its name; None if it is in none of these formats."""
    if binary.recognises(document):
        return binary.read(document)
    head = [line.rstrip() for line in document.head.split("\n")]
    for index, line in enumerate(head):
        if _opens_another_format(line):
            break
        if drawing.begins_at(head, index):
            return drawing.read(document, index)
        if numbers.begins_at(head, index):
            return numbers.read(document)
    return None


def _opens_another_format(line: str) -> bool:
    """A Moving AI header, or the multi-line string in which a level draws its map."""
    words = line.lower().split()
    return words == ["type", "octile"] or "".join(words).startswith(('map="""', "map='''"))


def write_maze(maze: ContestMaze, format_name: str) -> bytes:
    """Refuses a maze that the format cannot hold. To give up the markers on purpose, pass `maze.unmarked()`."""
    chosen = FORMATS.get(format_name.lower())
    if chosen is None:
        raise InputError(unknown("format", format_name, FORMATS))
    if not chosen.keeps_markers and maze != maze.unmarked():
        raise InputError(
            f"a {chosen.suffix} file would lose this maze's start and goal: it always starts at the bottom-left and "
            "ends in the centre. The contest format keeps them"
        )
    return chosen.write(maze)


__all__ = ["FORMATS", "ContestMaze", "read_maze", "write_maze"]
