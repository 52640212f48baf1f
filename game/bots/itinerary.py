"""Who goes where: the party's jobs for this turn, and how many steps each explorer still has to go."""

from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from game.nav.weighted import weighted_field
from game.rules.aiming import can_use
from game.rules.components import NOBODY, Carrying, Marked
from game.rules.objectives.hold import Hold
from game.rules.state import State
from game.rules.strength import full_strength
from game.rules.terrain import CRACKED, DIG_COST, FLOOR, Terrain
from game.rules.traits.bosses.engine import levers
from game.rules.traits.bosses.openings import open_to_weapons
from game.rules.traits.objectives import Devours, Yields

_USE_COST = 3  # steps that one use of Hands is worth
_LURE_COST = 3  # and each creature that an altar still wants
_LOST = 9999  # steps reckoned for a place that cannot be reached
_CROWD = 100  # creatures that are worth routing around; a horde is everywhere
_MOST_STOPS = 3  # planned at a time
_GUARD_REACH = 5  # steps from a shrine that count as being with it
_BOSS_REACH = 7  # steps from a boss within which an explorer can steer it
_STRIKE_REACH = 3  # steps from where a boss can be struck, within which each one is worth taking
_ESCORT_REACH = 8  # steps from a friend within which an explorer is still of use


class Itinerary:
    def __init__(self, state: State) -> None:
        self._fields: dict[tuple[bytes, tuple[int, ...]], memoryview] = {}
        self._tolls = _tolls(state)
        self._stairs = tuple(
            state.entities.tile[stairs] for stairs in state.find("stairs") if state.objective.rule.needs
        )
        self.shrines, goals = state.guarded(), state.goals()
        self._posts = tuple(state.entities.tile[shrine] for shrine in self.shrines)
        rule = state.objective.rule
        self.rush = 1 / rule.rush if isinstance(rule, Hold) and rule.rush else 0  # a shrine's wounds for each one left
        self.pilgrim = next((goal for goal in goals if state.kind(goal).is_friend), NOBODY)
        self.lair = tuple(state.entities.tile[goal] for goal in goals if state.kind(goal).boss)
        self.boss_strength = full_strength(state)
        self._levers = tuple(state.entities.tile[lever] for lever in levers(state)) if self.lair else ()
        self._handles, self._operator = self._machinery(state) if self._levers else ((), NOBODY)
        self._terrain = state.terrain  # a boss may change the walls with every step, so its fields use these
        self._openings = tuple(
            tile
            for body in open_to_weapons(state)
            for step in state.board.steps
            if state.terrain.at[tile := state.entities.tile[body] + step] == FLOOR
        )
        self.altars = [goal for goal in goals if Devours() in state.kind(goal).traits]
        traits = ((goal, trait) for goal in goals for trait in state.kind(goal).traits)
        self._wakers = {goal: trait.wakes for goal, trait in traits if isinstance(trait, Yields) and trait.wakes}
        self.prey = tuple(state.entities.tile[goal] for goal in goals if state.kind(goal).is_creature and not self.lair)
        self._stops = self._share_out(state, [goal for goal in goals if can_use(state, goal)])
        # Being walled off counts as only this far, since most walls do not last.
        now = [self.steps_left(state, explorer, state.entities.tile[explorer]) for explorer in state.explorers()]
        self.longest = 12 + max((steps for steps in now if steps < _LOST // 3), default=20)
        self._ward = state.explorers()[now.index(max(now))] if self.pilgrim == NOBODY else self.pilgrim
        self._ward_at = state.entities.tile[self._ward]
        self.narrows = {} if self.shrines else self._narrows(state)

    def field(self, terrain: Terrain, sources: tuple[int, ...]) -> memoryview:
        """Steps by tile, digging where that is shorter."""
        board, key = terrain.board, (terrain.board.key, sources)
        if key not in self._fields:
            costs = (terrain.grid == FLOOR) * (1 + self._tolls) + (terrain.grid == CRACKED) * DIG_COST
            lengths = weighted_field(costs, map(board.point, sources))
            flat = np.full(board.cells.size, _LOST, np.int32)
            board.unpad(flat)[...] = np.minimum(lengths, _LOST)
            self._fields[key] = flat.data
        return self._fields[key]

    def to_stairs(self, state: State, tile: int) -> int:
        return int(self.field(state.terrain, self._stairs)[tile]) if self._stairs else 0

    def pilgrims_walk(self, state: State) -> int:
        steps = state.navigation.flat_field(state.board, self._stairs[0]).item(state.entities.tile[self.pilgrim])
        return steps if steps >= 0 else _LOST

    def steps_left(self, state: State, explorer: int, tile: int) -> int:
        """From `tile`, by way of this explorer's own stops."""
        if self.shrines:
            return max(0, self.field(state.terrain, self._posts)[tile] - _GUARD_REACH)
        if self.prey:
            return max(2, self.field(state.terrain, self.prey)[tile])
        if state.stairs_open:
            return self.to_stairs(state, tile)
        if explorer == self._operator:
            return 2 * _USE_COST * self.field(self._terrain, self._handles)[tile]
        if self._levers:  # a move away, to pull one next round
            return max(0, self.field(self._terrain, self._levers)[tile] - state.entities.speed[explorer])
        if self.lair:
            to_strike = min(_STRIKE_REACH, self.field(self._terrain, self._openings)[tile]) if self._openings else 0
            return 2 * to_strike + max(0, self.field(self._terrain, self.lair)[tile] - _BOSS_REACH)
        if altar := next((state.entities.tile[altar] for altar in self.altars if state.entities.tile[altar]), 0):
            around = max(2, self.field(state.terrain, (altar,))[tile])
            return around + self.to_stairs(state, altar) + _LURE_COST * (state.setup.goal - state.progress)
        return self._length(state, explorer, tile, self._stops.get(explorer, ()))

    def asleep(self, state: State) -> int:
        """Creatures that the job has yet to wake."""
        return sum(wakes for goal, wakes in self._wakers.items() if state.entities.hp[goal] == state.kind(goal).hp)

    def strayed(self, state: State, explorer: int, tile: int) -> int:
        """Steps beyond helping distance of whoever has the furthest to go."""
        if (
            self.shrines
            or self.lair
            or explorer == self._ward
            or not state.entities.tile[self._ward]
            or self._stops.get(explorer)
        ):
            return 0
        return min(self.longest, max(0, self.field(state.terrain, (self._ward_at,))[tile] - _ESCORT_REACH))

    def _machinery(self, state: State) -> tuple[tuple[int, ...], int]:
        """The tiles beside a lever that the boss has not marked, and the explorer who is nearest to one."""
        marked = {tile for _, marks in state.entities.all(Marked) for tile in marks.tiles}
        beside = [lever + step for lever in self._levers for step in state.board.steps]
        handles = tuple(tile for tile in beside if tile not in marked and state.terrain.at[tile] == FLOOR)
        steps = self.field(state.terrain, handles or self._levers)
        return handles or self._levers, min(state.explorers(), key=lambda who: steps[state.entities.tile[who]])

    def _narrows(self, state: State) -> dict[int, float]:
        """How much a creature would be in the way, on each tile of the party's routes."""
        tiles, cells, steps, narrows = state.entities.tile, state.board.cells, state.board.steps, {}
        for walker in [*state.explorers(), *({self.pilgrim} - {NOBODY})]:
            tile, stops = tiles[walker], [tiles[stop] for stop in self._stops.get(walker, ())]
            for ends in filter(None, (*((stop,) for stop in stops), self._stairs)):
                lengths = self.field(state.terrain, ends)
                while 0 < lengths[tile] < _LOST:
                    tile = min((tile + step for step in steps), key=lengths.__getitem__)
                    narrows[tile] = 1 if sum(cells.item(tile + step) for step in steps) <= 2 else 0.4
        return narrows

    def _length(self, state: State, explorer: int, tile: int, stops: tuple[int, ...]) -> int:
        steps = 0
        for stop in stops:
            if there := state.entities.tile[stop]:
                steps += max(1, self.field(state.terrain, (there,))[tile]) + _USE_COST * state.entities.hp[stop]
                tile = there
        if state.objective.rule.one_leaves and not stops and not state.entities.get(explorer, Carrying):
            return 0
        return steps + self.to_stairs(state, tile)

    def _share_out(self, state: State, goals: list[int]) -> dict[int, tuple[int, ...]]:
        """The split of the goals that gets the slowest explorer out soonest."""
        explorers, tiles = state.explorers(), state.entities.tile
        goals = sorted(goals, key=lambda goal: min(self._length(state, who, tiles[who], (goal,)) for who in explorers))
        goals = goals[:_MOST_STOPS]

        def cost(plan: dict[int, tuple[int, ...]]) -> float:
            # The last term sends whoever can best take the bites.
            rounds = [
                self._length(state, who, tiles[who], stops) / state.entities.speed[who] for who, stops in plan.items()
            ]
            return (
                2 * max(rounds) + sum(rounds) + sum(2 / state.entities.hp[who] for who, stops in plan.items() if stops)
            )

        plans = (
            {who: tuple(goal for goal, owner in zip(order, owners, strict=True) if owner == who) for who in explorers}
            for order in permutations(goals, max(0, min(len(goals), state.setup.goal - state.progress)))
            for owners in product(explorers, repeat=len(order))
        )
        return min(plans, key=cost)


def _tolls(state: State) -> NDArray[np.int8]:
    """[y, x] extra steps that an explorer would pay to avoid what is on a tile."""
    tolls = np.zeros(state.board.cells.size, np.int8)
    for key, kind in state.catalog.kinds.items():
        if (kind.hazard and not kind.leapt) or kind.side == "obstacle":
            for entity in state.find(key):
                tolls[state.entities.tile[entity]] = min(3 * kind.hazard, 99) or 2
    cells, steps = state.board.cells, state.board.steps
    for creature in state.creatures()[:_CROWD].tolist():
        tile = state.entities.tile[creature]
        if tolls[tile] == 0 and sum(cells.item(tile + step) for step in steps) <= 2:  # it plugs a corridor
            tolls[tile] = min(4, state.entities.hp[creature])
    return state.board.unpad(tolls)
