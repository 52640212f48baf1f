"""What a search or a carver did, event by event, so that an animation can replay the real algorithm.

An event gives one tile a mark. An event with a verb also begins a step, and its tile is that step's current tile.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.kernels import kernel

Tape = NDArray[np.uint32]  # the count of events, then the events

# Marks. ACTIVE is a frontier, TRAIL a stack or a walk, and FAR the half of a search that began at the goal.
UNTOUCHED, DONE, ACTIVE, TRAIL, FAR_DONE, FAR_ACTIVE, FILLED, WALK_END, SCANNED = range(9)
# Verbs. Each algorithm says in its own words what they mean for it.
CONTINUE, BEGIN, ADVANCE, RETREAT, JUMP, WANDER, JOIN, BRAID = range(8)

MAX_EVENTS = 6_000_000
MAX_TRACED_TILES = 2**24
NO_TAPE: Tape = np.empty(0, np.uint32)


def blank_tape() -> Tape:
    tape = np.empty(MAX_EVENTS + 1, np.uint32)  # pages that are never written cost nothing
    tape[0] = 0
    return tape


@kernel
def record(tape: Tape, tile: int, mark: int, verb: int) -> None:
    """Add an event, unless the tape is full or is NO_TAPE."""
    if len(tape) and tape[0] + 1 < len(tape):
        tape[0] += 1
        tape[tape[0]] = np.int64(tile) << 8 | mark << 4 | verb


@dataclass(frozen=True)
class Trace:
    """A finished tape. The tile at (x, y) is `(y + 1) * stride + x + 1`, as on a board."""

    events: NDArray[np.uint32]
    stride: int

    @classmethod
    def of(cls, tape: Tape, stride: int) -> "Trace":
        """It takes the tape over, and gives back the part that was not used."""
        tape.resize(tape[0] + 1, refcheck=False)
        return cls(tape[1:], stride)

    @property
    def complete(self) -> bool:
        """False when the algorithm went on after the tape was full."""
        return len(self.events) < MAX_EVENTS

    def legend(self, names: Mapping[int, str]) -> dict[int, str]:
        """The names of the marks that it uses."""
        marks = self.events.astype(np.uint8) >> 4
        return {mark: name for mark, name in names.items() if mark in marks}
