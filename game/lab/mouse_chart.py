"""The chart of two mice over the same mazes. Importing this module imports matplotlib, which is slow."""

from functools import partial
from pathlib import PurePath

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.lab.charts import render_figure
from game.mouse.comparison import MEASURES, Comparison
from game.mouse.log import printable
from game.resources import sprite_sheet

_PALETTE = sprite_sheet()["palette"]
_WORSE, _BETTER, _SAME = (_PALETTE[letter] for letter in "xv5")


def render(comparison: Comparison, kind: str, size: tuple[int, int] = (880, 520), scale: float = 2) -> bytes:
    """A "png" or an "svg": a panel for each measure, with a point for each maze that both mice solved."""
    before, after = (printable(name, 70) for name in comparison.names)
    heading = f"{after} against {before}: {comparison.tally}"
    return render_figure(partial(_draw, comparison), heading, kind, size, scale, on_screen=False)


def _draw(comparison: Comparison, figure: Figure) -> None:
    shown = [field for field in comparison.measures if any(a or b for _, a, b in comparison.figures(field))]
    shown = shown or list(comparison.measures[:1])
    for place, field in enumerate(shown, 1):
        _draw_measure(figure.add_subplot(1, len(shown), place), comparison, field)


def _draw_measure(axes: Axes, comparison: Comparison, field: str) -> None:
    measure = MEASURES[field]
    points = [(maze, before, after - before) for maze, before, after in comparison.figures(field)]
    for label, colour, marker, group in (
        ("worse", _WORSE, "^", [point for point in points if point[2] > 0]),
        ("same", _SAME, ".", [point for point in points if not point[2]]),
        ("better", _BETTER, "v", [point for point in points if point[2] < 0]),
    ):
        xs, ys = [point[1] for point in group], [point[2] for point in group]
        axes.scatter(xs, ys, 30, colour, marker=marker, linewidths=0, clip_on=False, label=f"{len(group):,} {label}")
    right = 1.06 * (max((point[1] for point in points), default=0) or 1)
    reach = 1.15 * (max((abs(point[2]) for point in points), default=0) or 1)
    axes.axhline(0, color=_SAME, linewidth=0.8, zorder=0.9)
    if points and (worst := max(points, key=lambda point: point[2]))[2] > 0:
        name, side = printable(PurePath(worst[0]).name, 24), "right" if worst[1] > right / 2 else "left"
        axes.annotate(name, worst[1:], (0, 7), textcoords="offset points", ha=side)
    axes.set(xlim=(0, right), ylim=(-reach, reach), xlabel=f"{measure.heading}, before", ylabel="Change")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(ticker.MaxNLocator(6, integer=field == "crashes", steps=(1, 2, 5, 10)))
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, handletextpad=-0.3, columnspacing=0.3, fontsize=9)
    axes.grid()
