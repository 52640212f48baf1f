"""What a comparison measured, as plain records."""

import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from game.lab.figures import CHARTED, timed_as

if TYPE_CHECKING:
    from game.lab.runs import Run, Status

Size = tuple[int, int]


@dataclass(frozen=True)
class Sample:
    """One run without its route: a row of the CSV."""

    algorithm: str
    width: int
    height: int
    repeat: int
    status: "Status"
    length: float | None
    optimum: float | None
    steps: int | None
    expanded: int
    seconds: float | None
    peak_bytes: int | None
    compiled: bool
    error: str | None = None  # why it does not count
    printed: str = ""

    @classmethod
    def of(cls, run: "Run", size: Size, repeat: int = 0) -> "Sample":
        figures = run.length, run.optimum, run.steps, run.expanded, run.seconds, run.peak_bytes, run.compiled
        return cls(
            run.solver, size[0], size[1], repeat, run.status, *figures, run.fault and str(run.fault), run.printed
        )


class Spread(NamedTuple):
    low: float
    median: float
    high: float


class Chart(NamedTuple):
    samples: tuple[Sample, ...]
    titles: Mapping[str, str]  # of all the solvers, whose order gives each its colour and marker
    metric: str = "expanded"
    lines: bool = False
    subject: str = ""  # what was solved

    @property
    def heading(self) -> str:
        timing = [f"timed as {timed_as(sample.compiled)}" for sample in self.samples[:1]]
        return "; ".join(filter(None, (self.subject, *timing)))

    @property
    def method(self) -> str:
        """How its figures were got."""
        return {
            "expanded": "Each tile whose neighbours were looked at",
            "time": f"All timed as {timed_as(any(sample.compiled for sample in self.samples))}",
            "memory": "8 bytes for each tile remembered or waiting",
        }.get(self.metric, "")


def grouped(samples: Iterable[Sample]) -> dict[tuple[Size, str], list[Sample]]:
    """The repeats of each size and solver, in the order in which they ran."""
    groups: dict[tuple[Size, str], list[Sample]] = {}
    for sample in samples:
        groups.setdefault(((sample.width, sample.height), sample.algorithm), []).append(sample)
    return groups


def spread(samples: Iterable[Sample], metric: str) -> Spread | None:
    """A run that broke the rules has no figures, or the quickest way to win would be through the walls."""
    field = CHARTED[metric].field
    values = [value for sample in samples if not sample.error and (value := getattr(sample, field)) is not None]
    return Spread(min(values), statistics.median(values), max(values)) if values else None
