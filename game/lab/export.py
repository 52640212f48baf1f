"""Writing a comparison to a file, in the format that its name asks for."""

from dataclasses import astuple, fields
from pathlib import Path

from game.files import InputError, as_csv, write_file
from game.lab.samples import Chart, Sample

KINDS = ("csv", "png", "svg")


def export_kind(path: Path) -> str:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise InputError("a comparison is saved as .csv, .png or .svg", path)
    return kind


def export(path: Path, chart: Chart) -> None:
    kind = export_kind(path)
    if kind == "csv":
        write_file(path, as_csv([[field.name for field in fields(Sample)], *map(astuple, chart.samples)]))
    else:
        from game.lab.charts import render

        write_file(path, render(chart, kind))
