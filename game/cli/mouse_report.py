"""The results of `watershed mouse`: a table for people, JSON or CSV."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import msgspec

from game.cli.terminal import console, print_bytes, print_json
from game.files import as_csv, write_file

if TYPE_CHECKING:
    from game.mouse.motion import Motion
    from game.mouse.rows import Result
    from game.mouse.trial import Trial

_COLOURS = {"solved": "green", "no-path": "yellow", "gave-up": "yellow", "failed": "red"}
_FIGURES = {
    "shortest": ("Shortest\ncells", "d"),
    "first_goal": ("Goal\nafter", "d"),
    "proven": ("Proven\nafter", "d"),
    "shortest_run_seconds": ("Shortest\nrun, s", ".2f"),
    "fastest_run_seconds": ("Fastest\nrun, s", ".2f"),
    "score": ("\nScore", "g"),
}


def print_log(trial: "Trial", prefix: str) -> None:
    """What a program wrote to stderr goes to ours."""
    from game.mouse.program_trial import ProgramTrial

    if isinstance(trial, ProgramTrial):
        for line in trial.log.lines():
            print(prefix + line, file=sys.stderr)


def report(results: "Sequence[Result]", output: Path | None, *, json: bool, csv: bool) -> None:
    rows = as_csv([results[0].__struct_fields__, *map(msgspec.structs.astuple, results)])
    try:
        if output:  # first, since the terminal may have gone
            write_file(output, rows if output.suffix.lower() == ".csv" else msgspec.json.encode(results))
    finally:
        if json:
            print_json(results)
        elif csv:
            print_bytes(rows)
        else:
            _print_table(results)


def print_motion(results: "Sequence[Result]", asked: "Motion") -> None:
    """Says on stderr wherever the runs were timed with figures that the user might not expect."""
    for size, count in Counter(result.cell_size for result in results if result.fastest_run_seconds).items():
        if size != asked.cell_metres:
            which = "The maze is" if len(results) == 1 else f"{count:,} of {len(results):,} mazes are"
            print(f"{which} timed as half-size, with {size} m cells; --cell-size overrides that.", file=sys.stderr)
        for note in replace(asked, cell_size=size).turn_notes:
            print(note, file=sys.stderr)


def _print_table(results: "Sequence[Result]") -> None:
    from rich.table import Table
    from rich.text import Text

    from game.mouse.log import printable

    folders = zip(*(Path(result.maze).parent.parts for result in results), strict=False)
    shared = list(takewhile(lambda names: len(set(names)) == 1, folders))
    names = [printable(str(Path(*Path(result.maze).parts[len(shared) :]))) for result in results]
    table = Table(box=None, pad_edge=False, collapse_padding=True)
    table.add_column("\nMaze", overflow="fold")
    table.add_column("\nStatus", no_wrap=True)
    for heading, _ in _FIGURES.values():
        table.add_column(heading, justify="right", no_wrap=True)
    for name, result in zip(names, results, strict=True):
        values = ((getattr(result, field), style) for field, (_, style) in _FIGURES.items())
        figures = ("-" if value is None else format(value, style) for value, style in values)
        table.add_row(Text(name), Text(result.status, _COLOURS[result.status]), *figures)
    notes = [f"{name}: {result.reason}" for name, result in zip(names, results, strict=True) if result.reason]
    out = console()
    out.print(table)
    for paragraph in notes, _summary(results):
        if paragraph:
            out.print("\n" + "\n".join(paragraph), soft_wrap=True)


def _summary(results: "Sequence[Result]") -> list[str]:
    if len(results) < 2:
        return []
    counts = Counter(result.status for result in results)
    lines = [f"{len(results)} mazes: {', '.join(f'{count} {status}' for status, count in counts.most_common())}."]
    if proofs := [result.proven for result in results if result.proven is not None]:
        lines.append(f"Proven after {fmean(proofs):.1f} cells of driving, as a mean of {len(proofs)}.")
    times = [(result.fastest_run_seconds, result.shortest_run_seconds) for result in results]
    if gains := [1 - fastest / shortest for fastest, shortest in times if fastest and shortest]:
        lines.append(f"The fastest run saves {fmean(gains):.1%} on the shortest, and up to {max(gains):.1%}.")
    return lines
