"""The Alarm: a party that does well draws more creatures, so that each player meets the edge of their skill."""

from collections.abc import Iterable

MOST = 5
QUIETED = 2  # by a floor that costs a Candle


def level_after(cost_a_candle: Iterable[bool]) -> int:
    """From each floor so far, in order."""
    level = 0
    for was_bad in cost_a_candle:
        level = max(0, level - QUIETED) if was_bad else min(MOST, level + 1)
    return level
