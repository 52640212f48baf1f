"""A race on a page: its searches side by side, on one clock."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from game.files import InputError
from game.lab.figures import distance
from game.lab.paper import page
from game.lab.paper.film import film, spaced
from game.lab.paper.picture import Picture, pictures
from game.lab.race import PLACES, Walk, place_of
from game.lab.runs import Search

_SECONDS_A_FRAME, _CAPTION = 0.25, 18
_SCALE = 0.6  # of a single search's pixels, since the page is twice as wide


class _Lane:
    def __init__(self, picture: Picture, pace: int) -> None:
        self.picture, self.leads = picture, picture.cursor.leads()
        self.walk = Walk(picture.search.puzzle, pace, picture.search.run)

    def draw(self, tick: int, everyone: Sequence[Walk]) -> list[Any]:
        picture, walk = self.picture, self.walk
        if tick < walk.thinking:  # up to the step that takes the next tile
            drawn = picture.moment(
                int(self.leads[tick * len(self.leads) // walk.thinking]) - 1 if len(self.leads) else 0
            )
            return [*drawn, picture.say(f"Tick {tick:,}: searching", _CAPTION)]
        drawn, words = picture.moment(None), picture.caption(None)
        if place := place_of(walk, everyone, tick):
            words = f"{PLACES[place - 1]} after {walk.finish:,} ticks. {words}"
        elif walk.finish is not None:
            drawn += picture.ring(walk.points[walk.steps_by(tick)], "o")
            words = f"Tick {tick:,}: walking, at a cost of {distance(walk.cost_by(tick))} so far"
        return [*drawn, picture.say(words, _CAPTION)]


def race(
    searches: Sequence[Search],
    pace: int,
    kind: str,
    tick: int | None,
    speed: float,
    dpi: float,
    check: Callable[[], object],
) -> bytes:
    """A picture of that tick, or with None of the finish; or a "gif" of them all."""
    with page.drawing():
        shown = pictures(searches, _SCALE * (100 if kind == "gif" else dpi))
        lanes = [_Lane(picture, pace) for picture in shown]
        walks = [lane.walk for lane in lanes]
        end = math.ceil(max(walk.last_tick for walk in walks))

        def draw(now: int | None) -> list[Any]:
            return [artist for lane in lanes for artist in lane.draw(end if now is None else now, walks)]

        if kind == "gif":
            return film(shown, draw, spaced(range(1, end)), _SECONDS_A_FRAME / speed, check)
        if tick is not None and tick > end:
            raise InputError(f"this race ends on tick {end:,}, so it has no tick {tick:,}")
        draw(tick)
        return page.saved([shown[0].axes.figure], kind)
