"""What the player has come across, kept between launches: creatures met, levels won, and the tutorial's offer.

None of it is worth interrupting play for. What cannot be written is remembered until the program ends.
"""

import contextlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from msgspec import Struct

from game.files import InputError
from game.resources import user_folder
from game.session.stored import Stored


class Lore(Struct):
    version: int = 1
    tutorial_offered: bool = False
    met: list[str] = []  # kinds of creature, in the order that they were met
    solved: list[str] = []  # shipped levels, by the stem of the file's name


@cache
def _stored_in(folder: Path) -> Stored[Lore]:
    return Stored("lore", Lore)


def _lore() -> Lore:
    return _stored_in(user_folder()).value


def take_trouble() -> str:
    """Why the file could not be used, for the player to be told once."""
    stored = _stored_in(user_folder())
    trouble, stored.trouble = stored.trouble, ""
    return trouble


def _save() -> None:
    """Lore only ever grows, so adding what the file knows by now keeps what another running copy has learned."""
    lore, stored = _lore(), Stored("lore", Lore)
    lore.tutorial_offered |= stored.value.tutorial_offered
    lore.met = list(dict.fromkeys(stored.value.met + lore.met))
    lore.solved = sorted({*stored.value.solved, *lore.solved})
    with contextlib.suppress(InputError):
        stored.store(lore)


def should_offer_tutorial() -> bool:
    return not _lore().tutorial_offered


def mark_tutorial_offered() -> None:
    if should_offer_tutorial():
        _lore().tutorial_offered = True
        _save()


def has_met(kind: str) -> bool:
    return kind in _lore().met


def meet(kinds: Iterable[str]) -> list[str]:
    """Record these kinds, and return the ones that are new."""
    strangers = [kind for kind in dict.fromkeys(kinds) if not has_met(kind)]
    if strangers:
        _lore().met += strangers
        _save()
    return strangers


def has_solved(level: str) -> bool:
    return level in _lore().solved


def mark_solved(level: str) -> None:
    if not has_solved(level):
        _lore().solved.append(level)
        _save()
