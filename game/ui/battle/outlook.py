"""What the screen says about the future: one command that is being considered, and then End Turn."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from game.kernels import Bools, Ints
from game.rules.commands import Command, apply
from game.rules.components import COURSE, TILE, Light
from game.rules.events import Bit, Died, Earned, Event, Flowed, Hurt, Invoked, Slid, Wage
from game.rules.forecast import Forecast
from game.rules.lights import Beacon, Landscape, beacons, landscape
from game.rules.state import FieldKey, State
from game.rules.terrain import Gait

CROWD = 60  # creatures; more are not followed one by one
_EARSHOT = 12  # steps

SomeEvent = TypeVar("SomeEvent", bound=Event)
Result = TypeVar("Result")


class Outlook:
    """In the dark, its landscapes cover only the tiles that are `lit`.

    The command is tried on `start`, where taking it would first undo something.
    """

    def __init__(
        self, state: State, command: Command | None = None, lit: Bools | None = None, start: State | None = None
    ) -> None:
        self.state = self.planned = state
        self.lit = lit
        self.command: Command | None = None
        self.events: list[Event] = []  # of the command
        if command:
            trial = (start or state).copy()
            if isinstance(result := apply(trial, command), list):
                self.planned, self.command, self.events = trial, command, result
        self.at_rest: Outlook | None = None
        self._landscapes: dict[FieldKey, Landscape] = {}
        self._lit_parts: dict[FieldKey, Landscape] = {}
        self._fields: dict[Gait, list[tuple[Beacon, Ints]]] = {}

    def is_of(self, state: State, lit: Bools | None) -> bool:
        return state is self.state and lit is self.lit

    @property
    def real(self) -> "Outlook":
        """What End Turn would do as things stand."""
        if self.command and not self.at_rest:
            self.at_rest = Outlook(self.state, None, self.lit)
        return self.at_rest or self

    @cached_property
    def is_crowded(self) -> bool:
        return self.state.creature_count() > CROWD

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

    def landscape_of(self, creature: int) -> Landscape:
        """The whole of the one that it follows."""
        return self._whole_landscape(self.planned.courses[self.planned.entities.course[creature]])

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

    def all(self, kind: type[SomeEvent]) -> list[SomeEvent]:
        """The command's, and then End Turn's."""
        return [event for event in self.events if isinstance(event, kind)] + self.coming(kind)

    @cached_property
    def hurts(self) -> list[Hurt]:
        return self.all(Hurt)

    @cached_property
    def bites(self) -> dict[int, list[Bit]]:
        """By victim."""
        found: dict[int, list[Bit]] = {}
        for bite in self.coming(Bit):
            found.setdefault(bite.victim, []).append(bite)
        return found

    @cached_property
    def hoarded(self) -> list[Earned]:
        """What the hoards will pay."""
        return [earned for earned in self.coming(Earned) if earned.reason == "loot"]

    @cached_property
    def wages(self) -> Counter[Wage]:
        totals: Counter[Wage] = Counter()
        for earned in self.all(Earned):
            totals[earned.reason] += earned.amount
        return totals

    @cached_property
    def invoked(self) -> dict[str, list[int]]:
        """Each relic that will act, and where."""
        found: dict[str, list[int]] = {}
        for event in self.all(Invoked):
            found.setdefault(event.relic, []).extend(event.tiles)
        return {relic: list(dict.fromkeys(tiles)) for relic, tiles in found.items()}

    @cached_property
    def friends(self) -> list[int]:
        """The explorers, and whatever they guard or escort. Each of them is a light."""
        state = self.state
        return sorted(entity for entity, _ in state.entities.all(Light) if state.kind(entity).is_friend)

    @cached_property
    def paths(self) -> dict[int, list[int]]:
        """Each creature's at End Turn, in the order of moving. Not for a crowd."""
        flow, slides = self.forecast.flow, slide_paths(self.coming(Slid))
        paths = {one: path + slides.get(one, [0])[1:] for one, path in (flow.paths() if flow else ())}
        return paths | {one: slides[one] for one in paths if one in slides and self.moves_first(one)}

    def moves_first(self, creature: int) -> bool:
        """A boss that goes its own way before the others move, and is in no river."""
        kind = self.planned.kind(creature) if creature < self.planned.entities.count else None
        return bool(kind and kind.boss and kind.flies)

    @cached_property
    def chain(self) -> int:
        """The ruin's kills by the end of this round."""
        return max([self.planned.chain, *(earned.chain for earned in self.coming(Earned))])

    @property
    def fails(self) -> bool:
        """The floor would be lost."""
        return self.forecast.after.failed and not self.state.failed

    @property
    def embers(self) -> int:
        """Gained or, below 0, lost. A debt that goes with a lost floor is no gain."""
        change = self.forecast.after.embers - self.state.embers
        return min(0, change) if self.fails else change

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
    def force(self) -> Counter[int]:
        """The damage in full, though that be more than there is health to lose."""
        totals = self.damage.copy()
        for event in self.hurts:
            totals[event.entity] += event.excess
        return totals

    @cached_property
    def later(self) -> "Outlook":
        """The round after this one, if the party were to do nothing in it."""
        return Outlook(self.forecast.after, None, self.lit)

    @cached_property
    def menaced(self) -> dict[int, int]:
        """The harm to each friend in that later round. The dark keeps its secrets, and a crowd's would be slow."""
        if self.lit is not None or self.is_crowded or self.forecast.after.outcome:
            return {}
        return {friend: force for friend in self.friends if (force := self.later.force[friend])}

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

    @cached_property
    def chasers(self) -> Counter[int]:
        """By light. Where lights share a slot, a creature counts for the one that is nearest to where it stops."""
        counts, lights = Counter[int](), beacons(self.planned)
        for slot in {light.slot for light in lights}:
            alike = [light.entity for light in lights if light.slot == slot]
            if len(alike) == 1 or self.is_crowded:
                counts.update(dict.fromkeys(alike, int(np.count_nonzero(self.targets == slot))))
                continue
            fields = {light.entity: steps.view(np.uint32) for light, steps in self.fields("walk")}  # -1 is far away
            ends = (path[-1] for one, path in self.paths.items() if self.targets[one] == slot)
            counts.update(min((fields[light][end], light) for light in alike)[1] for end in ends)
        return counts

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


