"""One floor of a run: as it waits, what it pays, and as it was played."""

from typing import NamedTuple

from msgspec import Struct

from game.content.level import Level
from game.content.story import Dare, Reward
from game.rules.state import Member
from game.session.run.record import Casualties, Round, total


class Floor(Struct, frozen=True):
    """What waits at a stop where there is a fight."""

    level: Level
    kind: str  # of the stop
    dare: Dare | None = None
    prize: Reward | None = None
    alarm: int = 0  # embers


class Takings(NamedTuple):
    """The embers that a floor pays, if it ends now."""

    earned: int
    doubled: int
    dare: int
    alarm: int


class Visit(Struct, frozen=True):
    """A floor that was played, with all that is needed to play it again."""

    level: Level
    tables: str  # the name of those that it was played under
    party: tuple[Member, ...]
    relics: tuple[str, ...]
    rounds: tuple[Round, ...]
    cleared: str = ""  # the kind of stop, if its job was done
    paid: int = 0
    dared: bool = False  # and won

    @property
    def toll(self) -> Casualties:
        return total([played.toll for played in self.rounds])
