"""Rates and averages, with their confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

_Z = 1.96  # for 95% intervals


class Estimate(Struct):
    """A figure with its 95% confidence interval."""

    value: float
    low: float
    high: float


def proportion(successes: int, total: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    share, widening = successes / total, _Z**2 / total
    centre = (share + widening / 2) / (1 + widening)
    margin = _Z * sqrt(share * (1 - share) / total + widening / (4 * total)) / (1 + widening)
    return Estimate(share, max(0, centre - margin), min(1, centre + margin))


def average(values: Sequence[float]) -> Estimate:
    mean, margin = fmean(values), _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else 0
    return Estimate(mean, mean - margin, mean + margin)
