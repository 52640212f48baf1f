"""Charts of a comparison, for the window and for export. Importing this module imports matplotlib, which is slow."""

import io
import textwrap
import threading
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import fontpkg
import matplotlib
import numpy as np
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.lab.figures import METRICS
from game.lab.samples import Chart, Sample, Spread, grouped, spread
from game.resources import sprite_sheet

_PALETTE = sprite_sheet()["palette"]
_PAPER, _RULE, _FAINT, _TEXT = (_PALETTE[letter] for letter in "136b")
_COLOURS = [_PALETTE[letter] for letter in "rvATIgbx5"]
_MARKERS = "osD^vPX*h<>"  # so that no solver is known by its colour alone
_HATCHES = ("", "//", "", "..", "\\\\", "", "xx", "", "--", "++")
_one_at_a_time = threading.Lock()  # matplotlib's settings are global, and an export may meet a redraw
_UNITS_AN_INCH = 96
_LOG_ABOVE = 60  # the ratio of greatest to least at which a sweep gets a logarithmic axis


@cache
def _style() -> Any:
    font_manager.fontManager.addfont(fontpkg.path("Fira Sans", weight=400))
    return {
        "font.family": ["Fira Sans", "DejaVu Sans"],
        "font.size": 10,
        "text.parse_math": False,
        **dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor", "hatch.color"), _PAPER),
        **dict.fromkeys(("text.color", "xtick.labelcolor", "ytick.labelcolor"), _TEXT),
        **dict.fromkeys(("axes.edgecolor", "grid.color", "xtick.color", "ytick.color"), _RULE),
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
        "axes.labelcolor": _FAINT,
        "axes.axisbelow": True,
        "grid.linewidth": 0.5,
    }


def _look(chart: Chart, solver: str) -> tuple[str, str, str]:
    place = list(chart.titles).index(solver)
    return _COLOURS[place % len(_COLOURS)], _MARKERS[place % len(_MARKERS)], _HATCHES[place % len(_HATCHES)]


def _columns(spreads: Sequence[Spread | None]) -> Any:
    """Rows of lows, medians and highs, with a gap where a solver found nothing."""
    return np.array([found or (np.nan,) * 3 for found in spreads], np.float64).T


def _failures(samples: Sequence[Sample]) -> str:
    failed = [sample.status.replace("-", " ") for sample in samples if sample.status != "found"]
    return "" if not failed else failed[0] if len(failed) == len(samples) else f"{failed[0]} ×{len(failed)}"


def _draw_solvers(axes: Axes, chart: Chart) -> None:
    """One size: a row for each solver, labelled with its value."""
    groups = {solver: samples for (_, solver), samples in grouped(chart.samples).items()}
    spell = METRICS[chart.metric].spell
    low, median, high = _columns([spread(samples, chart.metric) for samples in groups.values()])
    if chart.lines:
        axes.plot(median, range(len(groups)), color=_FAINT, linewidth=1.5)
    for row, (solver, samples) in enumerate(groups.items()):
        colour, marker, _ = _look(chart, solver)
        if chart.lines:
            axes.plot(median[row], row, marker, color=colour, markersize=9, clip_on=False)
        else:
            axes.barh(row, np.nan_to_num(median[row]), 0.6, color=colour)
        axes.plot((low[row], high[row]), (row, row), color=_TEXT, linewidth=1)
        label = ", ".join(filter(None, ("" if np.isnan(median[row]) else spell(median[row]), _failures(samples))))
        axes.annotate(label, (np.nan_to_num(high[row]), row), (8, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(groups)), [chart.titles[solver] for solver in groups])
    axes.set(xlim=(0, 1.4 * (np.nan_to_num(high).max() or 1)), ylim=(len(groups) - 0.4, -0.6))
    axes.set_xlabel(METRICS[chart.metric].title)
    axes.xaxis.set_major_locator(ticker.MaxNLocator(4, integer=chart.metric != "time"))
    axes.xaxis.set_major_formatter(lambda value, _: spell(value))
    axes.grid(axis="x")


def _draw_sweep(axes: Axes, chart: Chart) -> None:
    """Several sizes: each solver's median, and the range of its repeats."""
    groups, metric = grouped(chart.samples), METRICS[chart.metric]
    sizes = sorted({size for size, _ in groups}, key=lambda size: (size[0] * size[1], size))
    solvers = list(dict.fromkeys(solver for _, solver in groups))
    places = np.log([width * height for width, height in sizes]) if chart.lines else np.arange(len(sizes))
    for index, solver in enumerate(solvers):
        colour, marker, hatch = _look(chart, solver)
        low, median, high = _columns([spread(groups.get((size, solver), ()), chart.metric) for size in sizes])
        failures = _failures([sample for sample in chart.samples if sample.algorithm == solver])
        label = chart.titles[solver] + (f" ({failures})" if failures else "")
        if chart.lines:
            axes.plot(places, median, color=colour, marker=marker, label=label)
            axes.fill_between(places, low, high, color=colour, alpha=0.16, linewidth=0)
        else:
            width = 0.84 / len(solvers)
            middles = places - 0.42 + width * (index + 0.5)
            axes.bar(middles, median, width, color=colour, hatch=hatch, label=label)
            axes.vlines(middles, low, high, _TEXT, linewidth=0.8)
    overall = spread(chart.samples, chart.metric)
    logarithmic = overall is not None and overall.high > _LOG_ABOVE * overall.low > 0
    axes.set_yscale("log" if logarithmic else "linear")
    if not logarithmic:
        axes.set_ylim(bottom=0)
    axes.set_xticks(places, [f"{width}×{height}" for width, height in sizes], rotation=45 if len(sizes) > 6 else 0)
    axes.set_xlabel("Maze size in cells; median and range of the repeats")
    axes.set_ylabel(metric.title + (", on a logarithmic scale" if logarithmic else ""))
    axes.yaxis.set_major_formatter(lambda value, _: metric.spell(value))
    axes.yaxis.set_minor_formatter(ticker.NullFormatter())
    axes.grid(axis="y")
    axes.figure.legend(loc="outside lower center", ncols=2 if axes.figure.bbox.width < 7 * axes.figure.dpi else 4)


def render(chart: Chart, kind: str, size: tuple[int, int] = (880, 520), scale: float = 2) -> bytes:
    several_sizes = len({(sample.width, sample.height) for sample in chart.samples}) > 1
    draw = _draw_sweep if several_sizes else _draw_solvers
    return render_figure(lambda figure: draw(figure.add_subplot(), chart), chart.heading, kind, size, scale)


def render_figure(
    draw: Callable[[Figure], None], heading: str, kind: str, size: tuple[int, int], scale: float
) -> bytes:
    """A "png" or an "svg". Each unit of `size` is `scale` pixels."""
    picture = io.BytesIO()
    with _one_at_a_time, matplotlib.rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a file's name may be in any script
        inches = size[0] / _UNITS_AN_INCH, size[1] / _UNITS_AN_INCH
        figure = Figure(inches, _UNITS_AN_INCH * scale, layout="constrained")
        draw(figure)
        figure.suptitle(textwrap.fill(heading, size[0] // 8), fontsize=11)
        figure.savefig(picture, format=kind)
    return picture.getvalue()
