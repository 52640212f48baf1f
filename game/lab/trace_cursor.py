"""A trace at any of its steps, forward or back. Moving costs only the events in between."""

import math

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, Ints, kernel
from game.nav.board import Point, Scalar
from game.nav.trace import CONTINUE, UNTOUCHED, Trace

Events = NDArray[np.uint32]
Costs = NDArray[np.float32]


@kernel(cost=0.3)
def _index(events: Events, latest: Ints) -> tuple[Ints, Ints]:
    """For each event the one before it on the same tile, or -1; and where each step begins, then the end."""
    steps = 0
    for event in events:
        steps += event & 15 != CONTINUE
    earlier, starts, steps = np.empty(len(events), np.int32), np.empty(steps + 1, np.int32), 0
    for index, event in enumerate(events):
        earlier[index], latest[event >> 8] = latest[event >> 8], index
        starts[steps] = index
        steps += event & 15 != CONTINUE
    starts[steps] = len(events)
    for tile in range(len(latest)):
        latest[tile] = -1
    return earlier, starts


@kernel
def _move(events: Events, earlier: Ints, latest: Ints, marks: Bytes, old: int, new: int) -> None:
    for index in range(old, new):
        tile = events[index] >> 8
        latest[tile], marks[tile] = index, events[index] >> 4 & 15
    for index in range(old - 1, new - 1, -1):
        tile, before = events[index] >> 8, earlier[index]
        latest[tile], marks[tile] = before, events[before] >> 4 & 15 if before >= 0 else UNTOUCHED


@kernel(cost=0.5)
def _costs(events: Events, earlier: Ints, stride: int) -> Costs:
    """The best known cost from the start after each event, in a search whose steps each expand one tile."""
    costs, current, so_far = np.zeros(len(events), np.float32), 0, 0.0
    for index, event in enumerate(events):
        tile, known = np.int64(event >> 8), costs[earlier[index]] if earlier[index] >= 0 else math.inf
        if event & 15 != CONTINUE:
            current, so_far = int(tile), known if index else 0.0
            costs[index] = so_far
        else:
            gap = abs(tile - current)
            costs[index] = min(known, so_far + (1 if gap == 1 or gap == stride else math.sqrt(2)))
    return costs


class TraceCursor:
    """`marks` and `latest`, each tile's newest event, are flat, in the trace's layout; `grid` gives a [y, x] view."""

    def __init__(self, trace: Trace, width: int, height: int, *, costed: bool = False) -> None:
        self.trace, self.width, self.step = trace, width, 0
        self.marks: Bytes = np.zeros((height + 2) * trace.stride, np.uint8)
        self.latest: Ints = np.full(self.marks.size, -1, np.int32)
        self._earlier, self._starts = _index(trace.events, self.latest)
        self.steps = len(self._starts) - 1
        self._costs = _costs(trace.events, self._earlier, trace.stride) if costed else None

    def seek(self, step: int) -> Events:
        """Stand after that many steps. Returns the tiles that may have changed."""
        old, new = int(self._starts[self.step]), int(self._starts[step])
        _move(self.trace.events, self._earlier, self.latest, self.marks, old, new)
        self.step = step
        return self.trace.events[min(old, new) : max(old, new)] >> np.uint32(8)

    @property
    def current(self) -> tuple[Point, int] | None:
        """The tile and the verb of the step just taken."""
        if self.step == 0:
            return None
        event = int(self.trace.events[self._starts[self.step - 1]])
        row, column = divmod(event >> 8, self.trace.stride)
        return (column - 1, row - 1), event & 15

    def tile(self, point: Point) -> int:
        return (point[1] + 1) * self.trace.stride + point[0] + 1

    def cost(self, point: Point) -> float | None:
        """g, where the search has one for that tile."""
        event = self.latest[self.tile(point)]
        return None if self._costs is None or event < 0 else float(self._costs[event])

    def grid(self, flat: NDArray[Scalar]) -> NDArray[Scalar]:
        return flat.reshape(-1, self.trace.stride)[1:-1, 1 : self.width + 1]
