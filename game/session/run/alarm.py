"""The Alarm: a party that does well draws more columns, so that each player meets the edge of their skill."""

from collections.abc import Iterable

from game.session.run.record import Casualties

LEAST, MOST = -2, 8  # below 0 it is a lull, and floors lose columns
WOUNDS = 11, 5  # a floor that is won raises it by 1 for each of these that its wounds do not pass


def wounds_in(toll: Casualties) -> int:
    return sum(toll.deeds.get(deed, 0) for deed in ("wounds", "shrine bites", "rush"))


def level_after(floors: Iterable[Casualties]) -> int:
    level = 0
    for toll in floors:
        change = -1 if toll.falls else sum(wounds_in(toll) <= most for most in WOUNDS)
        level = max(LEAST, min(MOST, level + change))
    return level
