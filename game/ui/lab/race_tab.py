"""The Race tab: up to four characters search and then walk, side by side. One of them may be the user."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.lab.characters import MOST_RACERS, Character
from game.lab.race import USUAL_PACE
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.form import Form
from game.ui.kit.pager import Pager, cell
from game.ui.kit.transport import Transport
from game.ui.kit.widgets import button, tick_box
from game.ui.lab.characters_dialog import ROW_HEIGHT, CharactersDialog, draw_character
from game.ui.lab.maze_view import LAB_SPEEDS
from game.ui.lab.model import AT_ONCE, LabModel
from game.ui.lab.race_view import RaceView, prepare
from game.ui.lab.tab import Tab
from game.ui.shell.app import App

MAX_RACE_TILES = 1001**2  # every racer has a trace and a floor of its own
_RULE = "One clock for all. Expanding a tile takes one tick; a step on the route takes longer, by its cost."


class Racing(Tab):
    """A tab that can have a race in the place of the maze."""

    race: RaceView | None = None
    _message = ""
    _stopped = Transport(speed=30, speeds=LAB_SPEEDS)

    @property
    def shows_maze(self) -> bool:
        return False

    @property
    def transport(self) -> Transport:
        return super().transport if self.shows_maze else self.race.transport if self.race else self._stopped

    def start_race(self, racers: Sequence[Character], pace: int = USUAL_PACE, step: int | None = None) -> None:
        """With a `step`, it waits there."""
        model, puzzle, self.race = self.model, self.model.puzzle, None
        model.rest("")
        if not racers:
            self._message = f"Choose up to {MOST_RACERS} characters to race."
        elif puzzle.board.width * puzzle.board.height > MAX_RACE_TILES:
            self._message = f"A race needs a board of at most {MAX_RACE_TILES:,} tiles."
        else:
            self._message = "The racers are getting ready…"
            work = partial(prepare, puzzle, racers, model.options, pace)
            model.worker.start(work, lambda lanes: setattr(self, "race", RaceView(lanes, step)))
            model.worker.poll(5 * AT_ONCE)

    def leave(self) -> None:
        self.race = None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.race:
            before = self.race.arrivals
            self.race.hold(self.app.inputs.held, seconds)
            self.race.update(seconds)
            if self.race.arrivals > before:
                self.app.speaker.play("progress")

    def take_key(self, key: str) -> bool:
        free = self.app.screen.controls.focus is None
        return bool(self.race and self.race.take_key(key, arrows=free))

    def take_pointer(self, event: Pointer) -> None:
        if self.race:
            self.race.take_pointer(event)

    def draw_stage(self, canvas: Canvas, rect: Rect) -> None:
        if self.shows_maze:
            super().draw_stage(canvas, rect)
        elif self.race:
            self.race.draw(canvas, rect)
        else:
            canvas.text(self._message, rect.center, theme.STRONG, theme.MUTED, "center")


class RaceTab(Racing):
    title = "Race"

    def __init__(self, app: App, model: LabModel) -> None:
        super().__init__(app, model)
        self.pace, self.pager = USUAL_PACE, Pager("Racers")

    def maze_changed(self, *, settled: bool) -> None:
        self.restart()

    def restart(self) -> None:
        self.start_race(self.model.cast.value.racers, self.pace)

    def _toggle(self, one: Character) -> None:
        racing = one not in self.model.cast.value.racers
        try:
            self.model.cast.change(lambda cast: cast.with_change(one.name, replace(one, racing=racing)))
        finally:  # a change that could not be written still holds
            self.restart()

    def _set_pace(self, pace: int) -> None:
        self.pace = pace
        self.restart()

    def _open_cast(self) -> None:
        self.app.push(CharactersDialog(self.app, self.model.cast, self.model.character, lambda _: self.restart()))

    def take_pointer(self, event: Pointer) -> None:
        self.pager.take_pointer(event)
        super().take_pointer(event)

    def draw_settings(self, form: Form) -> None:
        canvas, cast = form.canvas, self.model.cast.value
        form.heading(f"Racers: {len(cast.racers)} of {MOST_RACERS}")
        form.row(2)
        listing = form.row(form.rect.h - 204)
        for index, row in self.pager.rows(canvas, listing, len(cast.characters), ROW_HEIGHT):
            one = cast.characters[index]
            racing = one in cast.racers
            cell(canvas, row, f"Racer {one.name}", partial(self._toggle, one) if one.can_run else None)
            draw_character(canvas, row.move_to(w=row.w - 26), one)
            tick_box(canvas, Rect(row.right - 28, row.centery - 9, 18, 18), racing)
        canvas.paragraph(_RULE, form.row(58, 8), theme.SMALL, theme.MUTED)
        tip = "Ticks for one step on plain floor. The higher it is, the more a good route is worth."
        form.number("Step ticks", self.pace, self._set_pace, (1, 100), tip=tip)
        form.row(2)
        button(canvas, form.row(36, 5), "Characters", self._open_cast, key="V")
        button(canvas, form.row(36), "Race again", self.restart, key="R")
