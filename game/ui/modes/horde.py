"""Choosing a horde."""

from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace
from pygame import Rect

from game.content.generation.horde import horde
from game.content.generation.layouts import WILDS
from game.content.level import Level
from game.rng import fresh_seed
from game.ui.battle import BattleScreen
from game.ui.common.dialogs import Choice
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import checkbox, choices
from game.ui.lab.tab import Form
from game.ui.loading import Loading
from game.ui.modes.options import OptionsScreen, seed_field
from game.ui.preparation import BATTLE_KERNELS
from game.ui.shell.app import App

_COUNTS = 300, 1000, 3000, 10_000
_LIMITS = 100, 10_000
_ADVICE = (
    ("Feed the altars.", "They lie in the keep's four gates, and each takes four creatures. Then the stairs open."),
    ("Steer.", "A river runs to the nearest light. Stand behind the gate that is still hungry."),
    ("Pull the lever.", "It shuts one end of the keep and opens the other, and the whole horde swings round."),
    ("Hold.", "A gate whose altars are sated lets the river in. Boulders, oil and braziers buy time."),
)


class HordePlan(Struct, frozen=True):
    """The arguments of `horde`."""

    creatures: int
    seed: int
    layout: str = "cave"
    rivals: bool = True

    def level(self) -> Level:
        return horde(**asdict(self))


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
        self.open(HordeBattle(self.app, self.plan))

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


class HordeBattle(BattleScreen):
    def __init__(self, app: App, plan: HordePlan) -> None:
        super().__init__(app, plan.level())
        self.plan = plan

    def subtitle(self) -> str:
        return f"{self.state.creature_count():,} left"

    def leaving_choices(self) -> list[Choice]:
        def begin(plan: HordePlan) -> None:
            build = partial(HordeBattle, self.app, plan)  # after this one has gone, so that two are never in memory
            self.app.replace(Loading(self.app, BATTLE_KERNELS, build))

        return [
            Choice("New horde", lambda: begin(replace(self.plan, seed=fresh_seed())), "N"),
            Choice("Start this horde again", lambda: begin(self.plan), "A"),
            Choice("Leave", self.app.pop, "Q"),
        ]
