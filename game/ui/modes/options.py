"""What the two set-up screens share: choices in a column, and beside them the board that those choices make."""

from collections.abc import Callable

import pygame
from pygame import Rect

from game.content.level import Level
from game.files import InputError
from game.rng import fresh_seed
from game.ui.battle.thumbnail import paint_level
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.kit.widgets import bars, button, panel, text_field
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_SETTLE_SECONDS = 0.12  # so that a slider being dragged does not build a board for every stop


class OptionsScreen(Screen):
    title = subtitle = start_label = ""
    help_keys = (("Arrows Tab", "Choose"), ("Enter", "Change, or type a number"), ("N", "New seed"), ("Space", "Start"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._picture: pygame.Surface | None = None
        self._changed_at: float | None = None

    def level(self) -> Level:
        raise NotImplementedError

    def start(self) -> None:
        raise NotImplementedError

    def draw_choices(self, form: Form) -> None:
        raise NotImplementedError

    def draw_footer(self, canvas: Canvas, room: Rect) -> None:
        raise NotImplementedError

    def open(self, screen: Screen) -> None:
        self._picture = None  # megabytes that are soon made again
        self.app.push(screen)

    def changed(self) -> None:
        self._changed_at = self.app.now
        self.app.speaker.play("select")

    def update(self, seconds: float) -> None:
        if self._changed_at is not None and self.app.now >= self._changed_at + _SETTLE_SECONDS:
            self._picture = self._changed_at = None

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        top, bottom = bars(canvas, self.title, self.subtitle, 720)
        column = Rect(theme.GAP, theme.BAR + theme.GAP, theme.COLUMN, canvas.rect.h - 2 * (theme.BAR + theme.GAP))
        self.draw_preview(canvas, Rect(column.right + theme.GAP, column.y, top.right - column.right - 8, column.h))
        self.draw_choices(Form(canvas, panel(canvas, column)))
        start = Rect(bottom.right - 220, bottom.y, 220, bottom.h)
        button(canvas, start, self.start_label, self.start, key="Space", selected=True, style=theme.HEADING)
        self.draw_footer(canvas, Rect(bottom.topleft, (start.x - bottom.x - theme.GAP, bottom.h)))
        button(canvas, Rect(top.right - 100, top.y + 2, 100, 32), "Back", self.app.pop, key="Esc")

    def draw_preview(self, canvas: Canvas, rect: Rect) -> None:
        size = canvas.pixels(rect).size
        if self._picture is None or self._picture.size != size:
            self._picture = paint_level(self.level(), size)
        canvas.image(self._picture, rect.topleft, "topleft")


def seed_field(form: Form, seed: int, change: Callable[[int], object]) -> None:
    def typed(text: str) -> None:
        if not text.strip().isdecimal():
            raise InputError("The seed must be a whole number")
        change(int(text))

    row = form.labelled("Seed", "The same choices and seed always give the same board.")
    text_field(form.canvas, Rect(row.topleft, (row.w - 84, row.h)), "Seed", str(seed), typed, max_length=15)
    fresh = Rect(row.right - 80, row.y, 80, row.h)
    button(form.canvas, fresh, "New", lambda: change(fresh_seed()), key="N", style=theme.SMALL_STRONG)
