"""Choosing a descent."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.content.generation.labyrinth import DANGERS
from game.content.level import Level
from game.mazes import GENERATORS
from game.rng import fresh_seed
from game.session.choice import Choice
from game.session.descent import DARK_WORTH, LARGEST, SMALLEST, Descent, Scores
from game.session.modes.maze_floor import MazeFloor
from game.ui.common.dialogs import Menu
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.kit.widgets import button, checkbox, choices, columns
from game.ui.modes.descent import open_floor
from game.ui.modes.options import OptionsScreen, seed_field
from game.ui.shell.app import App

_SIZES = {"Small": (7, 5), "Medium": (15, 10), "Large": (30, 20), "Vast": (60, 40)}


class MazeSetup(OptionsScreen):
    title, start_label = "Maze mode", "Descend"
    subtitle = "Each floor is larger than the last. Go down for as long as anyone is left."
    help_text = MazeFloor.help_text

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scores = Scores(app.notify)
        self.plan = replace(self.scores.records.plan, seed=fresh_seed())

    def level(self) -> Level:
        return Descent(self.plan).level()

    def start(self) -> None:
        self.scores.choose(self.plan)
        first = Descent(self.plan)

        def start_again() -> None:
            self.scores.move(first, None)
            self._descend(first)

        if first in self.scores.records.waiting:
            answers = Choice("Go on with it", partial(self._descend, first)), Choice("Start it again", start_again, "A")
            self.app.push(Menu(self.app, "You have begun this floor", answers))
        else:
            self._descend(first)

    def _descend(self, descent: Descent) -> None:
        self.open(open_floor(self.app, descent, self.scores))

    def _set(self, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)
        self.changed()

    def draw_choices(self, form: Form) -> None:
        canvas, plan, sizes, dangers = form.canvas, self.plan, list(_SIZES.values()), list(DANGERS)
        form.heading("First floor, in cells")
        chosen = sizes.index((plan.width, plan.height)) if (plan.width, plan.height) in sizes else -1
        choices(canvas, form.row(), list(_SIZES), chosen, lambda at: self._set(width=sizes[at][0], height=sizes[at][1]))
        form.number("Width", plan.width, lambda width: self._set(width=width), (SMALLEST, LARGEST))
        form.number("Height", plan.height, lambda height: self._set(height=height), (SMALLEST, LARGEST))
        form.heading("Generator")
        cells = (cell for _ in range(0, len(GENERATORS), 2) for cell in columns(form.row(), 2, 4))
        for (name, generator), cell in zip(GENERATORS.items(), cells, strict=False):
            choose, style = partial(self._set, generator=name), theme.SMALL_STRONG
            selected = name == plan.generator
            button(canvas, cell, generator.title, choose, selected=selected, tip=generator.summary, style=style)
        form.row(4)
        tip = "The share of dead ends that are opened into loops. At 0% the maze is perfect."
        form.share("Braid", plan.braid, lambda braid: self._set(braid=braid), tip)
        seed_field(form, plan.seed, lambda seed: self._set(seed=seed))
        form.heading("Danger")
        names = [name.capitalize() for name in dangers]
        choices(canvas, form.row(), names, dangers.index(plan.danger), lambda at: self._set(danger=dangers[at]))
        canvas.paragraph(DANGERS[plan.danger].about, form.row(40), theme.SMALL, theme.MUTED)
        tip = f"See only what your lanterns show, and remember the rest. Scores {DARK_WORTH:g} times as much."
        checkbox(canvas, form.row(), "Darkness", plan.dark, lambda dark: self._set(dark=dark), tip)
        row = form.row()
        canvas.text("Score multiplier", row.midleft, theme.SMALL, theme.MUTED)
        canvas.text(f"×{plan.worth:g}", row.midright, theme.NUMBER, theme.AMBER, "midright")

    def draw_preview(self, canvas: Canvas, rect: Rect) -> None:
        if not self.plan.dark:
            super().draw_preview(canvas, rect)
            return
        canvas.sprite("candle", (rect.centerx, rect.centery - 50), 6)
        canvas.text("You will have to find the way", (rect.centerx, rect.centery + 20), theme.TITLE, anchor="center")
        line = "Signs point to the seals and the stairs. The walls between are yours to discover."
        canvas.text(line, (rect.centerx, rect.centery + 52), colour=theme.MUTED, anchor="center")

    def draw_footer(self, canvas: Canvas, room: Rect) -> None:
        records = self.scores.records
        canvas.text(self.scores.best, room.midleft, theme.STRONG, theme.AMBER if records.best_score else theme.MUTED)
        right = room.right
        for place, descent in enumerate(records.waiting):
            rect = Rect(0, room.y, 150 if place else 250, room.h).move_to(right=right)
            width, height, *_ = descent.maze
            tip = f"{width}×{height} cells, seed {descent.plan.seed}, {descent.score:,} points so far."
            label = f"Or floor {descent.depth}" if place else f"Continue from floor {descent.depth}"
            go_on, key = partial(self._descend, descent), None if place else "C"
            button(canvas, rect, label, go_on, key=key, tip=tip, name=f"continue {place}")
            right = rect.left - 6
