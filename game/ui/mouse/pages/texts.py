"""The pages that are lines of text: a program's log, its commands and replies, and its build."""

import re
from array import array
from bisect import bisect_right
from functools import partial

from pygame import Rect

from game.files import write_file
from game.mouse.trace import spelt
from game.session.mouse.build import Build
from game.ui.common.browser import ask_to_save
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.theme import Colour
from game.ui.kit.widgets import checkbox, keycap, shortcut, text_field
from game.ui.mouse.chrome import Entry, button_row
from game.ui.mouse.listing import Line, Listing
from game.ui.mouse.maze_view import MazeView
from game.ui.mouse.pages.page import Page, Viewing

_ERROR = re.compile(r"\berror\b|undefined reference|not found", re.IGNORECASE)
_WARNING = re.compile(r"\bwarning\b", re.IGNORECASE)


class _TextPage(Page):
    title = empty = ""
    has_steps, has_minor_lines = True, False

    def __init__(self, viewing: Viewing, view: MazeView) -> None:
        super().__init__(viewing, view)
        assert self.lane.program
        self.program, self.listing = self.lane.program, Listing(self.line)
        self._sifted_by: object = None

    def line(self, index: int) -> Line:
        raise NotImplementedError

    def count(self) -> int:
        """How many lines there are at the playhead."""
        raise NotImplementedError

    def text(self) -> str:
        """All of it, to save."""
        raise NotImplementedError

    def draw_option(self, canvas: Canvas, room: Rect) -> None:
        """Between the search and Save."""

    def on_key(self, key: str) -> bool:
        return self.listing.take_key(key)

    def on_pointer(self, event: Pointer) -> None:
        if (line := self.listing.take_pointer(event)) and line.step is not None:
            self.viewing.seek(line.step)
            self.listing.top = None

    def draw(self, canvas: Canvas, room: Rect) -> None:
        row, slot, searches = Rect(room.topleft, (room.w, 28)), self.lane.slot, self.viewing.searches
        name, field = f"Find {slot}", Rect(row.topleft, (250, row.h))
        words, search = searches.get(self.title, ""), partial(searches.__setitem__, self.title)
        text_field(canvas, field, name, words, search, placeholder="Only lines with…")
        if (draft := canvas.controls.draft) and draft.name == name:
            words = draft.text
        elif not slot and (control := canvas.controls.find(name)) and control.action:
            keycap(canvas, "/", (field.right - 6, field.centery))
            shortcut(canvas, "/", control.action)
        self._sift(words.casefold(), self.has_minor_lines and not self.viewing.drawing_commands)
        save = Entry(
            "Save", self.key("Ctrl+S"), self._save, "All of it, wherever the playhead is.", name=f"Save {slot}"
        )
        right = button_row(canvas, row, [save], style=theme.SMALL_STRONG).left
        self.draw_option(canvas, Rect(field.right + 12, row.top, right - field.right - 24, row.h))
        lines, step = Rect(room.left, row.bottom + 6, room.w, room.h - row.h - 6), self.lane.step
        self.listing.draw(canvas, lines, self.count(), f"Lines {slot}", self.empty, step if self.has_steps else None)

    def _sift(self, words: str, brief: bool) -> None:
        def passes(line: Line) -> bool:
            return words in line.text.casefold() if words else not line.minor

        if self._sifted_by != (words, brief):
            self._sifted_by = words, brief
            self.listing.sift(passes if words or brief else None)

    def _save(self) -> None:
        name = f"{self.viewing.maze_name}-{self.title.lower()}.log"
        ask_to_save(self.viewing.app, f"Save the {self.title}", name, lambda to: write_file(to, self.text().encode()))


class LogPage(_TextPage):
    title, empty = "Log", "Nothing so far. What the mouse writes to stderr shows here, beside the step that wrote it."

    def line(self, index: int) -> Line:
        step, text, _ = self.program.log.entries[index]
        return Line(text, theme.RUST if text.startswith("[ignored]") else theme.BONE, step)

    def count(self) -> int:
        return self.program.log.count_at(self.lane.step)

    def text(self) -> str:
        return self.program.log.text()


class TracePage(_TextPage):
    """With the log's lines where they were written."""

    title, empty = "Trace", "Nothing so far. Each command shows here, with where the mouse stood and the reply."
    has_minor_lines = True

    def __init__(self, viewing: Viewing, view: MazeView) -> None:
        super().__init__(viewing, view)
        self._places = array("i")  # in the trace or, inverted, in the log. An exchange is replaced as it repeats
        self._traced = self._logged = 0

    def line(self, index: int) -> Line:
        if (place := self._places[index]) < 0:
            step, text, _ = self.program.log.entries[~place]
            return Line(f"# {text}", theme.AQUA, step, minor=text.startswith("[ignored]"))
        exchange = self.program.trace.entries[place]
        note, acts = exchange.note, exchange.command.startswith(("move", "turn", "ackReset"))
        colour = theme.DANGER if note == "crash" else theme.RUST if note else theme.WHITE if acts else theme.MUTED
        return Line(spelt(exchange), colour, exchange.step, minor=not note and exchange.reply is None)

    def count(self) -> int:
        traced, logged = len(self.program.trace.entries), len(self.program.log.entries)
        for place in range(self._logged, logged):
            self._take_exchanges(self.program.log.entries[place].after)
            self._places.append(~place)
        self._logged = logged
        self._take_exchanges(traced)
        return bisect_right(range(len(self._places)), self.lane.step, key=lambda index: self.line(index).step or 0)

    def _take_exchanges(self, end: int) -> None:
        self._places.extend(range(self._traced, end))
        self._traced = max(self._traced, end)

    def text(self) -> str:
        return self.program.trace.text(self.program.log.entries)

    def draw_option(self, canvas: Canvas, room: Rect) -> None:
        if not self.lane.slot:
            show = partial(setattr, self.viewing, "drawing_commands")
            tip = "Also list setText, setColor, setWall and the rest."
            checkbox(canvas, room, "Drawing commands", self.viewing.drawing_commands, show, tip)


class BuildPage(_TextPage):
    title, empty, has_steps = "Build", "What the compiler says shows here.", False
    build: Build | None = None

    def show(self, build: Build | None) -> None:
        self.build, self.listing, self._sifted_by = build, Listing(self.line), None

    def show_first_error(self) -> None:
        """The ones after it are often its echoes."""
        errors = (index for index in range(1, self.count()) if _ERROR.search(self.line(index).text))
        self.listing.top = max(0, next(errors, self.count()) - 2)

    def line(self, index: int) -> Line:
        assert self.build
        entries = self.build.log.entries
        if index > len(entries):
            return Line(self.build.verdict, theme.GREEN if self.build.succeeded else theme.DANGER)
        text = entries[index - 1].text if index else f"$ {self.build.mouse.build}"
        return Line(text, _colour_of(text) if index else theme.MUTED)

    def count(self) -> int:
        return 1 + bool(self.build.verdict) + len(self.build.log.entries) if self.build else 0

    def text(self) -> str:
        return "".join(f"{self.line(index).text}\n" for index in range(self.count()))


def _colour_of(text: str) -> Colour:
    return theme.DANGER if _ERROR.search(text) else theme.AMBER if _WARNING.search(text) else theme.BONE


def has_warnings(build: Build) -> bool:
    return any(_WARNING.search(line.text) for line in build.log.entries)
