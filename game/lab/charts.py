"""Charts of a comparison, for the window and for export. Importing this module imports matplotlib, which is slow."""

import math
import textwrap
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from game.lab.figures import CHARTED
from game.lab.paper import page
from game.lab.samples import Chart, Sample, Spread, grouped, spread
from game.resources import sprite_sheet


class _Inks(NamedTuple):
    paper: str
    rule: str
    faint: str
    text: str
    series: Sequence[str]

    @property
    def settings(self) -> dict[str, Any]:
        return {
            **dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor", "hatch.color"), self.paper),
            **dict.fromkeys(("text.color", "xtick.labelcolor", "ytick.labelcolor"), self.text),
            **dict.fromkeys(("axes.edgecolor", "grid.color", "xtick.color", "ytick.color"), self.rule),
            **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
            "axes.prop_cycle": cycler(color=self.series),
            "axes.labelcolor": self.faint,
            "axes.axisbelow": True,
            "grid.linewidth": 0.5,
        }


_PALETTE = sprite_sheet()["palette"]
_FOR_STUDENTS = "#f06eb4", "#a9b81e", "#b07d5b", "#8c9eff"
_ON_SCREEN = _Inks(
    _PALETTE["1"],
    _PALETTE["3"],
    _PALETTE["6"],
    _PALETTE["b"],
    [*(_PALETTE[each] for each in "rvATIgbx5V"), *_FOR_STUDENTS],
)
_DARK_HUES = "#c4501b #2a6fbb #d99a00 #0f9488 #7b52c7 #4d9221 #7a6a4f #c2185b #6b6880 #56a8d8"
_ON_PAPER = _Inks(page.PAPER, page.RULE, page.FAINT, page.INK, [*_DARK_HUES.split(), *_FOR_STUDENTS])
_MARKERS = "osD^vPX*h<>"  # so that no solver is known by its colour alone
_HATCHES = ("", "//", "", "..", "\\\\", "", "xx", "", "--", "++", "oo")
_UNITS_AN_INCH = 96
_LOG_ABOVE = 15  # the ratio of greatest to least at which the smaller ones could no longer be told apart


def _look(chart: Chart, solver: str) -> tuple[str, str, str]:
    place = list(chart.titles).index(solver)
    return f"C{place}", _MARKERS[place % len(_MARKERS)], _HATCHES[place % len(_HATCHES)]


def _value_axis(axes: Axes, name: str, chart: Chart, headroom: float) -> float:
    """Scale and label the "x" or the "y" axis. Returns where it begins."""
    spreads = [found for samples in grouped(chart.samples).values() if (found := spread(samples, chart.metric))]
    medians = [found.median for found in spreads if found.median > 0] or [1]
    metric, axis = CHARTED[chart.metric], getattr(axes, f"{name}axis")
    low, high = 0.0, max((found.high for found in spreads), default=0) or 1
    logarithmic = max(medians) > _LOG_ABOVE * min(medians)
    if logarithmic:
        low = 10 ** math.floor(math.log10(min(medians) / 1.5))
        axes.set(**{f"{name}scale": "log", f"{name}lim": (low, low * (high / low) ** headroom)})
        axis.set_major_locator(ticker.LogLocator(numticks=7 if name == "x" else 10))
        axis.set_minor_locator(ticker.NullLocator())
    else:
        axes.set(**{f"{name}lim": (0, high * headroom)})
        axis.set_major_locator(ticker.MaxNLocator(4, integer=chart.metric != "time"))
    axis.set_label_text(metric.title + (", on a logarithmic scale" if logarithmic else ""))
    axis.set_major_formatter(lambda value, _: metric.spell(value))
    axis.grid(True)
    return low


def _columns(spreads: Sequence[Spread | None]) -> Any:
    """Rows of lows, medians and highs, with a gap where a solver found nothing."""
    return np.array([found or (np.nan,) * 3 for found in spreads], np.float64).T


def _failures(samples: Sequence[Sample]) -> str:
    failed = [sample.status.replace("-", " ") for sample in samples if sample.status != "found"]
    return "" if not failed else failed[0] if len(failed) == len(samples) else f"{failed[0]} ×{len(failed)}"


