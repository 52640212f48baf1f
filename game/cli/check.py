"""`watershed check`: is each of these files sound?"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.terminal import Json, Wall, complain, print_json

if TYPE_CHECKING:
    from game.files import InputError


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Levels, mods, mazes, maps or scenarios.")],
    as_json: Json = False,
    wall: Wall = None,
) -> None:
    """Check files of any format, and list what is wrong with each."""
    from game.content.files.inspection import inspect_file

    rows, sound = [], True
    for path in files:
        summary, errors, warnings = inspect_file(path, wall)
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


def _as_json(finding: "InputError") -> dict[str, Any]:
    return {"line": finding.line, "column": finding.column, "cause": finding.cause}
