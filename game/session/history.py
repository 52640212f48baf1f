"""Undo and redo, for the level editor, the lab and the mouse's drawings."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

Step = TypeVar("Step")


class History(Generic[Step]):
    """`take` carries out a step, and returns the one that leads back.

    When the steps together `weigh` more than `room`, the oldest go, but never the newest.
    """

    def __init__(self, take: Callable[[Step], Step], room: int, weigh: Callable[[Step], int]) -> None:
        self._take, self._room, self._weigh = take, room, weigh
        self.past: deque[Step] = deque()
        self.future: deque[Step] = deque()
        self._weight = 0

    def remember(self, way_back: Step) -> None:
        self.past.append(way_back)
        self._weight += self._weigh(way_back) - sum(map(self._weigh, self.future))
        self.future.clear()
        while self._weight > self._room and len(self.past) > 1:
            self._weight -= self._weigh(self.past.popleft())

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, ahead: deque[Step], behind: deque[Step]) -> None:
        if ahead:
            step = ahead.pop()
            behind.append(self._take(step))
            self._weight += self._weigh(behind[-1]) - self._weigh(step)
