"""A floor of any size. Its route crosses the board, and its nests, traps, clock and water are laid out along that."""

import contextlib
from itertools import accumulate
from math import ceil
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.content.files.problems import MAX_WAVES
from game.content.generation import traps, waves
from game.content.generation.draft import FloorDraft, NoRoomError, lots
from game.content.generation.landmarks import SHORTCUT_STEPS, Landmarks
from game.content.generation.recipe import LAYOUT_NAMES, Recipe
from game.content.level import DEFAULT_PARTY, EXPLORER, Level, bare_grid, drawing, holds
from game.kernels import Bools, Ints
from game.nav import Board, Point
from game.nav.field import flat_field
from game.nav.fog import SPILL, FogOfWar, way_down
from game.rng import Rng
from game.rules.state import Wave
from game.rules.terrain import DIG_COST


class Danger(NamedTuple):
    about: str
    health: int  # of each wave
    waves: int  # from each nest
    pace: float  # steps of the route that the clock allows a round for
    worth: float  # multiplies the score


DANGERS = {
    "calm": Danger("A few creatures, and time to spare.", 3, 2, 2.4, 0.5),
    "normal": Danger("Every nest is a fight, and the water is never far behind.", 3, 3, 3.0, 1),
    "grim": Danger("Larger waves, and a shorter clock.", 5, 3, 3.3, 2),
    "deadly": Danger("Too many to fight: steer them, or drown.", 9, 4, 3.6, 3),
}
DEFAULT_DANGER = "normal"
# In the order that a descent meets them.
CREATURES = "rat", "husk", "hound", "spitter", "bloat", "mole", "shieldbearer", "moth", "slime", "wraith", "stalker"

SHORTEST, LONGEST = 16, 600  # steps between the entrance and the stairs
_BLOCK = 6  # each square of this many tiles a side gets a cracked wall
_NEST_EVERY, _CHEST_EVERY = 14, 18  # steps of the route
_MARCH = 4.2  # steps a round that a party makes when little is in its way
_SPARE_ROUNDS, _DRY_ROUNDS = 4, 4
_ELBOW_ROOM = 8  # the fewest steps from the party to a nest
_NEARBY = 9  # tiles around a place on the route that its furniture is chosen from
_RESERVED = "+"  # stands on the route while the rest is furnished, so that no trap blocks it


