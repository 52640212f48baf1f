"""What a trial comes to: a row of results, and files of such rows."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec

from game.files import Document, InputError, as_csv, unknown, write_file
from game.mouse.stopwatch import Run

Figure = Annotated[float, msgspec.Meta(ge=0)]  # which also keeps out a NaN, than which nothing is worse
Status = Literal["solved", "no-path", "gave-up", "failed"]


class Result(msgspec.Struct):
    """Times are from gate to gate. Distances are cells driven."""

    maze: str
    status: Status
    shortest: int | None = None
    first_goal: int | None = None
    proven: int | None = None
    shortest_run_seconds: Figure | None = None  # this and the next are plans, over the walls that the mouse found
    fastest_run_seconds: Figure | None = None
    score: Figure | None = None  # as mms counts
    fastest_run_cells: int | None = None
    reason: str = ""
    cell_size: Figure | None = None  # these three are the figures that the runs were timed with
    turn_90: Figure | None = None
    turn_45: Figure | None = None
    mouse: str = ""
    best_run_seconds: Figure | None = None
    best_possible_seconds: Figure | None = None
    crashes: int | None = None
    resets: int | None = None
    search_seconds: Figure | None = None  # the maze clock when the best run began
    maze_seconds: Figure | None = None
    ukmars_score: Figure | None = None
    apec_score: Figure | None = None
    proven_fastest: int | None = None
    best_route: str = ""
    maze_id: str = ""  # of its walls and markers, so that a baseline finds it under any name
    conditions: str = ""  # the options that bear on it
    runs: list[Run] = []


_FIGURES = {field.name for field in msgspec.structs.fields(Result) if field.type == Figure | None}


def rows_as_csv(rows: Sequence[Result]) -> bytes:
    """`runs` becomes each one's time, or how it ended."""

    def cells(row: Result) -> tuple[object, ...]:
        runs = " ".join(run.outcome if run.seconds is None else str(run.seconds) for run in row.runs)
        return *msgspec.structs.astuple(row)[:-1], runs

    return as_csv([Result.__struct_fields__, *map(cells, rows)])


def check_rows_name(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".json"):
        raise InputError("results are written as .csv or .json", path)


def write_rows(path: Path, rows: Sequence[Result]) -> None:
    check_rows_name(path)
    write_file(path, rows_as_csv(rows) if path.suffix.lower() == ".csv" else msgspec.json.encode(rows))


def read_rows(path: Path) -> list[Result]:
    """A baseline: the rows of one mouse, as JSON or CSV."""
    document = Document.read(path)
    is_json = document.text.lstrip().startswith(("[", "{"))
    try:
        rows = document.json(list[Result], strict=False) if is_json else list(_csv_rows(document))
    except csv.Error as error:
        raise document.error(f"these are not the rows of a mouse: {error}") from None
    if not rows:
        raise document.error("there are no rows in it; write a baseline with -o")
    if len(mice := sorted({row.mouse for row in rows})) > 1:
        raise document.error(f"a baseline holds one mouse, but this has '{mice[0]}' and '{mice[1]}'")
    return rows


def _csv_rows(document: Document) -> Iterator[Result]:
    """As we write them, or as a spreadsheet saves them again: under a title, or with semicolons and decimal commas."""
    if not document.text.strip():
        return
    above, names = next(((at, line) for at, line in enumerate(document.lines) if _is_header(line)), (0, ""))
    if not (separator := re.search("[,;\t]", names)):  # the first, since no column's name has one
        raise document.error("a baseline needs the names of its columns, such as maze, status and score", 1)
    text = io.StringIO(document.text.split("\n", above)[-1])
    reader = csv.reader(text, delimiter=separator[0], strict=True)
    lines = ([cell.strip() for cell in line] for line in reader if "".join(line).strip())
    header = [name.lower().replace(" ", "_") for name in next(lines)]
    for line in lines:
        try:
            if len(line) != len(header):
                raise InputError(f"this row has {len(line)} fields, and the header has {len(header)}")
            yield _row(dict(zip(header, line, strict=True)), decimal_commas=separator[0] == ";")
        except InputError as error:
            raise document.error(error.cause, above + reader.line_num) from None


def _is_header(line: str) -> bool:
    return {"maze", "status", "score"} <= {name.strip('" ') for name in re.split("[,;\t]", line.lower())}


def _row(cells: dict[str, str], *, decimal_commas: bool) -> Result:
    fields = {}
    for name, cell in cells.items():
        if cell.startswith(("'=", "'+", "'-", "'@")):  # `as_csv` quotes what a spreadsheet would take for a formula
            cell = cell[1:]
        if decimal_commas and name in _FIGURES:
            cell = cell.replace(",", ".")
        if cell and name != "runs":
            fields[name] = cell.lower() if name == "status" else cell
    if fields.get("status") not in get_args(Status):
        raise InputError(unknown("status", cells.get("status", ""), get_args(Status)))
    try:
        return msgspec.convert(fields, Result, strict=False)
    except msgspec.ValidationError as error:
        if wrong := re.search(r"at `\$\.(\w+)`", str(error)):
            wanted = "a number from 0" if wrong[1] in _FIGURES else "a whole number"
            raise InputError(f"{wrong[1]} must be {wanted} or empty, not {cells[wrong[1]][:40]!r}") from None
        raise InputError("this row names no maze") from None
