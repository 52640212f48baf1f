"""The window's Motion and Trial settings, kept from one launch to the next."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from game.mouse.faults import NO_FAULTS, Faults
from game.mouse.motion import DEFAULT_MOTION, Motion
from game.mouse.setup import Setup


class Conditions(Struct, frozen=True, kw_only=True):
    version: int = 1
    motion: Motion = DEFAULT_MOTION
    faults: Faults = NO_FAULTS
    runs: Annotated[int, Meta(ge=1)] | None = None
    maze_seconds: Annotated[float, Meta(gt=0)] | None = None

    @classmethod
    def of(cls, setup: Setup) -> "Conditions":
        limits = setup.limits
        return cls(motion=setup.motion, faults=setup.faults, runs=limits.runs, maze_seconds=limits.maze_seconds)

    def applied_to(self, setup: Setup) -> Setup:
        """A command line that gives any condition gets just what it gives, so that window and command agree."""
        if any(setup.conditions()):
            return setup
        limits = replace(setup.limits, runs=self.runs, maze_seconds=self.maze_seconds)
        return replace(setup, motion=self.motion, faults=self.faults, limits=limits)