def _draw_solvers(axes: Axes, chart: Chart) -> None:
    """One size: a row for each solver, labelled with its value."""
    groups = {solver: samples for (_, solver), samples in grouped(chart.samples).items()}
    spell, text = CHARTED[chart.metric].spell, matplotlib.rcParams["text.color"]
    low, median, high = _columns([spread(samples, chart.metric) for samples in groups.values()])
    edge = _value_axis(axes, "x", chart, 1.35)
    if chart.lines:
        axes.plot(median, range(len(groups)), color=matplotlib.rcParams["axes.labelcolor"], linewidth=1.5)
    for row, (solver, samples) in enumerate(groups.items()):
        colour, marker, _ = _look(chart, solver)
        if chart.lines:
            axes.plot(median[row], row, marker, color=colour, markersize=9)
        else:
            axes.barh(row, np.fmax(median[row], edge) - edge, 0.6, edge, color=colour)
        axes.plot((low[row], high[row]), (row, row), color=text, linewidth=1)
        label = ", ".join(filter(None, ("" if np.isnan(median[row]) else spell(median[row]), _failures(samples))))
        axes.annotate(label, (np.fmax(high[row], edge), row), (8, 0), textcoords="offset points", va="center")
    axes.set_yticks(range(len(groups)), [chart.titles[solver] for solver in groups])
    axes.set_ylim(len(groups) - 0.4, -0.6)


def _draw_sweep(axes: Axes, chart: Chart) -> None:
    """Several sizes: each solver's median, and the range of its repeats."""
    groups = grouped(chart.samples)
    sizes = sorted({size for size, _ in groups}, key=lambda size: (size[0] * size[1], size))
    solvers = list(dict.fromkeys(solver for _, solver in groups))
    places = np.log([width * height for width, height in sizes]) if chart.lines else np.arange(len(sizes))
    for index, solver in enumerate(solvers):
        colour, marker, hatch = _look(chart, solver)
        low, median, high = _columns([spread(groups.get((size, solver), ()), chart.metric) for size in sizes])
        failures = _failures([sample for sample in chart.samples if sample.algorithm == solver])
        label = chart.titles[solver] + (f" ({failures})" if failures else "")
        if chart.lines:
            # Side by side at each size, so that no solver's range or marker hides another's.
            middles = places + np.ptp(places) * min(0.018, 0.4 / len(sizes) / len(solvers)) * (
                index - (len(solvers) - 1) / 2
            )
            axes.plot(middles, median, color=colour, marker=marker, label=label)
            axes.vlines(middles, low, high, colour, linewidth=1)
        else:
            width = 0.84 / len(solvers)
            middles = places - 0.42 + width * (index + 0.5)
            axes.bar(middles, median, width, color=colour, hatch=hatch, label=label)
            axes.vlines(middles, low, high, matplotlib.rcParams["text.color"], linewidth=0.8)
    _value_axis(axes, "y", chart, 1.05)
    axes.set_xticks(places, [f"{width}×{height}" for width, height in sizes], rotation=45 if len(sizes) > 6 else 0)
    axes.set_xlabel("Maze size in cells; median and range of the repeats")
    axes.figure.legend(loc="outside lower center", ncols=2 if axes.figure.bbox.width < 7 * axes.figure.dpi else 4)


def render(
    chart: Chart, kind: str, size: tuple[int, int] | None = None, scale: float = 2, *, on_screen: bool = False
) -> bytes:
    """On white, unless it is for the window."""
    several_sizes = len({(sample.width, sample.height) for sample in chart.samples}) > 1
    solvers = len({sample.algorithm for sample in chart.samples})

    def draw(figure: Figure) -> None:
        matplotlib.rcParams["font.size"] = 7 if on_screen and solvers > 15 else 10
        (_draw_sweep if several_sizes else _draw_solvers)(axes := figure.add_subplot(), chart)
        axes.set_title(chart.method, fontsize=9, color=matplotlib.rcParams["axes.labelcolor"], loc="right")

    size = size or (800, 500 + 6 * solvers if several_sizes else 170 + 34 * solvers)
    return render_figure(draw, chart.subject, kind, size, scale, on_screen=on_screen)


def render_figure(
    draw: Callable[[Figure], None],
    heading: str,
    kind: str,
    size: tuple[int, int],
    scale: float,
    *,
    on_screen: bool = True,
) -> bytes:
    """A "png", an "svg" or a "pdf". Each unit of `size` is `scale` pixels."""
    margins = {} if on_screen else {"figure.constrained_layout.w_pad": 0.15, "figure.constrained_layout.h_pad": 0.1}
    with page.drawing((_ON_SCREEN if on_screen else _ON_PAPER).settings | margins):
        inches = size[0] / _UNITS_AN_INCH, size[1] / _UNITS_AN_INCH
        figure = Figure(inches, _UNITS_AN_INCH * scale, layout="constrained")
        draw(figure)
        figure.suptitle(textwrap.fill(heading, size[0] // 9), fontsize=11, weight=700)
        return page.saved([figure], kind)
