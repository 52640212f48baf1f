"""What every screen of a run shares: saving, moving on to the next screen, and the ways out."""

from collections.abc import Callable

from msgspec import Raw
from pygame import Rect

from game.files import InputError
from game.session.run.active import ActiveRun
from game.ui.common.dialogs import Choice, Menu
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.sprites import wear
from game.ui.kit.widgets import button
from game.ui.run.party import PartyView
from game.ui.shell.app import App
from game.ui.shell.screen import Screen


def draw_failure(canvas: Canvas, failure: str, save: Action) -> None:
    if failure:
        rect, tip = Rect(8, theme.BAR + 6, 170, 30), f"{failure}. Click to try again."
        button(canvas, rect, "The run is not saved", save, tip=tip, style=theme.SMALL_STRONG)
        canvas.box(rect, None, theme.DANGER)


class RunController:
    """It saves only at moments that it knows to be sound, and never because a screen is being torn down."""

    def __init__(self, app: App, active: ActiveRun, screen_for: Callable[["RunController"], Screen]) -> None:
        self.app, self.active, self.run = app, active, active.run
        self.failure = ""  # why the last save failed
        self._screen_for = screen_for
        self._current: Screen | None = None

    def next_screen(self) -> Screen:
        self.save()
        wear(self.run.catalog.sprites)
        self._current = self._screen_for(self)
        return self._current

    def go_on(self) -> None:
        self.app.replace(self.next_screen())

    def screen_closed(self, screen: object) -> None:
        if screen is self._current:
            self.active.close()

    def save(self) -> bool:
        try:
            self.active.save()
        except InputError as error:
            if not self.failure:
                self.app.notify(f"The run could not be saved. {error}. You can play on; it will keep trying.")
            self.failure = str(error)
        else:
            self.failure = ""
        return not self.failure

    def draw_failure(self, canvas: Canvas) -> None:
        draw_failure(canvas, self.failure, self.save)

    def may_close(self) -> bool:
        return self.may_leave(self.app.quit)

    def may_leave(self, leave: Action) -> bool:
        """Save; or, if that fails, ask the player, who can still `leave`."""
        if self.save():
            return True
        text = f"{self.failure}. If you leave now, Continue goes back to the last save that worked."
        choices = [Choice("Stay"), Choice("Leave without saving", leave)]
        self.app.push(Menu(self.app, "The run is not saved", choices, text))
        return False

    def show_party(self) -> None:
        self.app.push(PartyView(self.app, self.run, self.active.battle))

    def ways_out(self) -> list[Choice]:
        return [
            Choice("Party and relics", self.show_party, "I"),
            Choice("Save and leave", self._leave, "Q"),
            Choice("Abandon the run", self._ask_to_abandon),
        ]

    def _leave(self) -> None:
        if self.may_leave(self.app.pop):
            self.app.pop()

    def _ask_to_abandon(self) -> None:
        text = "It ends here and goes into your history. To come back to it later, choose Save and leave."
        self.app.push(
            Menu(self.app, "Abandon the run?", [Choice("Keep going"), Choice("Abandon", self._abandon)], text)
        )

    def _abandon(self) -> None:
        self.active.abandon()
        self.go_on()

    def crash_facts(self) -> dict[str, object]:
        return {"seed": self.run.terms.seed, "replay": Raw(self.active.replay())}
