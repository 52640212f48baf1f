"""Choosing a solver and its guess, wherever that is done."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from game.lab.solvers import SOLVERS
from game.nav.searches.guided import HEURISTICS, heuristic_number
from game.nav.searches.request import MAX_WEIGHT, Options
from game.ui.kit import theme
from game.ui.kit.form import Form
from game.ui.kit.pager import Pager
from game.ui.kit.widgets import button, columns, slider

_LABEL = theme.Style(13, 600)
_A_PAGE = 12
_WEIGHT_STEP = 0.25


class SolverMenu:
    def __init__(self) -> None:
        self.pager = Pager("Solvers")
        self._chosen = ""

    def draw(self, form: Form, chosen: str, choose: Callable[[str], object], extra: Mapping[str, str] = {}) -> None:
        """`extra` has the titles of other choices, by key."""
        canvas, titles = form.canvas, {name: solver.title for name, solver in SOLVERS.items()} | dict(extra)
        names = list(titles)
        if chosen != self._chosen and chosen in names:
            self._chosen, self.pager.first = chosen, names.index(chosen)
        form.heading("Solver")
        shown = self.pager.page(len(names), _A_PAGE)
        self.pager.draw(canvas, form.row(0, 0).move(0, -22).move_to(h=20))
        rows = (min(len(names), _A_PAGE) + 1) // 2
        cells = [cell for _ in range(rows) for cell in columns(form.row(24, 2), 2, 2)]
        for name, cell in zip((names[index] for index in shown), cells, strict=False):
            tip = SOLVERS[name].summary if name in SOLVERS and name != chosen else ""
            button(canvas, cell, titles[name], partial(choose, name), selected=name == chosen, style=_LABEL, tip=tip)


def draw_guess(form: Form, solver: str, options: Options, change: Callable[[str, object], object]) -> None:
    """`change` is given the name of an option and its value."""
    if solver not in SOLVERS or not SOLVERS[solver].guided:
        return
    canvas, chosen = form.canvas, HEURISTICS[heuristic_number(options)]
    form.heading("Heuristic")
    for names in HEURISTICS[:2], HEURISTICS[2:]:
        for name, cell in zip(names, _cells(form.row(24, 2), len(names)), strict=True):
            pick = partial(change, "heuristic", name)
            button(canvas, cell, name.capitalize(), pick, selected=name == chosen, style=_LABEL)
    if solver == "astar":
        form.row(0)
        room = form.labelled("Weight", "A* multiplies its guess by this. Above 1, it may miss the cheapest route.")

        def slide(share: float) -> None:
            if (weight := round(share * MAX_WEIGHT / _WEIGHT_STEP) * _WEIGHT_STEP) != options.weight:
                change("weight", weight)

        track = Rect(room.left - 30, room.top, room.w - 14, room.h)
        slider(canvas, track, "Weight", options.weight / MAX_WEIGHT, slide, _WEIGHT_STEP / MAX_WEIGHT)
        canvas.text(f"×{options.weight:g}", room.midright, theme.SMALL_STRONG, anchor="midright")


def _cells(row: Rect, count: int) -> list[Rect]:
    """A third choice has a short name, and takes less of the row."""
    if count == 2:
        return columns(row, 2, 2)
    last = row.move_to(w=row.w // 5 + 4).move_to(right=row.right)
    return [*columns(row.move_to(w=row.w - last.w - 2), 2, 2), last]
