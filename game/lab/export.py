"""Writing a comparison or a search to a file, in the format that its name asks for."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, fields
from pathlib import Path
from typing import TYPE_CHECKING

from game.files import InputError, as_csv, write_file
from game.lab.samples import Chart, Sample

if TYPE_CHECKING:
    from game.lab.runs import Search

PICTURES = "png", "svg", "pdf"
KINDS = ("csv", *PICTURES)
SEARCH_KINDS = (*PICTURES, "gif")


def _kind(path: Path, what: str, kinds: Sequence[str]) -> str:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in kinds:
        raise InputError(f"{what} is saved as .{', .'.join(kinds[:-1])} or .{kinds[-1]}", path)
    return kind


def export_kind(path: Path) -> str:
    return _kind(path, "a comparison", KINDS)


def search_kind(path: Path) -> str:
    return _kind(path, "a search", SEARCH_KINDS)


def export(path: Path, chart: Chart) -> None:
    kind = export_kind(path)
    if kind == "csv":
        write_file(path, as_csv([[field.name for field in fields(Sample)], *map(astuple, chart.samples)]))
    else:
        from game.lab.charts import render

        write_file(path, render(chart, kind))


def draw_searches(
    searches: "Sequence[Search]",
    kind: str,
    step: int | None = None,
    *,
    worksheet: bool = False,
    pace: int | None = None,
    speed: float = 1,
    dpi: float = 200,
    check: Callable[[], object] = lambda: None,
) -> bytes:
    """A picture shows that step, or else the result. An animation shows them all. Several searches race, by ticks."""
    from game.lab.paper.race import race
    from game.lab.paper.search import animation, exercise, still
    from game.lab.race import USUAL_PACE

    if searches[1:]:
        return race(searches, pace or USUAL_PACE, kind, step, speed, dpi, check)
    if kind == "gif":
        return animation(searches[0], speed, check)
    return (exercise if worksheet else still)(searches[0], kind, step, dpi)
