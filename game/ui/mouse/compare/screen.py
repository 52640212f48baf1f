"""The screen that answers whether a mouse got better. It is kept while a maze is watched, and goes on running."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec
from pygame import Rect

from game.files import write_file
from game.mouse.comparison import Comparison
from game.mouse.courses import Course
from game.mouse.rows import read_rows, write_rows
from game.mouse.setup import Setup
from game.session.mouse.bench import GENERATED, Bench, Plan, Rival
from game.session.mouse.entrants import Entrant, latest, name_of
from game.session.mouse.saved import SavedMice, SavedMouse
from game.ui.common.browser import Browser, ask_to_save
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.widgets import bars, button, checkbox, panel, text_field
from game.ui.mouse.chrome import Entry, body_of, button_row
from game.ui.mouse.compare.results import BETTER, WORSE, Results
from game.ui.mouse.library import typed_path
from game.ui.mouse.mice_dialog import MiceDialog
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_INVITATION = (
    "Run a mouse over many mazes, beside another mouse or a baseline. To see whether a change helps, compare once, "
    "save the baseline, change your mouse, and compare again."
)


class CompareScreen(Screen):
    help_text = (
        ("A maze is worse", "if it is no longer solved, or its best run, its mms score or its crashes went up."),
        ("A baseline", "is a mouse's rows, saved here or by watershed mouse -o. A saved mouse remembers its own."),
        ("The chart", "shows the mean that is selected. Click a bar or a maze to watch it; C then comes back here."),
        ("Motion and Trial", "hold here as they are set on the mouse's screen."),
    )
    help_keys = (
        ("Space", "Compare, or stop"),
        ("PageUp PageDown", "Turn the page"),
        ("Tab", "Move between the controls"),
    )

    def __init__(
        self,
        app: App,
        saved: SavedMice,
        plan: Plan,
        conditions: Setup,
        watch: Callable[[Course, Bench], object],
        before_build: Callable[[list[SavedMouse]], object],
    ) -> None:
        super().__init__(app)
        self.saved, self.plan, self.conditions, self.watch = saved, plan, conditions, watch
        self.before_build = before_build
        self.bench: Bench | None = None
        self.results = Results(self._course_of, self._watch)
        self.choose_mouse(plan.mouse)

    def update(self, seconds: float) -> None:
        if self.bench:
            self.bench.poll()

    def stop(self) -> None:
        if self.bench:
            self.bench.stop()

    def on_pointer(self, event: Pointer) -> None:
        self.results.pager.take_pointer(event)

    def on_drop(self, path: Path) -> bool:
        (self._choose_baseline if path.suffix.lower() in (".csv", ".json") else self._choose_mazes)(path)
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        top, bottom = bars(canvas, "Compare", " ".join(self.conditions.conditions()))
        body, bench = body_of(canvas), self.bench
        self._draw_plan(canvas, panel(canvas, Rect(body.topleft, (body.w, 76))))
        rest, comparison = Rect(body.left, body.top + 84, body.w, body.h - 84), bench.comparison if bench else None
        if bench and comparison:
            self.results.draw(canvas, rest, comparison, (bench.plan.rival_name, name_of(bench.plan.mouse)))
        elif bench and bench.trouble:
            canvas.paragraph(bench.trouble, panel(canvas, rest), theme.CODE, theme.RUST)
        elif not bench:
            canvas.paragraph(
                _INVITATION, Rect(0, 0, 620, 90).move_to(center=rest.center), colour=theme.MUTED, centred=True
            )
        self._draw_foot(canvas, bottom)
        whole = bench is not None and bench.is_whole
        entries = (
            Entry(
                "Save baseline",
                "Ctrl+S",
                self._save_baseline if whole else None,
                "The mouse's rows, to compare with later.",
            ),
            Entry("Export chart", "E", partial(self._export, comparison) if comparison else None, "As .png or .svg."),
            Entry("Help", "F1", self.show_help),
            Entry("Back", "Esc", self.app.pop),
        )
        button_row(canvas, top, entries)

    def _draw_plan(self, canvas: Canvas, room: Rect) -> None:
        plan, row = self.plan, Rect(room.left, room.top + 22, 240, 34)
        rival = row.move(row.w + 24, 0)
        mazes = Rect(rival.right + 154, row.top, room.right - rival.right - 274, row.h)
        for label, area in ("Mouse", row), ("Against", rival), ("Mazes", mazes):
            canvas.text(label, (area.left, area.top - 13), theme.LABEL, theme.MUTED)
        button(
            canvas, row, name_of(plan.mouse), partial(self._ask, plan.mouse, self.choose_mouse), key="P", name="Mouse"
        )
        current = plan.mouse if isinstance(plan.rival, Path) else plan.rival
        button(canvas, rival, plan.rival_name, partial(self._ask, current, self._choose_rival), key="A", name="Against")
        browse = partial(self._browse, "A baseline", self._choose_baseline)
        button(canvas, Rect(rival.right + 6, row.top, 124, row.h), "Baseline", browse, key="B", tip="A file of rows.")
        named = str(plan.mazes[0]) if len(plan.mazes) == 1 else ""
        hint = (
            f"The {len(plan.mazes):,} that you opened"
            if plan.mazes
            else f"{GENERATED} generated ones, or type a folder"
        )
        text_field(canvas, mazes, "Mazes", named, self._type_mazes, max_length=1000, placeholder=hint)
        browse = partial(self._browse, "A folder of mazes", self._choose_mazes, wants_folder=True)
        button(canvas, Rect(mazes.right + 6, row.top, 114, row.h), "Browse", browse, key="O")

    def _draw_foot(self, canvas: Canvas, room: Rect) -> None:
        bench, busy = self.bench, bool(self.bench and self.bench.doing)
        go = Rect(room.topleft, (150, room.h))
        button(
            canvas, go, "Stop" if busy else "Compare", self.stop if busy else self._start, key="Space", selected=True
        )
        left = go.right + 16
        if self.plan.to_build:
            change = partial(setattr, self.plan, "builds_first")
            checkbox(canvas, Rect(left, room.top + 5, 120, 28), "Build first", self.plan.builds_first, change)
            left += 130
        if bench and busy:
            track = Rect(left, room.centery - 5, 300, 10)
            canvas.box(track, theme.INK, theme.STONE4, 1)
            canvas.fill(
                Rect(track.topleft, (track.w * len(bench.rows) // max(1, len(bench.sources)), track.h)), theme.AMBER
            )
            count = f": {len(bench.rows):,} of {len(bench.sources):,} mazes" * (bench.doing == "Running")
            canvas.text(bench.doing + count, (track.right + 12, room.centery))
        elif bench and (comparison := bench.comparison):
            colour = WORSE if comparison.worse else BETTER
            left = canvas.text(comparison.tally, (left, room.centery), theme.STRONG, colour).right + 16
            unmatched = f"{len(comparison.unmatched):,} more had no match to compare with." * bool(comparison.unmatched)
            notes = " ".join(filter(None, (bench.trouble, comparison.caveat, unmatched)))
            canvas.paragraph(notes, Rect(left, room.top, room.right - left, room.h), theme.SMALL, theme.RUST)

    def _ask(self, current: Entrant, choose: Callable[[Entrant], None]) -> None:
        self.app.push(MiceDialog(self.app, self.saved, current, lambda entrant, _: choose(entrant), "Choose"))

    def _browse(self, title: str, choose: Callable[[Path], None], *, wants_folder: bool = False) -> None:
        def chosen(path: Path) -> None:
            choose(path)
            self.app.pop()

        self.app.push(Browser(self.app, title, Path(), chosen, wants_folder=wants_folder))

    def choose_mouse(self, mouse: Entrant) -> None:
        """A saved one brings the mazes and the baseline that it had last time."""
        self.plan.mouse = mouse = latest(mouse, self.saved)
        if isinstance(mouse, SavedMouse):
            self.plan.mazes = self.plan.mazes or [Path(mouse.mazes)] * bool(mouse.mazes)
            self.plan.rival = Path(mouse.baseline) if mouse.baseline else self.plan.rival

    def _choose_rival(self, rival: Rival) -> None:
        self.plan.rival = rival

    def _choose_baseline(self, path: Path) -> None:
        read_rows(path)  # so that a wrong file is refused now
        self._choose_rival(path.absolute())

    def _choose_mazes(self, path: Path) -> None:
        self.plan.mazes = [path.absolute()]

    def _type_mazes(self, text: str) -> None:
        self.plan.mazes = [typed_path(text).absolute()] if text.strip() else []

    def _start(self) -> None:
        plan = self.plan
        self.saved.file.refresh()
        plan.mouse = latest(plan.mouse, self.saved)
        plan.rival = plan.rival if isinstance(plan.rival, Path) else latest(plan.rival, self.saved)
        if plan.builds_first:
            self.before_build(plan.to_build)
        self.bench, self.results = Bench(replace(plan), self.conditions), Results(self._course_of, self._watch)
        self._remember()

    def _remember(self) -> None:
        plan = self.plan
        mazes = str(plan.mazes[0]) if len(plan.mazes) == 1 else ""
        if isinstance(mouse := plan.mouse, SavedMouse) and self.saved.find(mouse.name):
            baseline = str(plan.rival) if isinstance(plan.rival, Path) else mouse.baseline
            plan.mouse = self.saved.change(mouse, partial(msgspec.structs.replace, mazes=mazes, baseline=baseline))

    def _course_of(self, maze: str) -> Course:
        assert self.bench
        source = self.bench.sources[maze]
        return source if isinstance(source, Course) else Course.open(source, self.bench.plan.wall)

    def _watch(self, maze: str) -> None:
        assert self.bench
        self.watch(self._course_of(maze), self.bench)
        self.app.pop()

    def _save_baseline(self) -> None:
        bench = self.bench
        assert bench

        def write(path: Path) -> None:
            write_rows(path, bench.rows)
            if name_of(bench.plan.mouse) == name_of(self.plan.mouse):
                self._choose_rival(path.absolute())
                self._remember()

        ask_to_save(self.app, "Save baseline", "baseline.json", write, endings=(".csv",))

    def _export(self, comparison: Comparison) -> None:
        def write(path: Path) -> None:
            from game.lab.mouse_chart import render  # matplotlib is slow to load

            write_file(path, render(comparison, path.suffix.lower().removeprefix(".")))

        ask_to_save(self.app, "Export chart", "comparison.png", write, endings=(".svg",))
