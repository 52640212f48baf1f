"""A run's figures in words, the same in the window, the terminal and a chart."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # so that drawing a chart loads no kernels
    from game.lab.runs import Run


def _scaled(value: float, units: tuple[str, ...]) -> str:
    power = 0
    while value >= 999.5 and power < len(units) - 1:
        value, power = value / 1000, power + 1
    return f"{value:.3g} {units[power]}" if value < 999.5 else f"{value:,.0f} {units[power]}"


def duration(seconds: float) -> str:
    return _scaled(seconds * 1e6, ("µs", "ms", "s"))


def memory(count: float) -> str:
    return _scaled(count, ("B", "kB", "MB", "GB"))


def whole(count: float) -> str:
    return f"{count:,.0f}"


def distance(length: float) -> str:
    return f"{length:,.2f}".removesuffix(".00")


def timed_as(compiled: bool) -> str:
    """The two differ a hundredfold, so a time always says which it is."""
    return "compiled code" if compiled else "plain Python"


def verdict(run: "Run") -> str:
    """The length against the optimum, or why there is none."""
    if fault := run.fault:
        place = f" at line {fault.line}" if fault.line else ""
        return f"{'invalid route' if fault.status == 'invalid' else fault.status}{place}: {fault.cause}"
    if run.optimum is None:
        return "no path"
    measure, best = ("cost", "cheapest") if run.costed else ("length", "shortest")
    if run.length is None:
        return f"gave up; the {best} is {distance(run.optimum)}"
    if run.length < run.optimum + 1e-6:
        return f"{measure} {distance(run.length)}, the {best}" + " by luck" * run.ignored_costs
    excess = run.length / run.optimum - 1
    share = f"{excess:.0%}" if excess >= 0.01 else "under 1%"
    return f"{measure} {distance(run.length)}, {share} over {distance(run.optimum)}"


class Metric(NamedTuple):
    title: str
    field: str  # of a run, and of a sample
    spell: Callable[[float], str]


METRICS = {
    "expanded": Metric("Tiles expanded", "expanded", whole),
    "steps": Metric("Steps", "steps", whole),
    "time": Metric("Time", "seconds", duration),
    "memory": Metric("Memory", "peak_bytes", memory),
}
CHARTED = METRICS | {"cost": Metric("Cost of the route", "length", distance)}  # on plain floor it is the steps again
