"""Writing a comparison to a file, in the format that its name asks for."""

from collections.abc import Sequence
from pathlib import Path

from game.files import InputError, write_file
from game.lab.comparison import Sample, as_csv

KINDS = ("csv", "png", "svg")


def export_kind(path: Path) -> str:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise InputError("a comparison is saved as .csv, .png or .svg", path)
    return kind


def export(path: Path, samples: Sequence[Sample], metric: str, lines: bool, subject: str) -> None:
    kind = export_kind(path)
    if kind == "csv":
        write_file(path, as_csv(samples))
    else:
        from game.lab.charts import Chart, render

        write_file(path, render(Chart(tuple(samples), metric, lines, subject), kind))
