"""The chart in the lab's right-hand column, with its switches and exports."""

import io
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.background import Check, Worker
from game.lab.comparison import chart
from game.lab.export import KINDS, export
from game.lab.figures import CHARTED, METRICS
from game.lab.samples import Chart, Sample
from game.ui.common.browser import ask_to_save
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, choices, columns, panel
from game.ui.shell.app import App


def _renderer() -> Callable[..., bytes]:
    from game.lab.charts import render  # matplotlib takes 30 MB, which only those who draw a chart should pay

    return render


class ChartPanel:
    def __init__(self, app: App) -> None:
        self.app, self.worker = app, Worker()
        self.samples: tuple[Sample, ...] = ()
        self.subject, self.metric, self.lines = "", "expanded", False
        self.picture: pygame.Surface | None = None
        self._drawn: object = None

    def begin(self, subject: str, *, lines: bool) -> None:
        """A comparison has started, which gives matplotlib time to load."""
        self.samples, self.picture, self._drawn = (), None, None
        self.subject, self.lines = subject, lines
        self.worker.start(lambda _: _renderer(), lambda _: None)

    def close(self) -> None:
        self.worker.cancel()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        room = panel(canvas, rect)
        names = list(CHARTED if any(run.length != run.steps for run in self.samples) else METRICS)
        self.metric = self.metric if self.metric in names else names[0]
        labels = [name.capitalize() for name in names]
        top, bottom = Rect(room.topleft, (room.w, 28)), Rect(room.left, room.bottom - 28, room.w, 28)
        choices(canvas, top, labels, names.index(self.metric), lambda index: setattr(self, "metric", names[index]))
        style = Rect(bottom.topleft, (140, bottom.h))
        choices(canvas, style, ("Bars", "Lines"), self.lines, lambda index: setattr(self, "lines", bool(index)))
        saves = Rect(bottom.right - 212, bottom.top, 212, bottom.h)
        canvas.text("Export", (saves.left - 8, saves.centery), theme.LABEL, theme.MUTED, "midright")
        for kind, cell in zip(KINDS, columns(saves, len(KINDS), 4), strict=True):
            button(canvas, cell, kind.upper(), partial(self._ask_to_export, kind), style=theme.SMALL_STRONG)
        area = Rect(room.left, top.bottom + 8, room.w, bottom.top - top.bottom - 16)
        self._redraw_if_stale(area.size, canvas.scale)
        if self.picture is None:
            canvas.text("Drawing the chart…", area.center, colour=theme.MUTED, anchor="center")
        else:
            with canvas.clipped(area):
                canvas.image(self.picture, area.center)

    def _ask_to_export(self, kind: str) -> None:
        write = partial(export, chart=self._chart)
        ask_to_save(self.app, "Export", f"comparison.{kind}", write)

    @property
    def _chart(self) -> Chart:
        return chart(self.samples, self.metric, self.lines, self.subject)

    def _redraw_if_stale(self, size: tuple[int, int], scale: float) -> None:
        shown = self._chart
        if self.worker.busy or self._drawn == (shown, size, scale):
            return
        wanted = self._drawn = shown, size, scale

        def render(_: Check) -> pygame.Surface:
            return pygame.image.load(io.BytesIO(_renderer()(shown, "png", size, scale, on_screen=True)))

        def show(picture: pygame.Surface) -> None:
            if self._drawn is wanted:
                self.picture = picture.convert()

        self.worker.start(render, show)
