"""A floor of a descent as it was left: its battle, the tables that it is played under, and what has been seen of it."""

import contextlib
import copy
import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from game.content.level import Level
from game.content.tables import Tables
from game.files import Document, InputError
from game.kernels import Bools
from game.rules.commands import Command
from game.session.run.record import PausedBattle, RecordedBattle, Round, total
from game.session.stored import is_newer, set_aside


class FloorBattle(RecordedBattle):
    """A descent has no replay to check, and a digest of a large board would cost a frame every round."""

    def _round(self, commands: list[Command]) -> Round:
        return Round(tuple(commands), "", total(self._tolls))

    def as_of_now(self) -> "FloorBattle":
        """A copy that play does not change. States never do, so it shares them."""
        twin = copy.copy(self)
        twin.turn, twin._tolls, twin._rounds = list(self.turn), list(self._tolls), list(self._rounds)
        return twin


class _File(msgspec.Struct):
    version: Literal[1]
    level: Level
    tables: Tables
    battle: PausedBattle
    known: bytes  # a bit for each tile
    assisted: bool
    modded: bool


class PausedFloor(NamedTuple):
    level: Level
    tables: Tables
    battle: FloorBattle
    known: Bools
    assisted: bool
    modded: bool

    def encoded(self) -> bytes:
        known = np.packbits(self.known).tobytes()
        return msgspec.json.encode(
            _File(1, self.level, self.tables, self.battle.paused(), known, self.assisted, self.modded)
        )


def read_paused(path: Path, notify: Callable[[str], object]) -> PausedFloor | None:
    """None if the floor must start afresh. Raises InputError for a file that may be sound, and so must be kept."""
    if not os.path.lexists(path):
        return None
    document = Document.read(path)
    if is_newer(document, 1):
        raise InputError("a newer version of Watershed saved this floor, so it is left alone", path)
    with contextlib.suppress(ValueError, LookupError, OverflowError, RecursionError, msgspec.MsgspecError):
        file = document.json(_File)
        battle = FloorBattle.resumed(file.battle, file.tables.catalog)
        assert isinstance(battle, FloorBattle)
        known = np.unpackbits(np.frombuffer(file.known, np.uint8), count=battle.state.board.cells.size)
        return PausedFloor(file.level, file.tables, battle, known.astype(np.bool_), file.assisted, file.modded)
    with contextlib.suppress(OSError):
        notify(f"This floor starts again, because its save is damaged. That is kept as {set_aside(path)}.")
    return None
