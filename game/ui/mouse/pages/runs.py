"""The runs that a mouse really drove, as a contest would list them, and the best that the maze allows."""

from functools import partial
from textwrap import shorten

from pygame import Rect

from game.mouse.route_file import save_route
from game.mouse.speed_run import Route
from game.mouse.stopwatch import Run
from game.ui.common.browser import ask_to_save
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.pager import Pager, cell
from game.ui.kit.theme import BONE, MUTED
from game.ui.kit.widgets import declare
from game.ui.mouse.card import clock_text
from game.ui.mouse.chrome import Entry, button_row
from game.ui.mouse.ground import draw_sample
from game.ui.mouse.maze_view import MazeView
from game.ui.mouse.pages.page import Page, Viewing

_ROW, _BEST_HEIGHT = 29, 156
_OUTCOMES = {"returned": "went back", "reset": "reset", "unfinished": "unfinished"}
# title: its share of the width, and what it means
_COLUMNS = {
    "Run": (7, "A run begins on leaving the start cell. Click one to see its way."),
    "Time": (16, "From the start gate to the goal gate, under the motion model."),
    "Began": (14, "The maze clock at the start gate: the search time that it is charged for."),
    "Cells": (11, "Cells driven in this run."),
    "New": (10, "Cells in which it read a new wall, and so drove at search speed."),
    "Crashes": (14, "Moves that hit a wall."),
    "UKMARS": (15, "Its score by the rules of the UKMARS maze-solver contest. Lower is better."),
    "APEC": (13, "Its score by the rules of the APEC contest. Lower is better."),
}


def _seconds(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def _draw_row(
    canvas: Canvas, row: Rect, words: list[str], style: theme.Style, colours: list[theme.Colour]
) -> list[Rect]:
    areas, left = [], row.left
    for (share, _), text, colour in zip(_COLUMNS.values(), words, colours, strict=True):
        areas.append(area := Rect(left, row.top, (row.w - 10) * share // 100, row.h))
        canvas.text(text, area.midright, style, colour, "midright", width=area.w)
        left = area.right
    return areas


class RunsPage(Page):
    def __init__(self, viewing: Viewing, view: MazeView) -> None:
        super().__init__(viewing, view)
        self.pager = Pager(f"Runs {self.lane.slot}")

    def on_pointer(self, event: Pointer) -> None:
        self.pager.take_pointer(event)

    def draw(self, canvas: Canvas, room: Rect) -> None:
        header = Rect(room.topleft, (room.w, 24))
        areas = _draw_row(canvas, header, list(_COLUMNS), theme.SMALL, [MUTED] * len(_COLUMNS))
        for area, (title, (_, tip)) in zip(areas, _COLUMNS.items(), strict=True):
            declare(canvas, Control(f"About {title} {self.lane.slot}", area, tip=tip))
        table = Rect(room.left, header.bottom + 2, room.w, room.h - header.h - _BEST_HEIGHT - 28)
        runs, ended = self.lane.trial.runs[:], self.lane.runs
        if not runs:
            words = "It never left the start." if self.lane.is_over else "No run has ended yet."
            canvas.text(words, (table.centerx, table.top + 2 * _ROW), colour=MUTED, anchor="center")
        for place, index in enumerate(self.pager.page(len(runs), table.h // _ROW, table)):
            self._draw_run(canvas, Rect(table.left, table.top + place * _ROW, table.w, _ROW - 2), runs[index], ended)
        self.pager.draw(canvas, Rect(table.left, table.bottom, table.w, 22))
        self._draw_best(canvas, Rect(room.left, room.bottom - _BEST_HEIGHT, room.w, _BEST_HEIGHT))

    def _draw_run(self, canvas: Canvas, row: Rect, run: Run, ended: list[Run]) -> None:
        """Dim until the playhead has passed it. The best so far in each timed column stands out."""

        def colour(field: str) -> theme.Colour:
            values = [value for other in ended if (value := getattr(other, field)) is not None]
            return theme.AQUA if run in ended and values and getattr(run, field) == min(values) else ink

        ink = BONE if run in ended or run == self.lane.picked else theme.STONE5
        cell(
            canvas,
            row,
            f"Run {run.number} {self.lane.slot}",
            partial(self._pick, run),
            selected=run == self.lane.picked,
        )
        time = _OUTCOMES.get(run.outcome) or f"{_seconds(run.seconds)} s"
        counts = [f"{count:,}" for count in (run.cells, run.searched, run.crashes)]
        words = [
            str(run.number),
            time,
            clock_text(run.started),
            *counts,
            *map(_seconds, (run.ukmars_score, run.apec_score)),
        ]
        crashes = theme.DANGER if run.crashes and run in ended else ink
        colours = [ink, colour("seconds"), ink, ink, ink, crashes, colour("ukmars_score"), colour("apec_score")]
        _draw_row(canvas, row, words, theme.SMALL_STRONG, colours)

    def _pick(self, run: Run) -> None:
        self.lane.picked = None if run == self.lane.picked else run
        if self.lane.picked:
            self.viewing.seek(self.lane.steps_of(run)[0])

    def _draw_best(self, canvas: Canvas, rect: Rect) -> None:
        canvas.fill(Rect(rect.topleft, (rect.w, 1)), theme.STONE3)
        row, slot = Rect(rect.left, rect.top + 8, rect.w, 28), self.lane.slot
        draw_sample(canvas, row.midleft, "best")
        end = canvas.text("Best possible", (row.left + 44, row.centery), theme.STRONG).right
        if not (route := self.lane.best_route):
            words = "none: the goal cannot be reached" if self.lane.is_planned else "planning…"
            canvas.text(words, (end + 12, row.centery), colour=MUTED)
            return
        canvas.text(f"{route.seconds:.2f} s, {route.length:,} cells", (end + 12, row.centery))
        shown = self.viewing.best_route
        toggle = partial(setattr, self.viewing, "best_route", not shown)
        entries = (
            Entry("Show", self.key("G"), toggle, "Draw it on the maze.", shown, f"Show {slot}"),
            Entry("Export", self.key("E"), partial(self._export, route), "As .txt or .csv.", name=f"Export {slot}"),
        )
        button_row(canvas, row, entries, style=theme.SMALL_STRONG)
        about = "With the whole maze known."
        if route.seconds and (driven := self.lane.best_seconds):
            slower = driven / route.seconds - 1
            verdict = f"takes {slower:.1%} longer" if slower >= 0.0005 else "is as quick"
            about += f" Its best run {'' if self.lane.is_over else 'so far '}{verdict}."
        canvas.text(about, (rect.left, row.bottom + 14), theme.SMALL, MUTED)
        box = Rect(rect.left, row.bottom + 30, rect.w, rect.bottom - row.bottom - 30)
        canvas.box(box, theme.INK, theme.STONE2, 1)
        fitting = int((box.w - 16) / canvas.measure("0", theme.CODE) - 6) * ((box.h - 12) // 17)
        canvas.paragraph(shorten(route.notation, fitting, placeholder=" …"), box.inflate(-16, -12), theme.CODE)

    def _export(self, route: Route) -> None:
        name = f"{self.viewing.maze_name}-route.txt"
        ask_to_save(self.viewing.app, "Export the route", name, partial(save_route, route), endings=(".csv",))
