"""The Solve tab: choose a solver and its settings, and watch it search."""

from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.lab.runs import Run
from game.lab.solvers import SOLVERS
from game.nav.searches.guided import HEURISTICS, heuristic_number
from game.nav.searches.request import EVOLUTION_LIMITS
from game.rng import fresh_seed
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.kit.widgets import button, checkbox, columns
from game.ui.lab import panels
from game.ui.lab.model import LabModel
from game.ui.lab.show import Show
from game.ui.lab.tab import Tab
from game.ui.shell.app import App

_WALKERS = (
    ("warden", "sapper", "piper", "mason", "harpooner", "shade"),
    ("rat", "hound", "boar", "moth", "husk", "golem"),
)
_HINT = "Drag the start or the goal. Drag from floor to build walls, or from a wall to dig."
_COUNTS = (
    ("population", "Population", 10, "Walkers in each generation"),
    ("generations", "Generations", 100, "It gives up after this many generations"),
    ("effort", "Effort", 100, "It also gives up after this many million steps"),
    ("tournament", "Selection", 1, "Walkers that compete to be each parent"),
)
_SHARES = (
    ("crossover", "Crossover", "The share of children that have two parents"),
    ("mutation", "Mutation", "The share of children with a changed turn near the end of the walk"),
    ("novelty", "Novelty", "Fitness: 100% rewards a rarely reached end point, 0% only nearness to the goal"),
)


class SolveTab(Tab):
    title = "Solve"
    editable = True

    def __init__(self, app: App, model: LabModel, log: panels.LogPanel) -> None:
        super().__init__(app, model)
        self.solver, self.log = "astar", log
        self.run: Run | None = None
        self._unlogged = False

    def enter(self) -> None:
        self.solve()

    def maze_changed(self, *, settled: bool) -> None:
        self.solve(finished=True, logged=settled)

    def solve(self, *, finished: bool = False, logged: bool = True) -> None:
        model, options, self.run = self.model, self.model.options_for(self.solver), None
        self._unlogged = False

        def done(run: Run, search: Show) -> None:
            self.run, self._unlogged = run, logged
            model.view.present(search, finished=finished)

        model.search(self.solver, options, done, walked=True)

    def update(self, seconds: float) -> None:
        # A slider makes a run at every notch; only the one that it is let go on is worth a line in the log.
        if self.run and self._unlogged and not self.app.screen.controls.held:
            self._unlogged = False
            self.model.write_log(self.run, self.model.options_for(self.solver))

    def _choose(self, solver: str) -> None:
        self.solver = solver
        self.solve()

    def _set_option(self, name: str, value: Any) -> None:
        self.model.options = replace(self.model.options, **{name: value})
        self.solve()

    def _set_evolution(self, name: str, value: Any) -> None:
        self._set_option("evolution", replace(self.model.options.evolution, **{name: value}))

    def _clear(self) -> None:
        self.model.remember()
        self.model.edit(self.model.puzzle.cleared())
        self.solve()

    def _pick_row(self, number: int) -> None:
        model = self.model
        model.remember()
        title = model.maze.title.removesuffix(", edited")
        model.maze = model.maze._replace(puzzle=model.maze.rows[number - 1], row=number - 1, title=title, unsaved=False)
        self.solve()

    def draw_settings(self, form: Form) -> None:
        canvas, model = form.canvas, self.model
        form.heading("Solver")
        form.pick({name: solver.title for name, solver in SOLVERS.items()}, self.solver, self._choose)
        form.heading("Who walks")
        for names in _WALKERS:
            for name, cell in zip(names, columns(form.row(30, 2), len(names), 2), strict=True):
                pick, title = partial(setattr, model, "walker", name), name.capitalize()
                button(canvas, cell, "", pick, name=title, selected=name == model.walker, tip=title)
                canvas.sprite(name, cell.center, 1.5)
        form.row(3)
        if model.maze.rows:
            tip = f"One of the scenario's {len(model.maze.rows):,} problems, from shortest to longest"
            form.number("Problem", model.maze.row + 1, self._pick_row, (1, len(model.maze.rows)), tip=tip)
        if self.solver == "genetic":
            self._draw_evolution(form)
        else:
            self._draw_guidance(form)
        again = partial(self._set_option, "seed", fresh_seed()) if SOLVERS[self.solver].seeded else self.solve
        foot = Rect(form.rect.left, form.rect.bottom - 30, form.rect.w, 30)
        left, right = columns(foot, 2, 4)
        button(canvas, left, "Again", again, key="R", style=theme.SMALL_STRONG)
        button(canvas, right, "Clear", self._clear, key="C", style=theme.SMALL_STRONG, tip="Remove the inner walls")
        hint = form.row(56).move_to(bottom=foot.top - 6)
        if form.row(0).top + 8 <= foot.top:
            canvas.paragraph(_HINT, hint, theme.SMALL, theme.MUTED)

    def _draw_guidance(self, form: Form) -> None:
        options, solver = self.model.options, SOLVERS[self.solver]
        if solver.diagonal:
            tip = "Eight neighbours, at cost 1 and √2, with no corner cutting"
            checkbox(
                form.canvas, form.row(), "Diagonal steps", options.diagonal, partial(self._set_option, "diagonal"), tip
            )
        if solver.guided:
            form.heading("Heuristic")
            for pair in HEURISTICS[:2], HEURISTICS[2:4], HEURISTICS[4:]:
                for name, cell in zip(pair, columns(form.row(24, 2), 2, 2), strict=False):
                    pick, chosen = partial(self._set_option, "heuristic", name), HEURISTICS[heuristic_number(options)]
                    button(
                        form.canvas, cell, name.capitalize(), pick, selected=name == chosen, style=theme.SMALL_STRONG
                    )

    def _draw_evolution(self, form: Form) -> None:
        evolution = self.model.options.evolution
        for name, label, step, tip in _COUNTS:
            form.number(
                label, getattr(evolution, name), partial(self._set_evolution, name), EVOLUTION_LIMITS[name], step, tip
            )
        for name, label, tip in _SHARES:
            form.share(label, getattr(evolution, name), partial(self._set_evolution, name), tip)

    def draw_panel(self, canvas: Canvas, rect: Rect) -> None:
        solver = SOLVERS[self.solver]
        rect = panels.about(canvas, rect, solver.title, solver.summary)
        if self.solver == "genetic":
            history, view = self.run.fitness if self.run else (), self.model.view
            reached = len(history) if view.revealed else min(view.transport.step, len(history))
            rect = panels.fitness_curve(canvas, rect, history, reached)
        self.log.draw(canvas, rect)
