"""Choosing a horde."""

from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.content.generation.layouts import WILDS
from game.content.level import Level
from game.rng import fresh_seed
from game.session.modes.horde import Horde, HordePlan
from game.ui.battle import BattleScreen
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.form import Form
from game.ui.kit.widgets import checkbox, choices
from game.ui.modes.options import OptionsScreen, seed_field
from game.ui.shell.app import App

_COUNTS = 300, 1000, 3000, 10_000
_LIMITS = 100, 10_000
_ADVICE = (
    ("Feed the altars.", "They lie in the keep's four gates, and each takes four creatures. Then the stairs open."),
    ("Steer.", "A river runs to the nearest light. Stand behind the gate that is still hungry."),
    ("Pull the lever.", "It shuts one end of the keep and opens the other, and the whole horde swings round."),
    ("Hold.", "A gate whose altars are sated lets the river in. Boulders, oil and braziers buy time."),
)


class HordeSetup(OptionsScreen):
    title, start_label = "Horde", "Begin"
    subtitle = "Three lanterns in a keep, and everything outside it running at them."
    help_text = _ADVICE

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.plan = HordePlan(_COUNTS[1], fresh_seed())

    def level(self) -> Level:
        return self.plan.level()

    def start(self) -> None:
        self.open(BattleScreen(self.app, Horde(self.plan)))

    def _set(self, **changes: Any) -> None:
        self.plan = replace(self.plan, **changes)
        self.changed()

    def draw_choices(self, form: Form) -> None:
        canvas, plan, layouts = form.canvas, self.plan, list(WILDS)
        form.heading("Creatures")
        chosen = _COUNTS.index(plan.creatures) if plan.creatures in _COUNTS else -1
        choices(canvas, form.row(), [f"{n:,}" for n in _COUNTS], chosen, lambda at: self._set(creatures=_COUNTS[at]))
        form.number("Number", plan.creatures, lambda count: self._set(creatures=count), _LIMITS, 100)
        tip = "Rats, hounds and spitters among the husks. Where the two rivers meet, they fight."
        checkbox(canvas, form.row(), "Two rival families", plan.rivals, lambda rivals: self._set(rivals=rivals), tip)
        form.heading("Ground")
        names = [layout.capitalize() for layout in layouts]
        choices(canvas, form.row(), names, layouts.index(plan.layout), lambda at: self._set(layout=layouts[at]))
        seed_field(form, plan.seed, lambda seed: self._set(seed=seed))
        form.row(6)
        form.heading("How to win")
        for heading, advice in _ADVICE:
            spans = (heading, theme.AMBER), " ", advice
            room = form.row(canvas.paragraph_height(spans, form.rect.w, theme.SMALL), 10)
            canvas.paragraph(spans, room, theme.SMALL, theme.STONE6)

    def draw_footer(self, canvas: Canvas, room: Rect) -> None:
        line = "The rules are those of any battle, and so is the forecast: every creature's move is shown."
        canvas.text(line, room.midleft, colour=theme.MUTED, width=room.w)
