"""Lines in a fixed-width font that follow their newest, and can be scrolled, searched and clicked."""

import textwrap
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer, Position
from game.ui.kit.memory import screen_cache
from game.ui.kit.theme import CODE, Colour
from game.ui.kit.widgets import declare

_GUTTER = 7  # characters
_BAR = 12
_SIFTED_A_FRAME = 4000
_SCROLL_KEYS = {"Ctrl+Up": -3, "Ctrl+Down": 3, "Ctrl+PageUp": -20, "Ctrl+PageDown": 20, "Ctrl+Home": -(2**30)}


class Line(NamedTuple):
    text: str
    colour: Colour = theme.BONE
    step: int | None = None
    minor: bool = False  # to be left out unless it is asked for


@screen_cache(256)
def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False) or [""]


class Listing:
    """`line` gives any of a series of lines that only grows."""

    def __init__(self, line: Callable[[int], Line]) -> None:
        self.line = line
        self.top: int | None = None  # among the lines that pass; None to follow the newest
        self._passes: Callable[[Line], bool] | None = None
        self._passed: list[int] = []
        self._sifted = 0
        self._last_top = 0
        self._area = Rect()
        self._rows: list[tuple[Rect, Line]] = []

    @property
    def on_show(self) -> list[str]:
        return [line.text for _, line in self._rows]

    def sift(self, passes: Callable[[Line], bool] | None) -> None:
        """Show only some lines, or all for None."""
        self._passes, self._passed, self._sifted, self.top = passes, [], 0, None

    def scroll(self, lines: int) -> None:
        top = max(0, (self._last_top if self.top is None else self.top) + lines)
        self.top = top if top < self._last_top else None

    def take_key(self, key: str) -> bool:
        if key == "Ctrl+End":
            self.top = None
        elif key in _SCROLL_KEYS:
            self.scroll(_SCROLL_KEYS[key])
        return key == "Ctrl+End" or key in _SCROLL_KEYS

    def take_pointer(self, event: Pointer) -> Line | None:
        """The line that was clicked, if one was."""
        if event.kind == "wheel" and self._area.collidepoint(event.position):
            self.scroll(-round(3 * event.wheel))
        clicked = (line for row, line in self._rows if row.collidepoint(event.position))
        return next(clicked, None) if event.kind == "press" and event.button == 1 else None

    def draw(self, canvas: Canvas, rect: Rect, count: int, name: str, empty: str, step: int | None = None) -> None:
        """The first `count` lines. With a `step`, each has its own in the gutter, and those of this one stand out."""
        canvas.box(rect, theme.INK, theme.STONE2, 1)
        self._area, room = rect, Rect(rect.left + 8, rect.top + 4, rect.w - 14 - _BAR, rect.h - 8)
        style, leading = CODE, round(CODE.size * 1.3)
        advance, gutter = canvas.measure("0" * 50, style) / 50, 0 if step is None else _GUTTER
        width, fitting = max(1, int(room.w / advance) - gutter), room.h // leading
        total, line_at = self._passing(count)

        def rows_of(line: Line) -> list[str]:
            return _wrapped(line.text, width)

        top, used = total, 0
        while top and (used := used + len(rows_of(line_at(top - 1)))) <= fitting:
            top -= 1
        self._last_top = top = min(top, max(0, total - 1))
        self.top = self.top if self.top is not None and self.top < top else None
        first = top if self.top is None else self.top
        self._rows, y, bottom, above = [], room.top, room.top + fitting * leading, None
        for line in map(line_at, range(first, min(total, first + fitting))):
            rows = rows_of(line)[: (bottom - y) // leading]
            if not rows:
                break
            area = Rect(rect.left + 2, y, rect.w - 4 - _BAR, len(rows) * leading)
            self._rows.append((area, line))
            if step is not None and (line.step == step or area.collidepoint(canvas.controls.pointer)):
                canvas.fill(area, theme.STONE2 if line.step == step else theme.STONE1)
            if step is not None and line.step is not None and line.step != above:
                ink, right = theme.AMBER if line.step == step else theme.MUTED, room.left + (gutter - 1) * advance
                canvas.text(str(line.step), (right, y + leading / 2 - 1), style, ink, "midright")
            for text in rows:
                canvas.text(text, (room.left + gutter * advance, y + leading / 2 - 1), style, line.colour)
                y += leading
            above = line.step
        if self._passes and count - self._sifted > _SIFTED_A_FRAME:
            canvas.text(
                f"Searching: {self._sifted / count:.0%}",
                room.topright,
                theme.SMALL,
                theme.AMBER,
                "topright",
                outlined=True,
            )
        elif not total:
            canvas.paragraph("No line matches." if count else empty, room.inflate(-8, -8), theme.SMALL, theme.MUTED)
        if top:
            self._draw_bar(canvas, Rect(rect.right - _BAR - 2, rect.top + 2, _BAR, rect.h - 4), name, first, total)

    def _passing(self, count: int) -> tuple[int, Callable[[int], Line]]:
        if not (passes := self._passes):
            return count, self.line
        fresh = range(self._sifted, min(count, self._sifted + _SIFTED_A_FRAME))
        self._passed += (index for index in fresh if passes(self.line(index)))
        self._sifted += len(fresh)
        return bisect_left(self._passed, count), lambda place: self.line(self._passed[place])

    def _draw_bar(self, canvas: Canvas, track: Rect, name: str, first: int, total: int) -> None:
        length = max(24, track.h * (total - self._last_top) // total)
        lit = declare(canvas, Control(name, track, drag=partial(self._drag, track, length), nudge=self.scroll))
        thumb = Rect(track.left + 2, track.top + (track.h - length) * first // self._last_top, track.w - 4, length)
        canvas.fill(thumb, theme.BONE if lit else theme.STONE4)

    def _drag(self, track: Rect, length: int, position: Position) -> None:
        self.top = 0
        self.scroll(round(self._last_top * (position[1] - track.top - length / 2) / max(1, track.h - length)))
