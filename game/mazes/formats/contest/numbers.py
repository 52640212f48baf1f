"""mms's `.num`: a line `x y north east south west` for each cell, in any order, with 1 for a wall."""

import re

import numpy as np

from game.files import Document
from game.mazes.contest import COMPASS, Cell, ContestMaze
from game.mazes.formats.contest.agreement import first_fault

_FIELD = re.compile(r"[^\s,;]+")
_CELL = re.compile(r"\s*" + r"[\s,;]+".join([r"([0-9]{1,9})"] * 2 + ["([01])"] * 4) + r"[\s,;]*(?:#.*)?")
_NUMBERS = re.compile(r"[\s,;]*-?\d+(?:[\s,;]+-?\d+){3,7}[\s,;]*")
_SHAPE = "x y north east south west"


def begins_at(lines: list[str], index: int) -> bool:
    return bool(_CELL.fullmatch(lines[index]))


def read(document: Document) -> ContestMaze:
    lines = document.lines
    listed = [index for index, line in enumerate(lines) if _CELL.fullmatch(line) or _NUMBERS.fullmatch(line)]
    if not listed:
        raise document.error(f"no line has the six numbers {_SHAPE}")
    line_of: dict[Cell, int] = {}  # a repeated cell replaces the earlier one, as in mms
    sides: dict[Cell, str] = {}
    for number, line in enumerate(lines[listed[0] : listed[-1] + 1], listed[0] + 1):
        if match := _CELL.fullmatch(line):
            cell = int(match[1]), int(match[2])
            line_of[cell], sides[cell] = number, "".join(match.groups()[2:])
        elif line.strip(" \t,;") and not line.lstrip().startswith("#"):
            cause, column = _diagnose(line)
            raise document.error(cause, number, column)

    width, height = (max(cell[axis] for cell in sides) + 1 for axis in (0, 1))
    if len(sides) != width * height:
        x, y = next((x, y) for x in range(width) for y in range(height) if (x, y) not in sides)
        farthest = line_of[max(sides, key=sum)]
        raise document.error(f"the maze reaches {width}x{height} cells here, but cell {x},{y} has no line", farthest)
    digits = "".join(sides[x, y] for y in range(height) for x in range(width))
    walls = np.frombuffer(digits.encode(), np.uint8).reshape(height, width, 4) == ord("1")
    if fault := first_fault(walls):
        cell, direction, cause = fault
        field = list(_FIELD.finditer(lines[line_of[cell] - 1]))[2 + direction]
        raise document.error(cause, line_of[cell], field.start() + 1)
    return ContestMaze.from_walls(walls)


def _diagnose(line: str) -> tuple[str, int]:
    """What is wrong with a line, and in which column."""
    fields = list(_FIELD.finditer(line))
    if len(fields) == 6:
        for field, side in zip(fields[2:], COMPASS, strict=True):
            if field[0] not in ("0", "1"):
                return f"the {side} wall must be 0 or 1, not '{field[0][:20]}'", field.start() + 1
        return "x and y must be whole numbers from 0", fields[0].start() + 1
    return f"a line needs the six numbers {_SHAPE}, but this one has {len(fields)} fields", 1


def write(maze: ContestMaze) -> bytes:
    columns = maze.walls.transpose(1, 0, 2).astype(np.uint8)
    return "".join(
        f"{x} {y} {north} {east} {south} {west}\n"
        for x, column in enumerate(columns)
        for y, (north, east, south, west) in enumerate(column.tolist())
    ).encode()