def labyrinth(board: Board, seed: int, danger: str = DEFAULT_DANGER, depth: int = 1, *, dark: bool = False) -> Level:
    """Raises NoRoomError for a board with no walk of SHORTEST steps. A dark floor allows for exploring."""
    floor = _Floor(board, Rng(seed, "labyrinth"))
    direct = floor.crossing()
    party = floor.place_party(direct[0])
    floor.site_at(direct[-1]).put_at_centre("stairs")
    floor.reserve(direct)
    seals = floor.place_seals(direct)
    route = floor.walk(direct[0], seals, direct[-1], FogOfWar(board, dark=dark))
    floor.reserve(route)
    costs = list(accumulate(DIG_COST if floor.cracks[tile] else 1 for tile in route))
    peril = DANGERS[danger]
    rounds = ceil(costs[-1] / peril.pace) + _SPARE_ROUNDS
    # The water takes the direct way, and reaches the stairs as the floor collapses.
    flood_speed = ceil(len(direct) / (rounds - _DRY_ROUNDS))
    cast = tuple(floor.rng.shuffled(CREATURES[2 : 4 + depth])[:2])
    recipe = Recipe(creatures=(*CREATURES[:2], *cast), health=peril.health + (depth - 1) // 2, rounds=peril.waves + 1)
    schedule = floor.place_nests(route, costs, party, recipe)
    floor.place_chests(route)
    floor.grid[holds(floor.grid, _RESERVED)] = ord(".")
    return Level(
        name=LAYOUT_NAMES["maze"],
        seed=seed,
        objective="seals" if seals else "escape",
        rounds=rounds,
        flood=max(_DRY_ROUNDS, rounds - len(direct) // flood_speed + 1),
        flood_speed=flood_speed,
        max_alive=recipe.max_alive,
        map=drawing(floor.grid),
        waves=tuple(wave for wave in schedule if wave.round < rounds)[:MAX_WAVES],
    )


class _Surroundings(FloorDraft):
    """The part of a floor around one tile, so that furnishing costs the same on a board of any size."""

    def __init__(self, floor: "_Floor", point: Point) -> None:
        x, y = point
        self.left, self.top = max(0, x - _NEARBY), max(0, y - _NEARBY)
        super().__init__(floor.grid[self.top : y + _NEARBY + 1, self.left : x + _NEARBY + 1], floor.rng)
        self.centre = x - self.left, y - self.top
        self.exits[[0, -1]] = self.exits[:, [0, -1]] = 4  # a corridor that the edge cuts is no dead end

    def part_of(self, grid: Ints) -> Ints:
        return grid[self.top :, self.left :][: self.grid.shape[0], : self.grid.shape[1]]

    def on_floor(self, point: Point) -> Point:
        return point[0] + self.left, point[1] + self.top

    def put_at_centre(self, key: str) -> None:
        self.put(key, self.centre)


class _Floor:
    def __init__(self, board: Board, rng: Rng) -> None:
        self.board, self.rng, self.grid = board, rng, bare_grid(board)
        floor = np.flatnonzero(board.cells)
        if floor.size < SHORTEST:
            raise NoRoomError
        # A map may have pockets that are cut off, so the best connected of a few tiles is taken.
        fields = (flat_field(board, [floor.item(rng.below(floor.size))]) for _ in range(4))
        self._steps = max(fields, key=lambda field: np.count_nonzero(field >= 0))
        self.cracks = board.pad(self._worth_digging())
        self.grid[board.unpad(self.cracks)] = ord("%")
        self.diggable: Bools = self.cracks | (board.cells > 0)

    def _worth_digging(self) -> Bools:
        """In each block, one wall whose sides differ so much in one field that the way round must be long."""
        steps, (height, width) = np.pad(self.board.unpad(self._steps), 1, constant_values=-1), self.grid.shape
        pairs = (steps[1:-1, :-2], steps[1:-1, 2:]), (steps[:-2, 1:-1], steps[2:, 1:-1])
        saves = [(np.minimum(*pair) >= 0) & (abs(pair[0] - pair[1]) >= SHORTCUT_STEPS + 2) for pair in pairs]
        walled = [np.maximum(*pair) < 0 for pair in pairs]
        suitable = ~self.board.passable & ((saves[0] & walled[1]) | (saves[1] & walled[0]))
        draws = np.zeros((ceil(height / _BLOCK) * _BLOCK, ceil(width / _BLOCK) * _BLOCK), np.uint32)
        draws[:height, :width][suitable] = lots(self.rng, int(suitable.sum()))
        blocks = draws.reshape(-1, _BLOCK, draws.shape[1] // _BLOCK, _BLOCK)
        drawn = (blocks == blocks.max(axis=(1, 3), keepdims=True)).reshape(draws.shape)
        return np.asarray(drawn[:height, :width] & suitable)

    def site_at(self, tile: int) -> _Surroundings:
        return _Surroundings(self, self.board.point(tile))

    def crossing(self) -> list[int]:
        """The way, digging, between two tiles that are about as far apart as any."""
        fog, end = FogOfWar(self.board, dark=False), int(self._steps.argmax())
        for _ in range(2):
            field = fog.flood(self.board, self.diggable, [end])
            end = int(np.where(self.cracks, -1, field).argmax())
        way = way_down(self.board, field, end, LONGEST)
        while self.cracks[way[-1]]:
            way.pop()
        if len(way) <= SHORTEST:
            raise NoRoomError
        return way

    def place_party(self, entrance: int) -> list[Point]:
        site = self.site_at(entrance)
        places = site.nearest_empty(site.centre, len(DEFAULT_PARTY))
        for place in places:
            site.draw(EXPLORER, place)
        return [site.on_floor(place) for place in places]

    def reserve(self, tiles: list[int]) -> None:
        x, y = self.board.points(np.array(tiles)).T
        self.grid[y, x] = np.where(self.grid[y, x] == ord("."), ord(_RESERVED), self.grid[y, x])

    def place_seals(self, direct: list[int]) -> list[int]:
        """A short way off the direct route, spread along it."""
        count, seals = 2 if len(direct) < 80 else 3, []
        for number in range(1, count + 1):
            tile = next(tile for tile in direct[len(direct) * number // (count + 1) :] if not self.cracks[tile])
            site = self.site_at(tile)
            steps = site.steps(site.centre)
            with contextlib.suppress(NoRoomError):
                place = site.put("seal", site.pick(steps <= 8, site.dead_ends, steps >= 3))
                seals.append(self.board.tile(site.on_floor(place)))
        return seals

    def walk(self, start: int, seals: list[int], stairs: int, fog: FogOfWar) -> list[int]:
        """Where exploring leads: to each nearest seal in turn, and then to the stairs."""
        route, left = [start], list(seals)
        dug = Board(self.board.unpad(self.diggable))  # so that no step is planned beyond what has been seen
        while left or route[-1] != stairs:
            fog.look(dug, route[-1:])
            field = fog.flood(self.board, self.diggable, left or [stairs])
            route += way_down(self.board, field, route[-1], SPILL if fog.dark else None)[1:]
            left = [seal for seal in left if seal != route[-1]]
        return route

    def place_nests(self, route: list[int], costs: list[int], party: list[Point], recipe: Recipe) -> list[Wave]:
        """Each nest wakes as a party on the march comes near, and the first is awake already."""
        schedule: list[Wave] = []
        from_party = self.board.unpad(flat_field(self.board, [self.board.tile(point) for point in party]))
        due, first = _NEST_EVERY * 2 // 3, True
        for tile, cost in zip(route, costs, strict=True):
            if cost < due or self.cracks[tile]:
                continue
            site = self.site_at(tile)
            try:
                nest = _nest_with_traps(site, site.part_of(from_party) >= _ELBOW_ROOM)
            except NoRoomError:
                if cost < due + _NEST_EVERY // 2 or site.grid[site.centre[::-1]] != ord(_RESERVED):
                    continue
                nest = site.put("nest", site.centre)  # with no side passage for so long, the route itself must do
            marks = Landmarks([site.centre], site.centre, [], [nest])
            wakes = max(0, round(cost / _MARCH) - 2)
            brood = waves.place(site, replace(recipe, starting_waves=int(first), spacing=0), marks)
            schedule += [Wave(wave.round + wakes, site.on_floor(nest), wave.creatures) for wave in brood]
            traps.fill_dead_ends(site)
            due, first = cost + _NEST_EVERY, False
        return sorted(schedule, key=lambda wave: wave.round)

    def place_chests(self, route: list[int]) -> None:
        """On the route itself: a long floor is won or lost by attrition."""
        for start in range(_CHEST_EVERY, len(route) - _CHEST_EVERY // 3, _CHEST_EVERY):
            points = map(self.board.point, route[start : start + _CHEST_EVERY // 2])
            if point := next((point for point in points if self.grid[point[::-1]] == ord(_RESERVED)), None):
                _Surroundings(self, point).put_at_centre("chest")


def _nest_with_traps(site: _Surroundings, allowed: Bools) -> Point:
    """Up a side passage, with traps that its creatures must cross and the party need not."""
    to_route = site.steps(site.centre)
    nest = site.pick(allowed & (to_route >= 2) & (to_route <= 8), to_route >= 4, site.dead_ends)
    site.put("nest", nest)
    to_nest = site.steps(nest)
    on_the_way = to_route + to_nest == to_route[nest[::-1]]
    with contextlib.suppress(NoRoomError):
        site.put(site.rng.choice(("spikes", "pit")), site.pick(on_the_way & (to_nest >= 2)))
    return nest
