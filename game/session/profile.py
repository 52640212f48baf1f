"""What the player has come across, kept between launches: creatures met, levels won, and the tutorial's offer.

None of it is worth interrupting play for. What cannot be written is remembered until the program ends.
"""

import contextlib
from collections.abc import Iterable

from msgspec import Struct

from game.files import InputError
from game.session.stored import Stored


class _Known(Struct, frozen=True):
    version: int = 1
    tutorial_offered: bool = False
    met: tuple[str, ...] = ()  # kinds of creature, in the order that they were met
    solved: tuple[str, ...] = ()  # shipped levels, by the stem of the file's name

    def joined(self, other: "_Known") -> "_Known":
        return _Known(
            tutorial_offered=self.tutorial_offered or other.tutorial_offered,
            met=tuple(dict.fromkeys(self.met + other.met)),
            solved=tuple(sorted({*self.solved, *other.solved})),
        )


class Profile:
    def __init__(self) -> None:
        self._stored = Stored("lore", _Known)

    def take_trouble(self) -> str:
        return self._stored.take_trouble()

    def _learn(self, news: _Known) -> None:
        known = self._stored.value.joined(news)
        if known != self._stored.value:
            with contextlib.suppress(InputError):
                self._stored.change(lambda stored: stored.joined(known))

    def should_offer_tutorial(self) -> bool:
        return not self._stored.value.tutorial_offered

    def mark_tutorial_offered(self) -> None:
        self._learn(_Known(tutorial_offered=True))

    def has_met(self, kind: str) -> bool:
        return kind in self._stored.value.met

    def meet(self, kinds: Iterable[str]) -> list[str]:
        """Record these kinds, and return the ones that are new."""
        strangers = [kind for kind in dict.fromkeys(kinds) if not self.has_met(kind)]
        self._learn(_Known(met=tuple(strangers)))
        return strangers

    def has_solved(self, level: str) -> bool:
        return level in self._stored.value.solved

    def mark_solved(self, level: str) -> None:
        self._learn(_Known(solved=(level,)))
