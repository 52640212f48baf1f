"""The memo: one field for each board and source tile, shared by every creature, forecast and undo."""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Sequence
from typing import NamedTuple

from game.files import InputError
from game.kernels import Ints
from game.nav.board import Board, check_board
from game.nav.field import flat_field
from game.nav.given import real

DEFAULT_MAX_BYTES = 32 * 2**20
_ENTRY_OVERHEAD = 600  # two array headers, the key and a dictionary slot; most of a small board's entry
_bookkeeping = threading.Lock()  # held for microseconds; one for all, so that a memo can be copied and pickled


class _Field(NamedTuple):
    flat: Ints
    grid: Ints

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
        self._fields: OrderedDict[tuple[bytes, int], _Field] = OrderedDict()

    @property
    def stored_fields(self) -> int:
        return len(self._fields)

    def field(self, board: Board, source: Sequence[int]) -> Ints:
        """The read-only int32[y, x] distance field of one (x, y) source."""
        check_board(board)
        return self._lookup(board, board.open_tile(source)).grid

    def flat_field(self, board: Board, tile: int) -> Ints:
        """The same field in the board's flat layout, for callers that work in tiles."""
        return self._lookup(board, tile).flat

    def clear(self) -> None:
        with _bookkeeping:
            self._fields.clear()
            self.stored_bytes = 0

    def _lookup(self, board: Board, tile: int) -> _Field:
        key = board.key, tile
        with _bookkeeping:
            field = self._fields.get(key)
            self.recent.append(field is not None)
            if field is not None:
                self.hits += 1
                self._fields.move_to_end(key)
                return field
            self.misses += 1
        started = time.perf_counter()
        flat = flat_field(board, [tile])
        self.last_search_seconds = time.perf_counter() - started
        flat.flags.writeable = False
        return self._keep(key, _Field(flat, board.unpad(flat)))

    def _keep(self, key: tuple[bytes, int], field: _Field) -> _Field:
        with _bookkeeping:
            if key in self._fields:  # another thread found it meanwhile
                return self._fields[key]
            if field.cost <= self.max_bytes:
                self._fields[key] = field
                self.stored_bytes += field.cost
            while self.stored_bytes > self.max_bytes:
                self.stored_bytes -= self._fields.popitem(last=False)[1].cost
        return field
