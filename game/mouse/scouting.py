"""Where the smart mouse and the racer go next.

Once one has seen the goal, only an unchecked side on the best hopeful route can change the answer, so it drives to
the nearest one. On any trip it weighs unchecked sides by how likely they are to be open. Those guesses steer it, but
never enter its map, so its proof holds in any maze.
"""

import heapq
from collections.abc import Callable

import numpy as np

from game.kernels import Bytes, Ints, kernel
from game.mazes.contest import Cell
from game.mouse.wall_map import WallMap

# The weights were chosen on the public classic mazes, where nearby ones save 12.5-14% of the plain mouse's driving.
_KNOWN = 10  # the cost of driving through a side that is known to be open
_UNCHECKED = 8  # a little less, because new ground teaches something
# Builders give nearly every post a wall. While none is known at a post, each of its sides is likelier to be that wall.
_BARE_POST, _EACH_OPENING = 2, 1
_FAR = 2**30


@kernel
def _cost(hopeful: Bytes, certain: Bytes, edge: int, along: int, across: int) -> int:
    if certain[edge]:
        return _KNOWN
    cost = _UNCHECKED
    for out in across, -across:
        post = edge + out
        # In this order, a post on the border stops the test before it looks outside.
        if hopeful[post + along] and hopeful[post - along] and hopeful[post + out]:
            cost += _BARE_POST + _EACH_OPENING * (certain[post + along] + certain[post - along] + certain[post + out])
    return cost


@kernel(cost=0.05)
def _unchecked_between(certain: Bytes, from_start: Ints, to_goal: Ints, length: int) -> Ints:
    found, count = np.empty(len(certain) // 2, np.int32), 0
    for edge in range(1, len(certain), 2):
        if not certain[edge] and from_start[edge] + to_goal[edge] == length:
            found[count] = edge
            count += 1
    return found[:count]


def sides_in_doubt(known: WallMap, start: Cell, goals: tuple[Cell, ...]) -> Ints:
    """The tiles of the unchecked sides that lie on a shortest hopeful route."""
    from_start, to_goal = known.tile_flood((start,)), known.tile_flood(goals)
    return _unchecked_between(known.certain, from_start, to_goal, to_goal.item(known.tile(start)))


@kernel(cost=0.7)
def _ways(hopeful: Bytes, certain: Bytes, stride: int, targets: Ints, here: int) -> Bytes:
    """For each cell as near to a target as `here`, a bit for each direction that begins a cheapest trip."""
    steps = (stride, 1, -stride, -1)
    costs, ways = np.full(len(hopeful), _FAR, np.int32), np.zeros(len(hopeful), np.uint8)
    queue = [int(np.int64(target)) for target in targets]  # cost * size + tile; ascending, so already a heap
    for target in targets:
        costs[target] = 0
    while queue:
        cost, tile = divmod(heapq.heappop(queue), len(hopeful))
        if tile == here:
            break
        if cost > costs[tile]:
            continue
        for direction in range(4):
            edge, origin = tile - steps[direction], tile - 2 * steps[direction]
            if hopeful[edge]:
                total = cost + _cost(hopeful, certain, edge, steps[direction], steps[(direction + 1) % 4])
                if total < costs[origin]:
                    costs[origin], ways[origin] = total, 0
                    heapq.heappush(queue, total * len(hopeful) + origin)
                if total == costs[origin]:
                    ways[origin] |= 1 << direction
    return ways


class Scout:
    def __init__(self, known: WallMap, goals: tuple[Cell, ...], doubts: Callable[[], Ints]) -> None:
        """`doubts` gives the tiles of the sides that are still worth checking."""
        self.known, self.goals, self.doubts = known, goals, doubts
        self._ways: Bytes = np.zeros(0, np.uint8)
        self._planned_for: tuple[int, bool] | None = None

    def direction(self, cell: Cell, facing: int, *, seen_goal: bool) -> int:
        """Among equally good ways, the one with the least turning."""
        known = self.known
        here, situation = known.tile(cell), (len(known.readings), seen_goal)
        if situation != self._planned_for:
            targets = self._doubtful_cells() if seen_goal else known.tiles(self.goals)
            targets.sort()
            self._ways = _ways(known.hopeful, known.certain, known.stride, targets, here)
            self._planned_for = situation
        ways = self._ways.item(here)
        # With none, the side in doubt is in this very cell, and so behind the mouse.
        return next((way for turn in (0, 1, 3) if ways >> (way := (facing + turn) % 4) & 1), (facing + 2) % 4)

    def _doubtful_cells(self) -> Ints:
        sides, stride = self.doubts(), self.known.stride
        along = np.where(sides // stride % 2, 1, stride)
        return np.concatenate((sides - along, sides + along), dtype=np.int32)
