"""A trace at any of its steps, forward or back. Moving costs only the events in between."""

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, Ints, kernel
from game.nav.board import Point, Scalar
from game.nav.trace import ACTIVE, CONTINUE, FAR_ACTIVE, UNTOUCHED, Trace

Events = NDArray[np.uint32]


@kernel
def joins_frontier(event: int) -> bool:
    return event & 255 == ACTIVE << 4 | CONTINUE or event & 255 == FAR_ACTIVE << 4 | CONTINUE


@kernel(cost=0.3)
def _index(events: Events, latest: Ints, fine: bool) -> tuple[Ints, Ints]:
    """For each event the one before it on the same tile, or -1; and where each step begins, then the end."""
    steps = 0
    for event in events:
        steps += event & 15 != CONTINUE or (fine and joins_frontier(event))
    earlier, starts, steps = np.empty(len(events), np.int32), np.empty(steps + 1, np.int32), 0
    for index, event in enumerate(events):
        earlier[index], latest[event >> 8] = latest[event >> 8], index
        starts[steps] = index
        steps += event & 15 != CONTINUE or (fine and joins_frontier(event))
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


class TraceCursor:
    """`marks` and `latest`, each tile's newest event, are flat, in the trace's layout; `grid` gives a [y, x] view.

    If `fine`, each tile that joins the frontier is a step of its own.
    """

    def __init__(self, trace: Trace, width: int, height: int, *, fine: bool = False) -> None:
        self.trace, self.width, self.fine, self.step = trace, width, fine, 0
        self.marks: Bytes = np.zeros((height + 2) * trace.stride, np.uint8)
        self.latest: Ints = np.full(self.marks.size, -1, np.int32)
        self.earlier, self._starts = _index(trace.events, self.latest, fine)
        self.steps = len(self._starts) - 1

    def seek(self, step: int) -> Events:
        """Stand after that many steps. Returns the tiles that may have changed."""
        old, new = int(self._starts[self.step]), int(self._starts[step])
        _move(self.trace.events, self.earlier, self.latest, self.marks, old, new)
        self.step = step
        return self.trace.events[min(old, new) : max(old, new)] >> np.uint32(8)

    def leads(self) -> NDArray[np.intp]:
        """The steps that have a verb, and so do more than queue a tile."""
        return np.flatnonzero(self.trace.events[self._starts[:-1]] & 15 != CONTINUE) + 1

    @property
    def event(self) -> int:
        """The one that began the step just taken, or -1."""
        return int(self._starts[self.step - 1]) if self.step else -1

    @property
    def played(self) -> int:
        """How many events have happened."""
        return int(self._starts[self.step])

    @property
    def lead(self) -> int:
        """The last event with a verb, or -1."""
        step = self.step - 1
        while step > 0 and self.trace.events[self._starts[step]] & 15 == CONTINUE:
            step -= 1
        return int(self._starts[step]) if step >= 0 else -1

    @property
    def current(self) -> tuple[Point, int] | None:
        """The tile that the algorithm stands on, and the verb that took it there."""
        if self.step == 0:
            return None
        event = int(self.trace.events[self.lead])
        return self.point(event >> 8), event & 15

    def point(self, tile: int) -> Point:
        row, column = divmod(int(tile), self.trace.stride)
        return column - 1, row - 1

    def tile(self, point: Point) -> int:
        return (point[1] + 1) * self.trace.stride + point[0] + 1

    def grid(self, flat: NDArray[Scalar]) -> NDArray[Scalar]:
        return flat.reshape(-1, self.trace.stride)[1:-1, 1 : self.width + 1]
