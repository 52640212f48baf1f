"""How a bot expects the round to go: truly, or with one blind spot about the party's own lights."""

from collections.abc import Callable

from game.kernels import Ints
from game.rules.commands import EndTurn, perform
from game.rules.components import COURSE, NOBODY
from game.rules.lights import Beacon, beacons, landscape
from game.rules.state import State

# From an explorer's light as the turn began and as it is now, the light that the bot believes creatures will see.
Belief = Callable[[Beacon, Beacon], Beacon]


def as_if_unmoved(before: Beacon, now: Beacon) -> Beacon:
    return now._replace(tile=before.tile)


def as_if_unchanged(before: Beacon, now: Beacon) -> Beacon:
    return before


class Foresight:
    """With a belief, each creature is taken to follow whichever light it would choose among those believed in."""

    def __init__(self, root: State, belief: Belief | None) -> None:
        self._belief = belief
        self._before = {light.entity: light for light in beacons(root) if light.entity in root.party}
        self._choices: dict[object, Ints] = {}

    def play_round(self, state: State) -> None:
        if not self._belief:
            perform(state, EndTurn())
            return
        own, courses = state.entities.table[COURSE].copy(), state.courses
        lights = [self._believed(light, self._belief) for light in beacons(state)]
        chosen = [self._chosen(state, number, lights) for number in range(len(courses))]
        pinned = state.creatures().tolist()
        for creature in pinned:
            course = courses[own[creature]]
            if course.quarry == NOBODY:
                quarry = chosen[own[creature]].item(state.entities.tile[creature])
                state.entities.course[creature] = state.course_number(course._replace(quarry=quarry))
        perform(state, EndTurn())
        for creature in pinned:
            if state.entities.tile[creature]:
                state.entities.course[creature] = own[creature]

    def _believed(self, light: Beacon, belief: Belief) -> Beacon:
        """Labelled by its entity, since decoys share a slot."""
        before = self._before.get(light.entity)
        return (belief(before, light) if before else light)._replace(slot=light.entity)

    def _chosen(self, state: State, course: int, lights: list[Beacon]) -> Ints:
        key = state.board.key, state.courses[course], *lights
        if key not in self._choices:
            self._choices[key] = landscape(state, state.courses[course], lights).basins
        return self._choices[key]