def per_outlook(work_out: Callable[[Outlook], Result]) -> Callable[[Outlook], Result]:
    """For what is asked every frame. The result must not refer to its outlook, or neither would ever be freed."""
    found: WeakKeyDictionary[Outlook, Result] = WeakKeyDictionary()

    @wraps(work_out)
    def recall(outlook: Outlook) -> Result:
        if outlook not in found:
            found[outlook] = work_out(outlook)
        return found[outlook]

    return recall


class Outlooks:
    """Keeps the outlook for as long as the state, the command and the light stay the same."""

    def __init__(self, state: State, lit: Bools | None) -> None:
        self.current = self.at_rest = Outlook(state, None, lit)
        self._command: Command | None = None
        self._next = self.at_rest
        self._chores: list[Callable[[Outlook], object]] = []

    def prepare(self, state: State, lit: Bools | None, chores: Sequence[Callable[[Outlook], object]]) -> None:
        """For each frame of an animation: do one of the chores that its end would otherwise bring all at once."""
        if not self._next.is_of(state, lit):
            self._next, self._chores = Outlook(state, None, lit), list(chores)
        elif self._chores:
            self._chores.pop(0)(self._next)

    def consider(self, state: State, command: Command | None, lit: Bools | None, start: State | None = None) -> None:
        if not self.at_rest.is_of(state, lit):
            self._next = self._next if self._next.is_of(state, lit) else Outlook(state, None, lit)
            self.current = self.at_rest = self._next
            self._command = None
        if command != self._command:
            self._command, trial = command, Outlook(state, command, lit, start)
            trial.at_rest = self.at_rest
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
