"""The tool in the user's hand, and the stroke that it is making. The mouse and the keyboard both drive it."""

from typing import Literal

import numpy as np

from game.content.level import EXPLORER, Level
from game.kernels import Bools
from game.nav import Point
from game.session.editor import edits
from game.session.editor.edits import Edit
from game.session.editor.palette import WALL, Swatch
from game.session.editor.workbench import Workbench

Tool = Literal["brush", "box", "fill", "move", "erase"]


class Hand:
    """A stroke shows in the level while it is made, and is one step to undo."""

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.tool: Tool = "brush"
        self.swatch = WALL
        self.anchor: Point | None = None  # where the stroke began; None between strokes
        self.tiles: Bools = edits.no_tiles(bench.level)  # that the stroke covers
        self.remark = ""
        self._last: Point = (0, 0)

    @property
    def spans(self) -> bool:
        """Whether a stroke is made of a start and an end."""
        return self.tool == "move" or (self.tool == "box" and self.swatch.glyph != EXPLORER)

    def take(self, tool: Tool) -> None:
        self.release()
        self.tool = tool

    def dip(self, swatch: Swatch) -> None:
        self.take("brush" if self.tool in ("move", "erase") else self.tool)
        self.swatch = swatch

    def press(self, point: Point) -> None:
        self.release()
        self.anchor = self._last = point
        self.tiles = edits.no_tiles(self.bench.level)
        self._reach(point)

    def drag(self, point: Point) -> None:
        if self.anchor and point != self._last:
            self._reach(point)

    def release(self) -> None:
        self.anchor = None
        self.bench.settle()

    def cancel(self) -> None:
        self.anchor, self.remark = None, ""
        self.bench.level = self.bench.settled

    def rub_out(self, point: Point) -> None:
        """Erase one tile, whatever the tool."""
        tool, self.tool = self.tool, "erase"
        self.press(point)
        self.take(tool)

    def _reach(self, point: Point) -> None:
        self.bench.level, self.remark = self._stroke(self.bench.settled, point)
        self._last = point

    def _stroke(self, level: Level, point: Point) -> Edit:
        assert self.anchor
        if self.tool == "move":
            return edits.move(level, self.anchor, point)
        if self.tool != "erase" and self.swatch.glyph == EXPLORER:
            return edits.place_explorer(level, point, self.swatch)
        if self.tool == "fill":
            self.tiles = edits.region(level, self.anchor)
        elif self.tool == "box":
            (left, top), (right, bottom) = np.sort([self.anchor, point], axis=0)
            self.tiles = edits.no_tiles(level)
            self.tiles[top : bottom + 1, left : right + 1] = True
        else:
            self._trace(self._last, point)
        return edits.erase(level, self.tiles) if self.tool == "erase" else edits.paint(level, self.tiles, self.swatch)

    def _trace(self, start: Point, end: Point) -> None:
        """A fast drag skips tiles. Join them edge to edge, since nobody walks a diagonal."""
        steps = int(np.abs(np.subtract(end, start)).max())
        x, y = np.linspace(start, end, steps + 1).round().astype(int).T
        self.tiles[y, x] = self.tiles[y[:-1], x[1:]] = True
