"""Writing a comparison to a file, in the format that its name asks for."""

from collections.abc import Callable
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


def _render_here(chart: Chart, kind: str) -> bytes:
    from game.lab.charts import render

    return render(chart, kind)


def export(path: Path, chart: Chart, render: Callable[[Chart, str], bytes] = _render_here) -> None:
    kind = export_kind(path)
    rows = [field.name for field in fields(Sample)], *map(astuple, chart.samples)
    write_file(path, as_csv(rows) if kind == "csv" else render(chart, kind))
