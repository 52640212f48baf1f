"""The memo: one field for each board and source tile, shared by every creature, forecast and undo."""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from game.files import InputError
from game.kernels import Ints
from game.nav.board import Board, check_board
from game.nav.field import UNREACHABLE, Field, as_grid, flat_field
from game.nav.given import MAX_DISTANCE, range_limit, real, truth, whole
from game.nav.slope import NO_ROUTE, add_light

DEFAULT_MAX_BYTES = 32 * 2**20
_ENTRY_OVERHEAD = 600  # two array headers, the key and a dictionary slot; most of a small board's entry
_bookkeeping = threading.Lock()  # held for microseconds; one for all, so that a memo can be copied and pickled


_Key = tuple[bytes, int, bool, float]


class _Field(NamedTuple):
    flat: Field
    grid: Field

    @property
    def cost(self) -> int:
        return self.flat.nbytes + _ENTRY_OVERHEAD


class NavigationService:
    """Memoizes fields by the board's content, so changed terrain misses and undone terrain hits again.

    Past `max_bytes` the field used longest ago goes first. Emptying the memo never changes a result. Threads may share
    it, and search side by side.
    """

    def __init__(self, max_bytes: int = DEFAULT_MAX_BYTES) -> None:
        self.max_bytes = max_bytes
        if not real(max_bytes, "max_bytes") >= 0:
            raise InputError(f"max_bytes must be 0 or more, not {max_bytes}")
        self.stored_bytes = 0
        self.hits = 0
        self.misses = 0
        self.last_search_seconds = 0.0
        self.recent: deque[bool] = deque(maxlen=48)  # True for a hit, oldest first
        self._fields: OrderedDict[_Key, _Field] = OrderedDict()

    @property
    def stored_fields(self) -> int:
        return len(self._fields)

    def field(self, board: Board, source: Sequence[int], diagonal: bool = False, limit: float | None = None) -> Field:
        """The read-only `distance_field` of one (x, y) source."""
        check_board(board)
        return self._lookup(board, board.open_tile(source), truth(diagonal, "diagonal"), range_limit(limit)).grid

    def nearest(
        self,
        board: Board,
        explorers: Iterable[Sequence[int]],
        offsets: Iterable[int] | None = None,
        diagonal: bool = False,
        limit: float | None = None,
    ) -> Field:
        """A new field that holds the least of the explorers' own, each with its offset added.

        If an offset is negative, all are raised until the least is 0, so that -1 still means no route.
        """
        check_board(board)
        tiles, diagonal = board.open_tiles(explorers, "explorers"), truth(diagonal, "diagonal")
        heights: Field = np.full(len(board.cells), NO_ROUTE, np.float64 if diagonal else np.int32)
        self.lower(heights, board, zip(tiles, _raised(offsets, len(tiles)), strict=True), diagonal, range_limit(limit))
        heights -= (heights == NO_ROUTE) * heights.dtype.type(NO_ROUTE - UNREACHABLE)
        return as_grid(board, heights)

    def lower(
        self,
        heights: Field,
        board: Board,
        lights: Iterable[tuple[int, int]],
        diagonal: bool = False,
        limit: float = np.inf,
    ) -> None:
        """Lower flat heights wherever one of these (tile, offset) is the nearest so far."""
        for tile, offset in lights:
            add_light(heights, self._lookup(board, tile, diagonal, limit).flat, offset)

    def flat_field(self, board: Board, tile: int) -> Ints:
        """The same field in the board's flat layout, for callers that work in tiles."""
        return self._lookup(board, tile).flat

    def clear(self) -> None:
        with _bookkeeping:
            self._fields.clear()
            self.stored_bytes = 0

    def _lookup(self, board: Board, tile: int, diagonal: bool = False, limit: float = np.inf) -> _Field:
        key = board.key, tile, diagonal, limit
        with _bookkeeping:
            field = self._fields.get(key)
            self.recent.append(field is not None)
            if field is not None:
                self.hits += 1
                self._fields.move_to_end(key)
                return field
            self.misses += 1
        started = time.perf_counter()
        flat = flat_field(board, [tile], diagonal, limit)
        self.last_search_seconds = time.perf_counter() - started
        flat.flags.writeable = False
        return self._keep(key, _Field(flat, as_grid(board, flat)))

    def _keep(self, key: _Key, field: _Field) -> _Field:
        with _bookkeeping:
            if key in self._fields:  # another thread found it meanwhile
                return self._fields[key]
            if field.cost <= self.max_bytes:
                self._fields[key] = field
                self.stored_bytes += field.cost
            while self.stored_bytes > self.max_bytes:
                self.stored_bytes -= self._fields.popitem(last=False)[1].cost
        return field


def _raised(offsets: Iterable[int] | None, count: int) -> list[int]:
    if offsets is None:
        return [0] * count
    if isinstance(offsets, Mapping | Set) or not np.iterable(offsets):
        raise InputError(f"the offsets are a list of whole numbers, one for each explorer, not {offsets!r}")
    given = [whole(offset, "an offset") for offset in offsets]
    if len(given) != count:
        raise InputError(f"each explorer needs one offset, but there are {count} and {len(given)}")
    least = min([0, *given])
    if max([0, *given]) - least > MAX_DISTANCE:
        raise InputError(f"offsets must lie within {MAX_DISTANCE:,} of 0 and of each other")
    return [offset - least for offset in given]
