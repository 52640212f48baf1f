"""Beside a search: its pseudocode with the current line lit, its queue or stack in order, and how a tie was broken."""

import numpy as np
from pygame import Rect

from game.lab.explanation import Explanation, address
from game.lab.methods import Moment
from game.lab.solvers import Solver
from game.nav import Point
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import panel, stressed
from game.ui.lab import markers, panels
from game.ui.lab.maze_view import MazeView

_LINE, _ROW, _INDENT = 21, 22, 7
_CODE, _CODE_LIT = theme.Style(15), theme.Style(15, 600)
_CELL, _CELL_LIT = theme.Style(15), theme.Style(15, 700)
_TIE_HEIGHT = 60
_ORDERS = {"queue": "oldest first", "stack": "newest first"}


def draw(canvas: Canvas, column: Rect, view: MazeView, why: Explanation, solver: Solver, *, asking: bool) -> None:
    """While `asking`, it leaves the class to work out which tile is next."""
    moment = why.reason().moment
    if view.revealed:
        moment = "fail" if view.show.route is None else "arrive"
    column = _draw_code(canvas, column, why, moment)
    if why.method.frontier:
        _draw_frontier(canvas, column, view, why, asking)
    else:
        panels.about(canvas, column, solver.title, solver.summary)


def _draw_code(canvas: Canvas, column: Rect, why: Explanation, now: Moment) -> Rect:
    lines = why.method.lines
    card = Rect(column.topleft, (column.w, 16 + _LINE * len(lines)))
    room = panel(canvas, card)
    for place, (moment, line) in enumerate(lines):
        row, lit = Rect(card.left + 5, card.top + 8 + place * _LINE, card.w - 10, _LINE), moment == now
        if lit:
            canvas.box(row, theme.AMBER)
        left = room.left + _INDENT * (len(line) - len(line.lstrip()))
        style, colour = (_CODE_LIT, theme.INK) if lit else (_CODE, theme.STONE6)
        canvas.text(line.lstrip(), (left, row.centery), style, colour, width=row.right - left)
    return panels.below(card, column)


def _draw_frontier(canvas: Canvas, card: Rect, view: MazeView, why: Explanation, asking: bool) -> None:
    method, cursor = why.method, why.cursor
    room = panel(canvas, card, method.frontier)
    seeds, waiting = why.seeds, why.waiting
    order = _ORDERS.get(method.frontier, f"lowest {method.figures[-1]} first")
    if asking and method.is_ranked:
        waiting, order = np.sort(waiting), _ORDERS["queue"]

    def ordinal(place: int) -> str:
        return "?" if asking else f"{place + 1:,}" if place else "Top" if method.frontier == "stack" else "Next"

    count = f"{len(seeds) + len(waiting):,}, {order}"
    canvas.text(count, (room.right, card.top + 17), theme.SMALL, theme.MUTED, "midright")
    foot = Rect(room.left, room.bottom - _TIE_HEIGHT + 2, room.w, _TIE_HEIGHT)
    canvas.fill(Rect(foot.left, foot.top - 5, foot.w, 1), theme.STONE3)
    canvas.paragraph(stressed(why.tie()), foot, _CELL)
    table = _Table(canvas, Rect(room.left, room.top, room.w, foot.top - 6 - room.top), view, method.figures)
    if cursor.step and method.frontier != "stack":
        table.add("Taken", why.point(cursor.lead), why.figures(cursor.lead), theme.WHITE)
    for place, seed in enumerate(seeds):
        table.add(ordinal(place), seed, {})
    shown = list(enumerate(waiting[: table.rows_left].tolist(), len(seeds)))
    newest = [(len(seeds) + int(place), cursor.event) for place in (waiting == cursor.event).nonzero()[0]]
    if newest and newest[0] not in shown:  # however far back it has gone, a class must see where
        shown[-1:] = newest
    rivals = why.rivals()
    for place, event in shown:
        colour = theme.AQUA if event == cursor.event else None
        table.add(ordinal(place), why.point(event), why.figures(event), colour, tied=event in rivals)


class _Table:
    """Pointing at a row marks its tile on the board."""

    def __init__(self, canvas: Canvas, rect: Rect, view: MazeView, figures: tuple[str, ...]) -> None:
        self.canvas, self.rect, self.view, self.top = canvas, rect, view, rect.top + _ROW
        self.edges = {name: rect.right - 6 - 54 * place for place, name in enumerate(reversed(figures))}
        self.key, y = figures[-1], rect.top + _ROW // 2
        canvas.text("tile", (rect.left + 66, y), theme.SMALL, theme.MUTED)
        for name, right in self.edges.items():
            canvas.text(name, (right, y), theme.SMALL, theme.MUTED, "midright")

    @property
    def rows_left(self) -> int:
        return max(0, (self.rect.bottom - self.top) // _ROW)

    def add(
        self, place: str, point: Point, figures: dict[str, str], lit: theme.Colour | None = None, *, tied: bool = False
    ) -> None:
        canvas, row = self.canvas, Rect(self.rect.left - 4, self.top, self.rect.w + 8, _ROW - 1)
        self.top += _ROW
        pointed = row.collidepoint(canvas.controls.pointer)
        if lit or pointed:
            canvas.box(row, theme.STONE2, theme.AMBER if pointed else lit, 1)
        if pointed and self.view.shows(point):
            markers.brackets(canvas, self.view.camera, point, theme.AMBER)
        canvas.text(place, (row.left + 8, row.centery), theme.SMALL, lit or theme.MUTED)
        canvas.text(address(point), (self.rect.left + 66, row.centery), _CELL, lit or theme.BONE)
        for name, value in figures.items():
            is_key = name == self.key
            colour = theme.AMBER if is_key and tied else lit or (theme.BONE if is_key else theme.STONE6)
            canvas.text(
                value, (self.edges[name], row.centery), _CELL_LIT if is_key else _CELL, colour, "midright", width=52
            )
