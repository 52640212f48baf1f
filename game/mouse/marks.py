"""What a program has drawn on the maze, as it stood at any step."""

from bisect import bisect_right
from operator import itemgetter
from typing import Literal

from game.mazes.contest import Cell

Layer = Literal["colour", "text", "north wall", "east wall"]


class Marks:
    """Keeps changes only, because most mice redraw every cell after every move.

    One thread may draw on later steps while another reads an earlier one.
    """

    def __init__(self) -> None:
        self.step = 0  # the step that is being drawn on
        self.changes = 0
        self.kept = 0  # entries in the history
        self._history: dict[tuple[Layer, Cell], list[tuple[int, str]]] = {}
        self._drawn: dict[Layer, set[Cell]] = {}

    def put(self, layer: Layer, cell: Cell, value: str) -> None:
        """An empty value rubs the mark out."""
        history = self._history.setdefault((layer, cell), [(-1, "")])
        if history[-1][1] == value:
            return
        before = len(history)
        if history[-1][0] == self.step:
            history.pop()
        if history[-1][1] != value:
            history.append((self.step, value))
        self.changes += 1
        self.kept += len(history) - before
        drawn = self._drawn.setdefault(layer, set())
        (drawn.add if value else drawn.discard)(cell)

    def clear(self, layer: Layer) -> None:
        for cell in list(self._drawn.get(layer, ())):
            self.put(layer, cell, "")

    def at(self, step: int) -> dict[tuple[Layer, Cell], str]:
        marks = {}
        for place, changing in self._history.copy().items():
            history = changing.copy()
            if value := history[bisect_right(history, step, key=itemgetter(0)) - 1][1]:
                marks[place] = value
        return marks
