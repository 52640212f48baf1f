"""The tool that the user has chosen, and the stroke that it is making. The mouse and the keyboard both drive it."""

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


class Painter:
    """A stroke shows in the level while it is made, and is one step to undo."""

    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.tool: Tool = "brush"
        self.swatch = WALL
        self.anchor: Point | None = None  # where the stroke began; None between strokes
        self.tiles: Bools = edits.no_tiles(bench.level)  # that the stroke covers
        self.remark = ""
        self._last: Point = (0, 0)
        self._behind = False  # the level does not show the whole stroke yet

    @property
    def spans(self) -> bool:
        """Whether a stroke is made of a start and an end."""
        return self.tool == "move" or (self.tool == "box" and self.swatch.glyph != EXPLORER)

    def choose_tool(self, tool: Tool) -> None:
        self.release()
        self.tool = tool

    def choose_swatch(self, swatch: Swatch) -> None:
        self.choose_tool("brush" if self.tool in ("move", "erase") else self.tool)
        self.swatch = swatch

    def press(self, point: Point) -> None:
        self.release()
        self.anchor = self._last = point
        self.tiles = edits.no_tiles(self.bench.level)
        self._trace(point, point)
        self._behind = True
        self.catch_up()

    def drag(self, point: Point) -> None:
        """Only notes the way, since a mouse reports far more often than a large map can be redrawn."""
        if self.anchor and point != self._last:
            self._trace(self._last, point)
            self._last, self._behind = point, True

    def catch_up(self) -> None:
        """Show the stroke so far in the level."""
        if self.anchor and self._behind:
            self.bench.level, self.remark = self._stroke(self.bench.settled, self.anchor, self._last)
        self._behind = False

    def release(self) -> None:
        self.catch_up()
        self.anchor = None
        self.bench.settle()

    def cancel(self) -> None:
        self.anchor, self.remark = None, ""
        self.bench.level = self.bench.settled

    def erase_tile(self, point: Point) -> None:
        """Erase one tile, whatever the tool."""
        tool, self.tool = self.tool, "erase"
        self.press(point)
        self.choose_tool(tool)

    def _stroke(self, level: Level, anchor: Point, point: Point) -> Edit:
        if self.tool == "move":
            return edits.move(level, anchor, point)
        if self.tool != "erase" and self.swatch.glyph == EXPLORER:
            return edits.place_explorer(level, point, self.swatch)
        if self.tool == "fill":
            self.tiles = edits.region(level, anchor)
        elif self.tool == "box":
            (left, top), (right, bottom) = np.sort([anchor, point], axis=0)
            self.tiles = edits.no_tiles(level)
            self.tiles[top : bottom + 1, left : right + 1] = True
        return edits.erase(level, self.tiles) if self.tool == "erase" else edits.paint(level, self.tiles, self.swatch)

    def _trace(self, start: Point, end: Point) -> None:
        """A fast drag skips tiles. Join them edge to edge, since nobody walks a diagonal."""
        steps = int(np.abs(np.subtract(end, start)).max())
        x, y = np.linspace(start, end, steps + 1).round().astype(int).T
        self.tiles[y, x] = self.tiles[y[:-1], x[1:]] = True
