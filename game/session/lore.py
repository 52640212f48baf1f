"""What the player has come across, kept between launches: the creatures met, and the offer of the tutorial.

None of it is worth interrupting play for. What cannot be written is remembered until the program ends.
"""

import contextlib
from collections.abc import Iterable
from functools import cache
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from game.files import Document, InputError, write_file
from game.resources import user_folder

FORMAT_VERSION = 1


class _Header(Struct):
    version: int


class _Record(_Header):
    tutorial_offered: bool
    met: set[str]


class Lore:
    """It only ever grows, so two running copies agree by adding what each knows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tutorial_offered = False
        self.met: set[str] = set()
        with contextlib.suppress(InputError, OSError, ValueError):
            self._absorb()

    def save(self) -> None:
        with contextlib.suppress(InputError, OSError):
            try:
                self._absorb()
            except InputError:  # unreadable or newer, and so not ours to replace
                return
            except ValueError:
                names = (self.path.with_suffix(f".damaged-{number}.json") for number in count(1))
                self.path.rename(next(name for name in names if not name.exists()))
            record = _Record(FORMAT_VERSION, self.tutorial_offered, self.met)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_file(self.path, msgspec.json.format(msgspec.json.encode(record, order="deterministic")) + b"\n")

    def _absorb(self) -> None:
        """Add what the file knows. Raises ValueError if it is damaged."""
        if not self.path.exists():
            return
        text = Document.read(self.path).data.decode("utf-8-sig")
        try:
            if msgspec.json.decode(text, type=_Header).version > FORMAT_VERSION:
                self.tutorial_offered = True
                raise InputError("a newer version of Watershed wrote it", self.path)
            record = msgspec.json.decode(text, type=_Record)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(error) from None
        self.tutorial_offered |= record.tutorial_offered
        self.met |= record.met


_lore_in = cache(Lore)


def _lore() -> Lore:
    return _lore_in(user_folder() / "lore.json")


def should_offer_tutorial() -> bool:
    return not _lore().tutorial_offered


def mark_tutorial_offered() -> None:
    if should_offer_tutorial():
        _lore().tutorial_offered = True
        _lore().save()


def has_met(kind: str) -> bool:
    return kind in _lore().met


def meet(kinds: Iterable[str]) -> list[str]:
    """Record these kinds, and return the ones that are new."""
    lore = _lore()
    strangers = [kind for kind in dict.fromkeys(kinds) if kind not in lore.met]
    if strangers:
        lore.met.update(strangers)
        lore.save()
    return strangers
