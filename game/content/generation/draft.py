"""A floor while it is being made: its ground, what has been placed, and the distances that placing is judged by."""

import copy
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from game.content.assets import catalog
from game.content.level import EXPLORER, Level, holds, map_and_legend, points_where
from game.kernels import Bools, Bytes, Ints
from game.nav import Board, Point, distance_field
from game.nav.field import steps_saved
from game.nav.weighted import FAR, weighted_field
from game.rng import Rng
from game.rules.state import Wave
from game.rules.terrain import CRACKED, DIG_COST, FLOOR, WALL

_NOTHING = 0


class NoRoomError(Exception):
    """Nothing fits the constraints on this attempt."""


def lots(rng: Rng, count: int) -> NDArray[np.uint32]:
    """Many draws at once, from the raw bit stream: the one part of numpy's generators that never changes."""
    return (np.random.PCG64(rng.below(2**32)).random_raw(count) >> np.uint64(32)).astype(np.uint32)


class FloorDraft:
    """Arrays are [y, x]. An explorer's place is a piece of the kind `EXPLORER`."""

    def __init__(self, board: Board, rng: Rng) -> None:
        self.rng = rng
        self.ground: Bytes = np.where(board.passable, np.uint8(FLOOR), np.uint8(WALL))
        self.reserved: Bools = np.zeros_like(board.passable)  # kept clear of whatever is placed later
        self.wishes = np.zeros_like(self.ground)  # the character of whatever a designed room has a place for
        self.waves: list[Wave] = []
        self.terms: dict[str, Any] = {}  # fields of the level
        self.anchors: list[Point] = []  # where the fight will be: the shrines, or the places that the party must go
        self.route: list[Point] = []  # across a long floor
        self.corner: Point = 0, 0  # of a window, on the whole floor
        self._keys = ["", EXPLORER, *catalog().kinds]
        self._pieces = np.zeros(self.ground.shape, np.uint16)
        self._board: tuple[bytes, Board] | None = None
        self._fields: dict[tuple[Point, ...], Ints] = {}  # on that board

    def window(self, centre: Point, reach: int) -> Self:
        """The part around one tile, so that work there costs the same on a floor of any size. Edits show through."""
        part, (x, y) = copy.copy(self), centre
        part.corner, part._board = (max(0, x - reach), max(0, y - reach)), None
        area = np.s_[part.corner[1] : y + reach + 1, part.corner[0] : x + reach + 1]
        part.ground, part.reserved, part._pieces = self.ground[area], self.reserved[area], self._pieces[area]
        part.wishes = self.wishes[area]
        return part

    def inside(self, point: Point) -> Point:
        """A point of the whole floor, as this window counts it."""
        return point[0] - self.corner[0], point[1] - self.corner[1]

    def outside(self, point: Point) -> Point:
        return point[0] + self.corner[0], point[1] + self.corner[1]

    def level(self) -> Level:
        placed = self._pieces != _NOTHING
        pieces = zip(map(self._keys.__getitem__, self._pieces[placed].tolist()), points_where(placed), strict=True)
        drawing, legend = map_and_legend(self.ground, pieces)
        waves = tuple(sorted(self.waves, key=lambda wave: wave.round))
        return Level(map=drawing, legend=legend, waves=waves, **self.terms)

    # What is where

    @property
    def board(self) -> Board:
        """As creatures find it."""
        passable = (self.ground == FLOOR) & ~self.holding("portcullis")
        if self._board is None or self._board[0] != passable.tobytes():
            self._board, self._fields = (passable.tobytes(), Board(passable)), {}
        return self._board[1]

    @property
    def exits(self) -> NDArray[np.int8]:
        around = np.pad(self.board.passable, 1).astype(np.int8)
        return np.asarray(around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:])

    @property
    def bare(self) -> Bools:
        return np.asarray((self.ground == FLOOR) & (self._pieces == _NOTHING))

    @property
    def empty(self) -> Bools:
        return self.bare & ~self.reserved

    @property
    def dead_ends(self) -> Bools:
        ends = np.equal(self.exits, 1)
        ends[[0, -1]] = ends[:, [0, -1]] = False  # a corridor that a window's edge cuts is none
        return self.empty & ends

    def holding(self, *keys: str) -> Bools:
        wanted = np.zeros(len(self._keys), np.bool_)
        wanted[[self._keys.index(key) for key in keys]] = True
        return wanted[self._pieces]

    def wished(self, *keys: str) -> Bools:
        """Where a designed room would have one of these kinds."""
        return holds(self.wishes, "".join(catalog().kinds[key].glyph for key in keys))

    def all_of(self, *keys: str) -> list[Point]:
        return points_where(self.holding(*keys))

    def put(self, key: str, point: Point) -> Point:
        self._pieces[point[::-1]] = self._keys.index(key)
        return point

    def fill(self, key: str, where: Bools) -> None:
        """With "", whatever was there is taken away."""
        self._pieces[where] = self._keys.index(key)

    # Distances

    def steps(self, *sources: Point) -> Ints:
        """As creatures walk; FAR where they cannot."""
        if not sources:
            return np.full(self.ground.shape, FAR, np.int32)
        board = self.board
        if sources not in self._fields:
            field = distance_field(board, sources)
            self._fields[sources] = np.where(field < 0, FAR, field)
            self._fields[sources].flags.writeable = False
        return self._fields[sources]

    def digging_steps(self, *sources: Point) -> Ints:
        """As explorers go: through cracked walls."""
        return weighted_field(self.board.passable + (self.ground == CRACKED) * DIG_COST, sources)

    def between(self, one: Point, other: Point) -> Bools:
        """The tiles on any shortest way."""
        total = self.steps(one) + self.steps(other)
        return np.asarray((total == total.min()) & (total < FAR))

    def nearest_anchor(self, point: Point) -> Point:
        steps = self.steps(point)
        return min(self.anchors, key=lambda anchor: steps[anchor[::-1]])

    def way(self, start: Point, end: Point) -> list[Point]:
        """One shortest way, with both ends, as a creature would choose it."""
        steps, way = np.pad(self.steps(end), 1, constant_values=FAR), [start]
        while 0 < steps[way[-1][1] + 1, way[-1][0] + 1] < FAR:
            x, y = way[-1]
            way.append(min((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y), key=lambda to: steps[to[1] + 1, to[0] + 1]))
        return way

    # Choosing

    def pick(self, allowed: Bools, *preferences: Bools) -> Point:
        """An empty, allowed tile, which meets each preference in turn where it can."""
        options = allowed & self.empty
        for preferred in preferences:
            if (options & preferred).any():
                options &= preferred
        if not options.any():
            raise NoRoomError
        return self.rng.choice(points_where(options))

    def nearest_bare(self, point: Point, count: int) -> list[Point]:
        steps = np.where(self.bare, self.steps(point), FAR)
        order = np.argsort(steps, axis=None, kind="stable")[:count].tolist()
        return [(index % steps.shape[1], index // steps.shape[1]) for index in order if steps.flat[index] < FAR]

    def shortcuts(self) -> Iterator[tuple[int, Point]]:
        """(steps saved, wall) for each wall with floor on two opposite sides, in a random order."""
        board = self.board
        passable = np.pad(board.passable, 1)
        across, down = passable[1:-1, :-2] & passable[1:-1, 2:], passable[:-2, 1:-1] & passable[2:, 1:-1]
        walls = self.rng.shuffled(points_where((self.ground == WALL) & (across ^ down) & (self.exits == 2)))
        return ((steps_saved(board, board.tile(wall)) or 0, wall) for wall in walls)


def within(steps: Ints, least: float, most: float = FAR - 1) -> Bools:
    return (steps >= least) & (steps <= most)
