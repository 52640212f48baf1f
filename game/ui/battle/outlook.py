"""What the screen says about the future: one command that is being considered, and then End Turn."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from game.kernels import Bools, Ints
from game.rules.commands import Command, apply
from game.rules.components import COURSE, TILE
from game.rules.events import Died, Event, Flowed, Hurt, Slid
from game.rules.forecast import Forecast
from game.rules.lights import Beacon, Landscape, beacons, landscape
from game.rules.state import FieldKey, State
from game.rules.terrain import Gait

_EARSHOT = 12  # steps

SomeEvent = TypeVar("SomeEvent", bound=Event)


class Outlook:
    """In the dark, its landscapes cover only the tiles that are `lit`."""

    def __init__(self, state: State, command: Command | None = None, lit: Bools | None = None) -> None:
        self.state = self.planned = state
        self.lit = lit
        self.command: Command | None = None
        self.events: list[Event] = []  # of the command
        if command:
            trial = state.copy()
            if isinstance(result := apply(trial, command), list):
                self.planned, self.command, self.events = trial, command, result
        self._landscapes: dict[FieldKey, Landscape] = {}
        self._lit_parts: dict[FieldKey, Landscape] = {}
        self._fields: dict[Gait, list[tuple[Beacon, Ints]]] = {}

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast(self.planned)

    def _whole_landscape(self, course: FieldKey) -> Landscape:
        if course not in self._landscapes:
            self._landscapes[course] = landscape(self.planned, course)
        return self._landscapes[course]

    def landscape(self, course: FieldKey | None = None) -> Landscape:
        whole = self._whole_landscape(course := course or self.planned.courses[0])
        if self.lit is not None and course not in self._lit_parts:
            self._lit_parts[course] = whole._replace(basins=np.where(self.lit, whole.basins, np.int32(-1)))
        return self._lit_parts.get(course, whole)

    def fields(self, gait: Gait) -> list[tuple[Beacon, Ints]]:
        """Each light's steps to every tile, before any offset; -1 where there is no route."""
        if gait not in self._fields:  # asked for every frame, which would swamp the memo's count of hits
            board, navigation = self.planned.terrain.board_for(gait), self.planned.navigation
            self._fields[gait] = [(light, navigation.flat_field(board, light.tile)) for light in beacons(self.planned)]
        return self._fields[gait]

    def steps_to_lights(self, tile: int, gait: Gait) -> list[tuple[Beacon, int]]:
        return [(light, field.item(tile)) for light, field in self.fields(gait)]

    @cached_property
    def _by_type(self) -> dict[type, list[Any]]:
        found: dict[type, list[Any]] = {}
        for event in self.forecast.events:
            found.setdefault(type(event), []).append(event)
        return found

    def coming(self, kind: type[SomeEvent]) -> list[SomeEvent]:
        """End Turn's events of one type. A horde's are too many to go through for every frame."""
        return self._by_type.get(kind, [])

    @cached_property
    def hurts(self) -> list[Hurt]:
        return [event for event in self.events if isinstance(event, Hurt)] + self.coming(Hurt)

    @cached_property
    def deaths(self) -> dict[int, Died]:
        return {event.entity: event for event in (*self.events, *self.coming(Died)) if isinstance(event, Died)}

    @cached_property
    def doomed(self) -> list[int]:
        """The explorers who will fall, and the pilgrim."""
        return sorted(entity for entity in self.deaths if self.forecast.after.kind(entity).is_friend)

    @cached_property
    def damage(self) -> Counter[int]:
        """Health lost, by entity."""
        totals: Counter[int] = Counter()
        for event in self.hurts:
            totals[event.entity] += event.amount
        return totals

    @cached_property
    def kills(self) -> int:
        return sum(self.forecast.after.kind(entity).is_creature for entity in self.deaths)

    @cached_property
    def menace(self) -> float:
        """From 0 to 1, as the nearest creature closes in."""
        flow = self.forecast.flow
        if flow is None or not flow.entities.size:
            return 0
        nearest = self._whole_landscape(self.planned.courses[0]).heights.item(flow.trails.item(0, 0))
        return min(1, max(0, 1 - (nearest - 1) / _EARSHOT))

    @cached_property
    def slides(self) -> dict[int, list[int]]:
        """The path of each body that the command pushes or hurries."""
        return slide_paths(self.events, hurried=True)

    def chasing(self, explorer: int) -> int:
        return int(np.count_nonzero(self.targets == explorer))

    @cached_property
    def targets(self) -> Ints:
        """By entity, the slot of the light that it is flowing to; -1 for none."""
        table, flow = self.planned.entities.table, self.forecast.flow
        targets = np.full(self.forecast.after.entities.count, -1, np.int32)
        if flow is not None:
            ends = table[TILE].copy()
            ends[flow.entities] = last_tiles(flow)  # where a tie has been settled
            for number, course in enumerate(self.planned.courses):
                followers = flow.entities[table[COURSE, flow.entities] == number]
                targets[followers] = self._whole_landscape(course).basins[ends[followers]]
        return targets


class Outlooks:
    """Keeps the outlook for as long as the state, the command and the light stay the same."""

    def __init__(self, state: State, lit: Bools | None) -> None:
        self.current = self.at_rest = Outlook(state, None, lit)
        self._command: Command | None = None

    def consider(self, state: State, command: Command | None, lit: Bools | None) -> None:
        if state is not self.at_rest.state or lit is not self.at_rest.lit:
            self.current = self.at_rest = Outlook(state, None, lit)
            self._command = None
        if command != self._command:
            self._command, trial = command, Outlook(state, command, lit)
            self.current = trial if trial.command else self.at_rest  # so that pointing out of reach repaints nothing


def last_tiles(flow: Flowed) -> Ints:
    return np.asarray(flow.trails.take(np.arange(flow.steps.size) * flow.trails.shape[1] + flow.steps))


def slide_paths(events: Sequence[Event], *, hurried: bool = False) -> dict[int, list[int]]:
    paths: dict[int, list[int]] = {}
    for event in events:
        if isinstance(event, Flowed) and hurried:
            paths |= {entity: path for entity, path in event.paths() if len(path) > 1}
        elif isinstance(event, Slid):
            paths.setdefault(event.entity, [event.start]).append(event.end)
    return paths
