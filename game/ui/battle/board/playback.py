"""One command's events, played out in time. The state has already changed, so this can be skipped at any moment."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import pi, sin
from typing import NamedTuple

import numpy as np

from game.kernels import Bools, Bytes, Ints
from game.ui.battle.board.figures import Figures

LONGEST = 1.15  # seconds; a busier round is played faster


class Tween(NamedTuple):
    start: float
    seconds: float
    apply: Callable[[float], object]  # given how far along it is, from 0 to 1


class Hops:
    """A tween's work: a crowd going along its trails together, a tile at a time."""

    def __init__(self, figures: Figures, entities: Ints, trails: Ints, steps: Ints, lift: float) -> None:
        self.figures, self.entities, self.trails, self.steps, self.lift = figures, entities, trails, steps, lift
        self._longest, self._step = int(steps.max()), -1

    def __call__(self, along: float) -> None:
        if (step := min(int(along * self._longest), self._longest - 1)) != self._step:
            self._begin(step)
        share = along * self._longest - step
        for axis in 0, 1:  # faster than whole rows
            self.figures.places[:, axis][self._going] = self._starts[axis] + self._ways[axis] * share
        self.figures.lift[self._going] = self.lift * sin(share * pi)

    def _begin(self, step: int) -> None:
        """Whoever has arrived is left alone from then on, since a charge or a push may move them further."""
        figures, steps, points = self.figures, self.steps, self.figures.everyone.board.points
        arrived, going = np.flatnonzero((steps > max(0, self._step)) & (steps <= step)), np.flatnonzero(steps > step)
        figures.places[self.entities[arrived]] = points(self.trails[arrived, steps[arrived]])
        figures.lift[self.entities[arrived]] = 0
        self._step, self._going = step, self.entities[going]
        self._starts, ends = (points(self.trails[going, at]).T.astype(np.float32) for at in (step, step + 1))
        across, _ = self._ways = ends - self._starts
        figures.flipped[self._going] = np.where(across, across < 0, figures.flipped[self._going])


@dataclass
class Shown:
    """The board as far as the animation has got."""

    figures: Figures
    tiles: Bytes
    water: Bools | None
    changes: int = 0  # counts what calls for the still layer to be painted again


class Playback:
    def __init__(self, shown: Shown, tweens: Iterable[Tween], *, is_round: bool, is_grand: bool = False) -> None:
        """A grand moment is not hurried to fit."""
        self.shown, self.is_round = shown, is_round
        self._tweens = sorted(tweens, key=lambda tween: tween.start)
        longest = 3 * LONGEST if is_grand else LONGEST
        self._pace = max([1, *((tween.start + tween.seconds) / longest for tween in self._tweens)])
        self._time = 0.0

    @property
    def finished(self) -> bool:
        return not self._tweens

    def update(self, seconds: float) -> None:
        self._time += seconds * self._pace
        unfinished = []
        for tween in self._tweens:
            elapsed = self._time - tween.start
            if elapsed >= 0:
                tween.apply(min(1, elapsed / tween.seconds) if tween.seconds else 1)
            if elapsed < tween.seconds:
                unfinished.append(tween)
        self._tweens = unfinished
