"""`watershed check`: is each of these files sound?"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.terminal import Json, Wall, complain, print_json
from game.files import InputError, counted

if TYPE_CHECKING:
    from game.content.files.inspection import Findings


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Levels, mods, mazes, lessons or scenarios.")],
    as_json: Json = False,
    wall: Wall = None,
) -> None:
    """Check files of any format, and list what is wrong with each."""
    rows, sound = [], True
    for path in files:
        summary, errors, warnings = _inspect(path, wall)
        sound &= not errors
        for error in errors:
            complain(str(error))
        if as_json:
            details = {"errors": list(map(_as_json, errors)), "warnings": list(map(_as_json, warnings))}
            rows.append({"file": typer.format_filename(path), "ok": not errors, "summary": summary, **details})
        elif not errors:
            typer.echo(f"{typer.format_filename(path)}: ok, {summary}")
            for warning in warnings:
                complain(f"warning: {warning}")
    if as_json:
        print_json(rows)
    if not sound:
        raise typer.Exit(2)


def _inspect(path: Path, wall: str | None) -> "Findings":
    from game.content.files.inspection import Findings, inspect_file
    from game.lab.lessons import lesson_in

    try:
        lesson = lesson_in(path)
    except InputError as error:
        return Findings("", [error], [])
    return Findings(f"a lesson of {counted(len(lesson.pages), 'page')}", [], []) if lesson else inspect_file(path, wall)


def _as_json(finding: InputError) -> dict[str, Any]:
    return {"line": finding.line, "column": finding.column, "cause": finding.cause}
