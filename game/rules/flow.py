"""The creatures' phase: everyone walks downhill, then everyone bites.

One set of rules serves ten creatures and a hundred thousand. A kernel takes the plain steps, and hands back to Python
wherever something happens.
"""

import numpy as np

from game.kernels import Ints, kernel, row
from game.nav.slope import NO_ROUTE, first_downhill, step_down
from game.rules.components import BITE, COURSE, FACING, NOBODY, REACH, SIDE, SPEED, STILL, TILE, WATCHED, Dazed
from game.rules.events import Bit, Flowed, Reshaped
from game.rules.harm import arrive, hurt, settle
from game.rules.lights import freeze
from game.rules.state import BODIES, FIXTURES, State

MAX_PRESS = 2  # of a stiff creature. Behind any other the whole queue bites, so no doorway can be held for long
MAX_STEPS = 8  # no bonus takes a creature further in one round


class March:
    """One phase: the frozen field, who moves in what order, and how far each may go and has gone."""

    __slots__ = ("allowance", "heights", "order", "steps", "trails")

    def __init__(self, state: State) -> None:
        self.heights = freeze(state)
        self.order, self.trails, self.steps, self.allowance = _line_up(
            state.entities.table, state.entities.count, self.heights
        )


@kernel(cost=0.5)
def _line_up(table: Ints, count: int, heights: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Creatures with a route, lowest first and ties by id: a counting sort, which keeps id order and is linear."""
    levels = np.full(count, NO_ROUTE, np.int32)
    lowest, highest, movers = NO_ROUTE, -NO_ROUTE, 0
    for entity in range(count):
        if table[COURSE, entity] != STILL:
            levels[entity] = heights[table[COURSE, entity], table[TILE, entity]]
        if levels[entity] != NO_ROUTE:
            lowest, highest = min(lowest, int(levels[entity])), max(highest, int(levels[entity]))
            movers += 1
    places = np.zeros(highest - lowest + 2 if movers else 0, np.int32)
    for level in levels:
        if level != NO_ROUTE:
            places[level - lowest + 1] += 1
    for above in range(1, len(places)):
        places[above] += places[above - 1]
    order, trails = np.zeros(movers, np.int32), np.zeros((movers, MAX_STEPS + 1), np.int32)
    for entity in range(count):
        if levels[entity] != NO_ROUTE:
            place = places[levels[entity] - lowest]
            places[levels[entity] - lowest] += 1
            order[place], trails[place, 0] = entity, table[TILE, entity]
    return order, trails, np.zeros(movers, np.int32), np.copy(row(table, SPEED))


@kernel(cost=0.5)
def _walk(
    table: Ints,
    occupants: Ints,
    stride: int,
    heights: Ints,
    order: Ints,
    trails: Ints,
    steps: Ints,
    allowance: Ints,
    first: int,
) -> int:
    """Move creatures from place `first` on. Returns the place of one whose step needs the rules, or -1 when done."""
    at = np.uint64  # an unsigned index spares numba's check for a negative one
    bodies = row(occupants, BODIES)
    for place in range(at(first), at(len(order))):
        entity, taken = at(order[place]), steps[place]
        if table[COURSE, entity] == STILL:
            continue
        course, tile, most = at(table[COURSE, entity]), table[TILE, entity], min(allowance[entity], MAX_STEPS)
        start, chosen, eventful = tile, table[FACING, entity] if taken else 0, False
        while taken < most and not eventful:
            step = step_down(heights, course, bodies, tile, (chosen, -stride, 1, stride, -1), 1)
            if not step:
                break
            tile, chosen, taken = tile + step, step, taken + 1
            trails[place, at(taken)] = tile
            fixture = occupants[FIXTURES, at(tile)]
            eventful = table[WATCHED, entity] != 0 or (fixture != NOBODY and table[WATCHED, at(fixture)] != 0)
        if tile != start:
            occupants[BODIES, at(start)], occupants[BODIES, at(tile)] = NOBODY, entity
            table[TILE, entity], table[FACING, entity], steps[place] = tile, chosen, taken
        if eventful:
            return int(np.int64(place))
    return -1


@kernel
def _queued(table: Ints, bodies: Ints, stride: int, heights: Ints, tile: int) -> int:
    """The longest chain of kin uphill of this tile, up to MAX_PRESS."""
    side, longest = table[SIDE, bodies[tile]], 0
    for route in range(4**MAX_PRESS):
        here, length = tile, 0
        while length < MAX_PRESS:
            behind = here + (-stride, 1, stride, -1)[route >> 2 * length & 3]
            if bodies[behind] == NOBODY or table[SIDE, bodies[behind]] != side:
                break
            if not heights[here] < heights[behind] < NO_ROUTE:
                break
            here, length = behind, length + 1
        longest = max(longest, length)
    return longest


@kernel(cost=0.3)
def _next_bite(table: Ints, bodies: Ints, stride: int, heights: Ints, order: Ints, first: int) -> tuple[int, int, int]:
    """(place, victim, press) of the next creature from place `first` on with something to bite; place -1 for none."""
    steps, at = (-stride, 1, stride, -1), np.uint64
    for place in range(first, len(order)):
        entity = at(order[at(place)])
        tile, side, exposed = table[TILE, entity], table[SIDE, entity], table[REACH, entity] > 1
        if not tile:
            continue
        for step in steps:  # most of a horde has only kin around it, and whether a tile is empty cannot be predicted
            other = bodies[at(tile + step)]
            exposed |= (other != NOBODY) & (table[SIDE, at(max(other, 0))] != side)
        if not exposed or table[COURSE, entity] == STILL or table[BITE, entity] == 0:
            continue
        course = table[COURSE, entity]
        for further in range(table[REACH, entity] - 1, -1, -1):
            for step in steps:
                victim = bodies[tile + step]
                lower = heights[course, tile + step] < heights[course, tile]
                if lower and victim != NOBODY and table[SIDE, victim] != table[SIDE, entity]:
                    return place, victim, _queued(table, bodies, stride, row(heights, course), table[TILE, entity])
            way = first_downhill(row(heights, course), tile, stride) if further else -1
            if way < 0:
                break
            tile += steps[way]
    return -1, NOBODY, 0


def move_creatures(state: State, march: March) -> None:
    for entity, _ in state.entities.all(Dazed):
        march.allowance[entity] = 0
    facings = state.entities.table[FACING].take(march.order)
    state.events.append(Flowed(march.order, march.trails, march.steps, facings))  # its arrays fill as the walk goes on
    entities, stride, place = state.entities, state.board.stride, 0
    heights, order, trails, steps, allowance = march.heights, march.order, march.trails, march.steps, march.allowance
    while (
        place := _walk(entities.table, state.occupants, stride, heights, order, trails, steps, allowance, place)
    ) >= 0:
        entity, first_event, terrain = order.item(place), len(state.events), state.terrain
        arrive(state, entity)
        for trait in state.kind(entity).traits:
            if entities.tile[entity]:
                trait.after_step(state, entity, march)
        settle(state)
        for event in () if state.terrain is terrain else state.events[first_event:]:
            if isinstance(event, Reshaped):
                _close_if_walled(state, march, event.tile)


def _close_if_walled(state: State, march: March, tile: int) -> None:
    """The field stays frozen, but nobody walks into a wall that has just risen."""
    for number, course in enumerate(state.courses[: len(march.heights)]):
        if not state.terrain.board_for(course.gait).cells[tile]:
            march.heights[number, tile] = NO_ROUTE


def _heaped(state: State, heights: memoryview, biter: int, spent: set[int]) -> int:
    """The whole queue behind a biter, by every branch. Each adds 1 to one bite a round, and is then `spent`."""
    sides, bodies, steps, most = state.entities.side, state.body_at, state.board.steps, state.kind(biter).most_press
    queue, side = [state.entities.tile[biter]], sides[biter]
    for tile in queue:
        height = heights[tile]
        for step in steps:
            body = bodies[behind := tile + step]
            if body != NOBODY and sides[body] == side and height < heights[behind] < NO_ROUTE and body not in spent:
                if len(queue) > most:
                    return most
                queue.append(behind)
                spent.add(body)
    return len(queue) - 1


def bite(state: State, march: March) -> None:
    entities, bodies, stride, place = state.entities, state.occupants[BODIES], state.board.stride, 0
    spent = set[int]()
    while True:
        place, victim, press = _next_bite(entities.table, bodies, stride, march.heights, march.order, place)
        if place < 0:
            return
        entity, place = march.order.item(place), place + 1
        if entities.get(entity, Dazed):
            continue
        kind = state.kind(entity)
        if press and kind.most_press > MAX_PRESS:
            press = _heaped(state, march.heights[entities.course[entity]].data, entity, spent)
        state.events.append(Bit(entity, victim, entities.tile[entity], entities.tile[victim], press))
        if not (kind.traits and any(trait.on_bite(state, entity, victim) for trait in kind.traits)):
            hurt(state, victim, kind.bite + press, "bite", entity)
        settle(state)
