"""The Solve tab: choose a solver and its settings, and watch it search."""

from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.lab.characters import Character, solver_title
from game.lab.explanation import GROUND_NAMES
from game.lab.puzzle import WALL
from game.lab.runs import Run
from game.lab.solvers import SOLVERS
from game.rng import fresh_seed
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.kit.widgets import button, checkbox, choices, columns, shortcut
from game.ui.lab import panels, student_panel, terrain, why_panel
from game.ui.lab.characters_dialog import CharactersDialog
from game.ui.lab.evolution import settings
from game.ui.lab.evolution.panel import WIDTH, EvolutionPanel
from game.ui.lab.model import LabModel
from game.ui.lab.show import Show
from game.ui.lab.solver_menu import SolverMenu, draw_guess
from game.ui.lab.tab import Tab
from game.ui.shell.app import App

_BRUSHES = {WALL: "wall", **GROUND_NAMES}
_FOOT_HEIGHT = 132
_HINT = "Drag to paint, and again to erase.\nThe start and goal can be dragged."
_SECONDS_A_PHASE, _LONGEST_EVOLUTION = 1, 90  # each has a sentence to read


class SolveTab(Tab):
    title = "Solve"
    editable = True

    def __init__(self, app: App, model: LabModel, log: panels.LogPanel) -> None:
        super().__init__(app, model)
        self.log, self.menu, self.evolution = log, SolverMenu(), EvolutionPanel(model)
        self.run: Run | None = None
        self.shows_log = False
        self._unlogged = False

    @property
    def solver(self) -> str:
        return self.model.solver

    @property
    def panel_width(self) -> int:
        return WIDTH if self.solver == "genetic" else theme.COLUMN

    @property
    def is_asking(self) -> bool:
        return False

    def enter(self) -> None:
        self.solve()

    def maze_changed(self, *, settled: bool) -> None:
        self.solve(finished=True, logged=settled)

    def solve(self, *, finished: bool = False, logged: bool = True) -> None:
        model, options, self.run = self.model, self.model.options_for(self.solver), None
        self._unlogged = False

        def done(run: Run, search: Show) -> None:
            self.run, self._unlogged = run, logged
            self.present(search, finished=finished)

        model.search(self.solver, options, done, walked=True)

    def present(self, search: Show, *, finished: bool) -> None:
        if self.solver == "genetic":
            self.model.view.present(
                search, min(search.reveal * _SECONDS_A_PHASE, _LONGEST_EVOLUTION), 1, finished=finished
            )
        else:
            self.model.view.present(search, finished=finished)

    def update(self, seconds: float) -> None:
        # A slider makes a run at every notch; only the one that it is let go on is worth a line in the log.
        if self.run and self._unlogged and not self.app.screen.controls.held:
            self._unlogged = False
            self.model.write_log(self.run, self.model.options_for(self.solver))

    def _choose(self, solver: str) -> None:
        self.model.solver = solver
        if solver == "genetic" and self.model.braid_first_maze():
            self.app.notify("The maze now has loops, so that crossover has routes to join. Undo closes them.")
        self.solve()

    def _open_cast(self) -> None:
        model = self.model
        before = model.cast.value.named(model.character)
        self.app.push(CharactersDialog(self.app, model.cast, before.name, partial(self._cast, before)))

    def _cast(self, before: Character, character: Character) -> None:
        """A new walker brings its own solver, if it has one."""
        model = self.model
        model.character = character.name
        if character != before and character.solver in SOLVERS:
            model.solver, model.options = character.solver, character.options(model.options)
            self.solve()

    def _set_option(self, name: str, value: Any) -> None:
        self.model.options = replace(self.model.options, **{name: value})
        self.solve()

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
        self.menu.draw(form, self.solver, self._choose)
        student_panel.load_button(self.app, canvas, form.row(24, 2), self._choose)
        form.row(2, 0)
        if model.maze.rows:
            tip = f"One of the scenario's {len(model.maze.rows):,} problems, from shortest to longest"
            form.number("Problem", model.maze.row + 1, self._pick_row, (1, len(model.maze.rows)), tip=tip)
        if self.solver == "genetic":
            settings.draw(form, model.options.evolution, partial(self._set_option, "evolution"))
        else:
            self._draw_guidance(form)
        again = partial(self._set_option, "seed", fresh_seed()) if SOLVERS[self.solver].seeded else self.solve
        foot = Form(canvas, form.rect.move_to(h=_FOOT_HEIGHT).move_to(bottom=form.rect.bottom))
        hint = Rect(foot.rect.left, foot.rect.top - 46, foot.rect.w, 40)
        about, summary = form.row(0).move(0, 8), SOLVERS[self.solver].summary
        about.h = canvas.paragraph_height(summary, about.w, theme.SMALL)
        if about.bottom + 8 <= hint.top:
            canvas.paragraph(summary, about, theme.SMALL)
        if about.top <= hint.top:
            canvas.paragraph(_HINT, hint, theme.Style(13), theme.MUTED)
        self._draw_brushes(canvas, foot.row(50, 6))
        walker, tip = model.cast.value.named(model.character), "Who walks the route: choose or make a character"
        button(
            canvas, foot.row(40, 6), walker.name, self._open_cast, key="V", icon=walker.look, name="Characters", tip=tip
        )
        left, right = columns(foot.row(30), 2, 4)
        button(canvas, left, "Again", again, key="R", style=theme.SMALL_STRONG)
        tip = "Remove the inner walls, the mud and the water"
        button(canvas, right, "Clear", self._clear, key="C", style=theme.SMALL_STRONG, tip=tip)

    def _draw_brushes(self, canvas: Canvas, row: Rect) -> None:
        model, costs = self.model, list(_BRUSHES)
        for (cost, name), cell in zip(_BRUSHES.items(), columns(row, len(costs), 4), strict=True):
            tip = f"Paint {name}" + (f", which costs {cost} to step onto" if cost else "") + " (Q changes the brush)"
            pick, chosen = partial(setattr, model, "brush", cost), cost == model.brush
            button(canvas, cell, "", pick, name=name.capitalize(), selected=chosen, tip=tip)
            if cost == WALL:
                canvas.sprite("bricks", (cell.centerx, cell.top + 17))
            else:
                canvas.image(terrain.tile(cost, canvas.thickness(22)), (cell.centerx, cell.top + 17))
            label, colour = f"{name.capitalize()} {cost or ''}".strip(), theme.INK if chosen else theme.BONE
            canvas.text(label, (cell.centerx, cell.bottom - 12), theme.Style(13, 600), colour, "center")
        shortcut(canvas, "Q", partial(setattr, model, "brush", costs[(costs.index(model.brush) + 1) % len(costs)]))

    def _draw_guidance(self, form: Form) -> None:
        options = self.model.options_for(self.solver)
        draw_guess(form, self.solver, options, self._set_option)
        if SOLVERS[self.solver].diagonal:
            tip = "Eight neighbours, at cost 1 and √2, with no corner cutting"
            change = partial(self._set_option, "diagonal")
            checkbox(form.canvas, form.row(), "Diagonal steps", options.diagonal, change, tip)

    def draw_on_board(self, canvas: Canvas) -> None:
        self.evolution.draw_on_board(canvas)
        super().draw_on_board(canvas)
        if self.model.view.revealed:  # over the ends, since the tile at fault may be one
            student_panel.draw_invalid_route(canvas, self.model.view.camera, self.run)

    def draw_panel(self, canvas: Canvas, rect: Rect) -> None:
        solver, why = SOLVERS[self.solver], self.model.view.show.why
        if solver.student:
            self.log.draw(canvas, student_panel.draw(canvas, rect, self.solver, self.run))
            return
        rect = self._draw_heading(canvas, rect)
        if why and not self.shows_log:
            why_panel.draw(canvas, rect, self.model.view, why, solver, asking=self.is_asking)
        elif self.evolution.generations and not self.shows_log:
            self.evolution.draw(canvas, rect)
        else:
            self.log.draw(canvas, panels.about(canvas, rect, solver.title, solver.summary))

    def _draw_heading(self, canvas: Canvas, column: Rect) -> Rect:
        """Returns the rest of the column."""
        model, row = self.model, column.move_to(h=28)
        switch = row.move_to(w=100).move_to(right=row.right)
        title = self.evolution.title or solver_title(self.solver, replace(model.options, heuristic=None))
        end = canvas.text(
            title, (row.left + 4, row.centery), theme.Style(18, 700), theme.AMBER, width=row.w - 108
        ).right
        why = model.view.show.why
        count = f"{why.expanded:,} expanded" if why and why.method.figures else ""
        if end + canvas.measure(count, theme.SMALL) + 14 <= switch.left:
            canvas.text(count, (switch.left - 8, row.centery + 1), theme.SMALL, theme.STONE6, "midright")
        choices(canvas, switch, ("Why", "Log"), self.shows_log, lambda place: setattr(self, "shows_log", bool(place)))
        shortcut(canvas, "L", partial(setattr, self, "shows_log", not self.shows_log))
        if model.puzzle.board.costs is not None and not SOLVERS[self.solver].weighted:
            row.h += 22
            canvas.text("It takes no account of mud or water.", (row.left + 4, row.bottom - 8), theme.SMALL, theme.RUST)
        return panels.below(row, column)
