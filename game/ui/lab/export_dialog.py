"""Exporting from the lab: the search on show, as a picture or an animation, or mazes to print. Each has a preview."""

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
from game.lab.export import PICTURES, draw_search
from game.lab.handout import LAYOUTS, MOST_MAZES, PAPERS, Handout, Sheet, check_printable, generated
from game.ui.common.browser import ask_for_file
from game.ui.common.dialogs import Dialog
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.kit.widgets import button, checkbox, choices, columns, text_field
from game.ui.lab.model import LabModel
from game.ui.shell.app import App

_KINDS = PICTURE, ANIMATION, HANDOUT = "A picture", "An animation", "Mazes to print"
_SIZE, _SETTINGS_WIDTH, _PREVIEW_DPI = (1040, 660), 290, 100
Drawing = Callable[[Check], bytes]


class ExportDialog(Dialog):
    help_text = (
        ("A picture.", "The search as it stands at the playhead, or its result, on white."),
        ("An animation.", "The whole search in about ten seconds, as a GIF for a slide."),
        ("Mazes to print.", "This maze, and more like it if it was carved here, with doors and answers."),
    )

    def __init__(self, app: App, model: LabModel) -> None:
        super().__init__(app)
        show, self.maze = model.view.show, model.maze
        self.search, self.fine = show.search, show.replay.fine
        if found := self.search:
            self.search = found._replace(subject=with_settings(self.maze.title, [found.run.solver], found.options))
        self.step = None if model.view.revealed else model.view.transport.step
        self.at_playhead = self.step is not None and not model.view.transport.playing
        self.kind, self.format = PICTURE if self.search else HANDOUT, 0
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
        search, handout, maze, dpi = self.search, self.handout, self.maze, _PREVIEW_DPI if preview else 200
        if search and self.kind != HANDOUT:
            step = self.step if self.at_playhead and self.kind == PICTURE else None
            return lambda check: draw_search(search, kind, step, fine=self.fine, dpi=dpi, check=check)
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
        kind = {PICTURE: PICTURES[self.format], ANIMATION: "gif", HANDOUT: "pdf"}[self.kind]
        stem = Path(self.search.run.solver).stem if self.search and self.kind != HANDOUT else "mazes"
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
            pick = partial(setattr, self, "kind", kind) if self.search or kind == HANDOUT else None
            tip = "" if pick else "Run a solver in the Solve tab first"
            button(canvas, form.row(34, 4), kind, pick, selected=kind == self.kind, tip=tip)
        form.row(8)
        if self.kind == HANDOUT:
            self._draw_handout(form)
        elif self.kind == PICTURE:
            form.heading("Format")
            choices(
                canvas, form.row(28), [each.upper() for each in PICTURES], self.format, partial(setattr, self, "format")
            )
            if self.step is not None:
                form.heading("Moment")
                moments = "The result", f"Step {self.step:,}"
                choices(canvas, form.row(28), moments, self.at_playhead, partial(setattr, self, "at_playhead"))
        else:
            canvas.paragraph(self.help_text[1][1] + " This is its last frame.", form.row(80), theme.SMALL, theme.MUTED)
        save, cancel = columns(form.rect.move_to(h=40).move_to(bottom=room.bottom), 2)
        label, action = ("Saving…", None) if self.saving else ("Save…", self._save)
        button(canvas, save, label, action, key="S", name="Save", selected=not self.saving)
        button(canvas, cancel, "Cancel", self.app.pop, key="Esc")
        self._draw_preview(canvas, room.move(_SETTINGS_WIDTH + 20, 0).clip(room))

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
