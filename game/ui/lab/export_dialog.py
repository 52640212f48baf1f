"""Exporting from the lab: the search or the race on show, or mazes to print. Each has a preview."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.background import Check, Worker
from game.files import printable, write_file
from game.lab.comparison import with_settings
from game.lab.export import PICTURES, draw_searches
from game.lab.handout import LAYOUTS, MOST_MAZES, PAPERS, Handout, Sheet, check_printable, generated, why_no_worksheet
from game.ui.common.browser import ask_for_file
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.kit.widgets import button, checkbox, choices, columns, text_field
from game.ui.lab.model import LabModel
from game.ui.lab.race_view import RaceView
from game.ui.shell.app import App

_KINDS = PICTURE, ANIMATION, WORKSHEET, HANDOUT = "A picture", "An animation", "A worksheet", "Mazes to print"
_SPEEDS = {"Slow": 0.5, "Usual": 1, "Fast": 4}
_SIZE, _SETTINGS_WIDTH, _PREVIEW_DPI = (1040, 660), 290, 100
Drawing = Callable[[Check], bytes]


class ExportDialog(Dialog):
    help_text = (
        ("A picture.", "The search or the race as it stands at the playhead, or its result, on white."),
        ("An animation.", "The whole of it, as a GIF for a slide."),
        ("A worksheet.", "The board with blanks for a student to fill in, and then the answers."),
        ("Mazes to print.", "This maze, and more like it if it was carved here, with answers."),
    )

    def __init__(self, app: App, model: LabModel, race: RaceView | None = None) -> None:
        super().__init__(app)
        view, self.maze = model.view, model.maze
        shows = [lane.board.show for lane in race.lanes] if race else [view.show]
        self.searches = [
            found._replace(subject=with_settings(self.maze.title, [found.run.solver], found.options))
            for found in (show.search for show in shows)
            if found
        ]
        transport, self.pace = race.transport if race else view.transport, race.walks[0].pace if race else None
        if race:
            midway = len(self.searches) > 1 and any(walk.run and transport.step < walk.last_tick for walk in race.walks)
        else:  # only a search that is there to be studied counts its steps as a picture does
            midway = view.show.walked and not view.revealed
        self.step = transport.step if midway else None
        self.at_playhead = midway and not transport.playing
        self.kind, self.format, self.speed = PICTURE if self.searches else HANDOUT, 0, 1
        self.handout, self.count = Handout(), 1
        self.worker, self.saving = Worker(), False
        self.preview: pygame.Surface | None = None
        self._previewed: object = None

    @property
    def is_moving(self) -> bool:
        return self.worker.busy

    def close(self) -> None:
        self.worker.cancel()

    def _drawing(self, kind: str, *, preview: bool = False) -> Drawing:
        """It runs on another thread, and so takes the settings as they are now."""
        handout, maze, dpi = self.handout, self.maze, _PREVIEW_DPI if preview else 200
        if self.kind != HANDOUT:
            step, speed = (
                self.step if self.at_playhead and self.kind != ANIMATION else None,
                [*_SPEEDS.values()][self.speed],
            )
            drawing = partial(
                draw_searches, self.searches, kind, step, worksheet=self.kind == WORKSHEET, pace=self.pace
            )
            return lambda check: drawing(speed=speed, dpi=dpi, check=check)
        count, recipe = min(self.count, handout.per_page) if preview else self.count, maze.recipe

        def draw(_: Check) -> bytes:
            from game.lab.paper.worksheet import worksheet

            check_printable(maze.puzzle.board.width, maze.puzzle.board.height)
            sheets = [Sheet(maze.puzzle, maze.title)]
            if recipe:
                sheets += generated(
                    count - 1, recipe.width, recipe.height, recipe.seed + 1, recipe.generator, recipe.braid
                )
            return worksheet(sheets, replace(handout, answers=handout.answers and not preview), kind, dpi)

        return draw

    def update(self, seconds: float) -> None:
        try:
            self.worker.poll()
        finally:
            self.saving &= self.worker.busy
        wanted = self.kind, self.at_playhead, self.handout, self.count
        if wanted != self._previewed and not self.worker.busy:
            self._previewed, self.preview, draw = wanted, None, self._drawing("png", preview=True)
            self.worker.start(
                lambda check: pygame.image.load(io.BytesIO(draw(check))), partial(setattr, self, "preview")
            )

    def _save(self) -> None:
        kind = {PICTURE: PICTURES[self.format], ANIMATION: "gif"}.get(self.kind, "pdf")
        stem = (
            "mazes" if self.kind == HANDOUT else "race" if self.searches[1:] else Path(self.searches[0].run.solver).stem
        )
        draw = self._drawing(kind)

        def write(path: Path) -> None:
            def saved(data: bytes) -> None:
                write_file(path, data)
                self.app.close_dialogs()
                self.app.notify(f"Saved {printable(path.name)}")

            self.app.pop()
            self.saving = True
            self.worker.start(draw, saved)

        ask_for_file(self.app, "Export", f"{stem}.{kind}", write)

    def draw(self, canvas: Canvas) -> None:
        room = self.frame(canvas, _SIZE, "Export")
        form = Form(canvas, room.move_to(w=_SETTINGS_WIDTH))
        for kind in _KINDS:
            tip = self._obstacle(kind)
            pick = None if tip else partial(setattr, self, "kind", kind)
            button(canvas, form.row(34, 4), kind, pick, selected=kind == self.kind, tip=tip)
        form.row(8)
        if self.kind == HANDOUT:
            self._draw_handout(form)
        elif self.kind == ANIMATION:
            form.heading("Speed")
            choices(canvas, form.row(28, 10), list(_SPEEDS), self.speed, partial(setattr, self, "speed"))
            canvas.paragraph(self.help_text[1][1] + " This is its last frame.", form.row(80), theme.SMALL, theme.MUTED)
        else:
            self._draw_still(form)
        save, cancel = columns(form.rect.move_to(h=40).move_to(bottom=room.bottom), 2)
        label, action = ("Saving…", None) if self.saving else ("Save…", self._save)
        button(canvas, save, label, action, key="S", name="Save", selected=not self.saving)
        button(canvas, cancel, "Cancel", self.app.pop, key="Esc")
        self._draw_preview(canvas, room.move(_SETTINGS_WIDTH + 20, 0).clip(room))

    def _obstacle(self, kind: str) -> str:
        if kind != HANDOUT and not self.searches:
            return "Run a solver in the Solve tab first"
        return why_no_worksheet(self.searches).capitalize() if kind == WORKSHEET else ""

    def _draw_still(self, form: Form) -> None:
        if self.kind == PICTURE:
            form.heading("Format")
            names = [each.upper() for each in PICTURES]
            choices(form.canvas, form.row(28), names, self.format, partial(setattr, self, "format"))
        if self.step is not None:
            form.heading("Moment")
            whole = "The result" if self.kind == PICTURE else "The start"
            moments = whole, f"{'Tick' if self.pace else 'Step'} {self.step:,}"
            choices(form.canvas, form.row(28), moments, self.at_playhead, partial(setattr, self, "at_playhead"))

    def _draw_handout(self, form: Form) -> None:
        canvas, handout, layouts, papers = form.canvas, self.handout, list(LAYOUTS), list(PAPERS)

        def change(name: str, value: object) -> None:
            self.handout = replace(self.handout, **{name: value})  # type: ignore[arg-type]

        form.heading("Title")
        text_field(canvas, form.row(32, 10), "Title", handout.title, partial(change, "title"), max_length=70)
        if self.maze.recipe:
            tip = "This maze, and then those with the next seeds"
            form.number("Mazes", self.count, partial(setattr, self, "count"), (1, MOST_MAZES), tip=tip)
            row, chosen = form.labelled("To a page"), layouts.index(handout.per_page)
            choices(canvas, row, list(map(str, layouts)), chosen, lambda place: change("per_page", layouts[place]))
        names, chosen = [paper.capitalize() for paper in papers], papers.index(handout.paper)
        choices(canvas, form.labelled("Paper"), names, chosen, lambda place: change("paper", papers[place]))
        checkbox(canvas, form.row(34), "Answers at the end", handout.answers, partial(change, "answers"))

    def _draw_preview(self, canvas: Canvas, area: Rect) -> None:
        canvas.box(area, theme.INK, theme.STONE2)
        if self.preview is None:
            canvas.text("Drawing…" if self.worker.busy else "", area.center, colour=theme.MUTED, anchor="center")
            return
        size = self.preview.get_rect().fit(canvas.pixels(area.inflate(-16, -16))).size
        if max(abs(size[0] - self.preview.width), abs(size[1] - self.preview.height)) > 2:
            self.preview = pygame.transform.smoothscale(self.preview.convert(), size)
        canvas.image(self.preview, area.center)
