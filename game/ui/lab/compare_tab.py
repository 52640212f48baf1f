"""The Compare tab: the ticked solvers run in turn on this maze, or over a sweep of sizes, and become a chart."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.background import Check
from game.lab.comparison import compare, sweep, sweep_subject, with_settings
from game.lab.runs import Run
from game.lab.samples import Sample
from game.lab.solvers import SOLVERS
from game.nav.searches.request import Options
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.kit.pager import Pager
from game.ui.kit.widgets import button, checkbox
from game.ui.lab.chart_panel import ChartPanel
from game.ui.lab.model import MAX_CELLS_A_SIDE, LabModel
from game.ui.lab.panels import LogPanel
from game.ui.lab.show import Show
from game.ui.lab.student_panel import load_button
from game.ui.lab.tab import Tab
from game.ui.shell.app import App

_RUN_SECONDS, _PAUSE_SECONDS = 1.2, 0.6
_A_PAGE = 14
_SWEEP_SIZES = 5  # each has half the side of the next


class CompareTab(Tab):
    title = "Compare"

    def __init__(self, app: App, model: LabModel, log: LogPanel) -> None:
        super().__init__(app, model)
        self.log, self.chart = log, ChartPanel(app)
        self.ticked = dict.fromkeys(("dfs", "bfs", "astar", "genetic"), True)
        self.pager = Pager("Ticked solvers")
        self.largest, self.repeats = 40, 5
        self.samples: list[Sample] = []
        self.racing = self._hurrying = False
        self._waiting: list[str] = []
        self._pause = 0.0
        self._sweep_runs = self._runs_a_size = 0

    @property
    def panel_width(self) -> int:
        return 460 if self.chart.samples else super().panel_width

    @property
    def sweeping(self) -> bool:
        return self._sweep_runs > 0

    @property
    def status(self) -> str:
        if self.sweeping:
            return f"Sweeping: {len(self.samples):,} of {self._sweep_runs:,} runs"
        view = self.model.view
        if self.racing and self.samples and not view.revealed:
            return f"{SOLVERS[self.samples[-1].algorithm].title}. {view.show.caption(view.transport.step)}"
        return ""

    @property
    def solvers(self) -> list[str]:
        """A student's is ticked from when it is loaded."""
        return [name for name, solver in SOLVERS.items() if self.ticked.get(name, bool(solver.student))]

    @property
    def _options(self) -> Options:
        """Each solver has its usual heuristic. Diagonal steps only if all can take them, or it would be unfair."""
        options = self.model.options
        diagonal = options.diagonal and all(SOLVERS[name].diagonal for name in self.solvers)
        return replace(options, diagonal=diagonal, heuristic=None, weight=1)

    def maze_changed(self, *, settled: bool) -> None:
        self.racing, self._sweep_runs = False, 0
        self.model.rest("Tick two or more solvers, then run them")

    def _begin(self, subject: str, *, lines: bool) -> None:
        self.maze_changed(settled=True)
        self.samples = []
        self.chart.begin(with_settings(subject, self.solvers, self._options), lines=lines)

    def race(self) -> None:
        self._begin(self.model.maze.title, lines=False)
        self._waiting, self._race_options = self.solvers, self._options
        self._beside_students = any(SOLVERS[name].student for name in self._waiting)
        self.racing, self._hurrying, self._pause = True, False, 0

    def _run_next(self) -> None:
        def done(run: Run, search: Show) -> None:
            if self.samples and run.compiled != self.samples[0].compiled:  # the times so far cannot be compared with it
                self._waiting[:0] = [sample.algorithm for sample in self.samples] + [run.solver]
                self.samples = []
                return
            if run.fault:
                self.app.notify(str(run.fault))
            self.samples.append(self.model.write_log(run, self._race_options))
            self.model.view.present(search, _RUN_SECONDS, finished=self._hurrying)
            self._pause = 0 if self._hurrying else _PAUSE_SECONDS

        self.model.search(self._waiting.pop(0), self._race_options, done, walked=False, plain=self._beside_students)

    def _hurry(self) -> None:
        self._hurrying, self._pause = True, 0
        self.model.view.transport.seek(self.model.view.transport.length)

    def sweep(self) -> None:
        recipe, solvers, options = self.model.recipe, self.solvers, self._options
        mazes = self.repeats, recipe.seed, recipe.generator, recipe.braid
        self._begin(sweep_subject(*mazes), lines=True)
        sides = sorted({max(2, self.largest >> halvings) for halvings in range(_SWEEP_SIZES)})
        self._runs_a_size = self.repeats * len(solvers)
        self._sweep_runs, samples = len(sides) * self._runs_a_size, self.samples

        def work(check: Check) -> None:
            for sample in compare(sweep([(side, side) for side in sides], *mazes), solvers, options, check):
                check()
                samples.append(sample)

        self.model.worker.start(work, lambda _: self._end_sweep("The sweep is finished"))

    def _end_sweep(self, caption: str) -> None:
        self._chart_whole_sizes()
        self._sweep_runs = 0
        self.model.rest(caption)
        if failed := next((sample for sample in self.samples if sample.error), None):
            self.app.notify(str(failed.error))

    def _chart_whole_sizes(self) -> None:
        complete = len(self.samples) // self._runs_a_size * self._runs_a_size
        if complete != len(self.chart.samples):
            self.chart.samples = tuple(self.samples[:complete])

    def update(self, seconds: float) -> None:
        self.chart.worker.poll()
        if self.sweeping:
            self._chart_whole_sizes()
        elif self.racing and not self.model.worker.busy and self.model.view.transport.at_end:
            self._pause -= seconds
            if self._pause > 0:
                return
            if self._waiting:
                self._run_next()
            else:
                self.racing, self.chart.samples = False, tuple(self.samples)

    def draw_settings(self, form: Form) -> None:
        canvas, enough = form.canvas, len(self.solvers) > 1
        form.heading("Solvers")
        names, ticked = list(SOLVERS), self.solvers
        shown = self.pager.page(len(names), _A_PAGE)
        self.pager.draw(canvas, form.row(0, 0).move(0, -18).move_to(h=20))
        for name in names[shown.start : shown.stop]:
            tick, solver = partial(self.ticked.__setitem__, name), SOLVERS[name]
            checkbox(canvas, form.row(22, 2), solver.title, name in ticked, tick, solver.summary)
        load_button(self.app, canvas, form.row(24, 2).move(0, 2), lambda name: self.ticked.update({name: True}))
        need = "" if enough else "Tick two or more solvers first"
        form.heading("On this maze")
        if self.racing:
            button(canvas, form.row(34), "Skip to the chart", self._hurry, key="R", name="Run")
        else:
            button(canvas, form.row(34), "Run in turn", self.race if enough else None, key="R", tip=need, name="Run")
        form.heading("Over maze sizes")
        tip = "The side of the largest maze, in cells. They use the generator, seed and braid of the Carve tab."
        form.number("Largest", self.largest, partial(setattr, self, "largest"), (4, MAX_CELLS_A_SIDE), 20, tip)
        form.number("Repeats", self.repeats, partial(setattr, self, "repeats"), (1, 100), tip="Mazes of each size")
        form.row(0)
        if not self.sweeping:
            button(canvas, form.row(34), "Sweep", self.sweep if enough else None, key="N", tip=need)
            return
        button(
            canvas, form.row(34), "Cancel", lambda: self._end_sweep("The sweep was cancelled"), key="N", name="Sweep"
        )
        bar = form.row(10).move(0, 4)
        canvas.box(bar, theme.INK, theme.STONE3, 1)
        canvas.fill(Rect(bar.topleft, (bar.w * len(self.samples) // self._sweep_runs, bar.h)), theme.AMBER)

    def draw_panel(self, canvas: Canvas, rect: Rect) -> None:
        (self.chart if self.chart.samples else self.log).draw(canvas, rect)

    def close(self) -> None:
        self.chart.close()
