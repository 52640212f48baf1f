"""The results of `watershed mouse`, for people."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from game.cli.terminal import console
from game.mouse.comparison import Comparison, Measure
from game.mouse.log import printable
from game.mouse.motion import Motion
from game.mouse.rows import Result

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

SIDES = "before", "after"
_COLOURS = {"solved": "green", "no-path": "yellow", "gave-up": "yellow", "failed": "red"}
_FIGURES = {
    "shortest": ("Shortest\ncells", "d"),
    "proven": ("Proven\nafter", "d"),
    "best_run_seconds": ("Best\nrun, s", ".2f"),
    "best_possible_seconds": ("Possible\nrun, s", ".2f"),
    "crashes": ("\nCrashes", "d"),
    "apec_score": ("APEC\nscore", ".2f"),
    "score": ("mms\nscore", "g"),
}
_RUN_FIGURES = {
    "seconds": ("Time, s", ".3f"),
    "started": ("Maze clock, s", ".1f"),
    "cells": ("Cells", "d"),
    "searched": ("Searched", "d"),
    "crashes": ("Crashes", "d"),
    "ukmars_score": ("UKMARS", ".3f"),
    "apec_score": ("APEC", ".3f"),
}
_LONGEST_COMMAND = 100_000  # it is to be pasted, so it is never cut


def print_motion(rows: Sequence[Result], asked: Motion) -> None:
    """Says on stderr wherever the runs were timed with figures that the user might not expect."""
    for size, count in Counter(row.cell_size for row in rows if row.best_possible_seconds).items():
        if size != asked.cell_metres:
            which = "The maze is" if len(rows) == 1 else f"{count:,} of {len(rows):,} mazes are"
            print(f"{which} timed as half-size, with {size} m cells; --cell-size overrides that.", file=sys.stderr)
        for note in replace(asked, cell_size=size).turn_notes:
            print(note, file=sys.stderr)


def print_rows(rows: Sequence[Result], mice: int) -> None:
    """With two mice, the rows take turns. One row on its own comes with its runs."""
    from rich.text import Text

    folders = zip(*(Path(row.maze).parent.parts for row in rows), strict=False)
    shared = list(takewhile(lambda names: len(set(names)) == 1, folders))
    names = [printable(str(Path(*Path(row.maze).parts[len(shared) :]))) for row in rows]
    table = _table(("\nMaze", "\nStatus"), (heading for heading, _ in _FIGURES.values()))
    notes: dict[str, list[str]] = {}
    for place, (name, row) in enumerate(zip(names, rows, strict=True)):
        label = Text("  after", "dim") if place % mice else Text(name)
        table.add_row(label, Text(row.status, _COLOURS[row.status]), *_figures(row, _FIGURES))
        if row.reason:
            notes.setdefault(f" ({SIDES[place % 2]})" * (mice > 1) + f": {row.reason}", []).append(name)
    out = console()
    out.print(table)
    _paragraph(out, [_listed(mazes) + note for note, mazes in notes.items()])
    if len(rows) == 1:
        _print_runs(out, rows[0])
    elif mice == 1:
        _paragraph(out, _summary(rows))


def print_comparison(out: "Console", comparison: Comparison, watch: Callable[[Result], str]) -> None:
    _paragraph(
        out, [f"{side.capitalize()}: {printable(name)}" for side, name in zip(SIDES, comparison.names, strict=True)]
    )
    table = _table(("\nMean where both solved",), ("\nBefore", "\nAfter", "\nChange", "\nMazes"))
    for title, unit, before, after, mazes in comparison.means:
        change = "same" if after == before else f"{after / before - 1:+.1%}" if before else f"{after:+.2f}"
        table.add_row(Measure(title, unit).heading, f"{before:.2f}", f"{after:.2f}", change, f"{mazes:,}")
    if table.rows:
        out.print(table)
    print_to_watch(out, "Worse", [(pair.after, "; ".join(pair.worse)) for pair in comparison.worse], watch)
    lines = [f"{len(comparison.pairs):,} compared: {comparison.tally}.", printable(comparison.caveat)]
    if left := comparison.unmatched:
        lines.append(f"Left out, as not run before with the same walls and goal: {printable(_listed(left))}")
    _paragraph(out, [line for line in lines if line])


def print_to_watch(
    out: "Console", heading: str, rows: Sequence[tuple[Result, str]], watch: Callable[[Result], str]
) -> None:
    """Each row, what is wrong with it, and the command that shows it."""
    entries = (f"{printable(row.maze)}: {fault}\n  {printable(watch(row), _LONGEST_COMMAND)}" for row, fault in rows)
    if rows:
        _paragraph(out, [f"{heading}:", *entries])


def _print_runs(out: "Console", row: Result) -> None:
    table = _table(("Run", "Ended"), (heading for heading, _ in _RUN_FIGURES.values()))
    for run in row.runs:
        table.add_row(str(run.number), run.outcome, *_figures(run, _RUN_FIGURES))
    if row.runs:
        out.print("", table)
    proof = [f"It proved the fastest route after {row.proven_fastest:,} cells."] if row.proven_fastest else []
    _paragraph(out, proof + [f"Best possible: {row.best_route}"] * bool(row.best_route))


def _summary(rows: Sequence[Result]) -> list[str]:
    counts = Counter(row.status for row in rows)
    lines = [f"{len(rows)} mazes: {', '.join(f'{count} {status}' for status, count in counts.most_common())}."]
    for route, field in ("shortest", "proven"), ("fastest", "proven_fastest"):
        if proofs := [cells for row in rows if (cells := getattr(row, field)) is not None]:
            lines.append(f"The {route} route was proven after {fmean(proofs):.1f} cells, as a mean of {len(proofs)}.")
    times = [(row.best_run_seconds, row.best_possible_seconds) for row in rows]
    if losses := [best / possible - 1 for best, possible in times if best and possible]:
        lines.append(f"The best run is {fmean(losses):.1%} over the best possible, and up to {max(losses):.1%}.")
    return lines


def _listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 3 else f"{names[0]}, {names[1]} and {len(names) - 2:,} more"


def _table(words: Iterable[str], figures: Iterable[str]) -> "Table":
    from rich.table import Table

    table = Table(box=None, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(words):
        table.add_column(heading, overflow="fold", no_wrap=place > 0)
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _figures(row: object, styles: dict[str, tuple[str, str]]) -> list[str]:
    values = ((getattr(row, field), style) for field, (_, style) in styles.items())
    return ["-" if value is None else format(value, style) for value, style in values]


def _paragraph(out: "Console", lines: list[str]) -> None:
    if lines:
        out.print("\n" + "\n".join(lines), soft_wrap=True)
