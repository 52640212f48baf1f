"""The tutorial's look: a battle with one line above it, and a pointer to what that line asks for."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.rules.commands import Act, Command, EndTurn, Move
from game.session.modes.first_floor import FirstFloor
from game.session.modes.lesson import Tutorial
from game.ui.battle import BattleScreen
from game.ui.battle.hints import aim_of
from game.ui.battle.layout import Layout
from game.ui.battle.outlook import Outlook
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import button, shortcut
from game.ui.shell.app import App
from game.ui.shell.screen import Screen
from game.ui.teaching import banner
from game.ui.teaching.first_floor import FirstFloorLayout
from game.ui.teaching.tutorial_ending import TutorialEnding

_CORRECTION_SECONDS = 4


def open_tutorial(app: App, then: Callable[[], None] | None = None) -> Screen:
    app.profile.mark_tutorial_offered()
    return BattleScreen(app, Tutorial(0, app.profile, then), LessonLayout)


class LessonLayout(Layout):
    mode: Tutorial
    headroom = banner.HEIGHT
    help_keys = (*Layout.help_keys, ("K", "Skip the tutorial"))
    _announced = ""

    def read_on(self) -> None:
        if not self.mode.read_on():
            self.app.push(TutorialEnding(self.app, self._go_below, self.mode.leave, partial(self.mode.start_lesson, 0)))

    def _go_below(self) -> None:
        app, then = self.app, self.mode.then
        app.successor = lambda: BattleScreen(app, FirstFloor(then), FirstFloorLayout)

    def take_key(self, key: str) -> bool:
        if self.view.playback and key == "Enter":  # its button is away until the board is still
            self.view.playback = None
            return True
        return False

    def update(self, seconds: float) -> None:
        self.view.camera.tile_units = None  # zooming in could hide the ring
        if self.app.magnifier.is_on and not self.view.playback and self._announced != self.mode.line:
            self._announced = self.mode.line  # the banner may be out of view
            self.app.notify(self.mode.line.replace("*", ""))
        is_guided = self.mode.has_missed or self.mode.turn.ringed
        is_shown = is_guided and not self.view.playback and self.wanted_control() != "flare"
        self.hints.pointed_at = aim_of(self.wanted_command()) if is_shown else None

    def wanted_command(self) -> Command | None:
        """The chosen explorer's next, if they have one this turn, since it does not matter who goes first."""
        way = [] if self.mode.is_reading else self.mode.known_turn(self.mode.state) or []
        for command in way:
            if isinstance(command, EndTurn):
                break
            if command.explorer == self.orders.explorer:
                return command
        return way[0] if way else None

    def wanted_control(self) -> str | None:
        match self.wanted_command():
            case EndTurn():
                return "end turn"
            case Move(explorer) | Act(explorer) if explorer != self.orders.explorer:
                return f"explorer {explorer}"
            case Act(ability="flare" | "stoke" as key):
                return key
        return None

    def object_to_command(self) -> None:
        line = self.mode.turn.nudge
        if isinstance(self.mode.refused, EndTurn):
            line = "Not yet: do as the line above asks, or press Hint."
        elif self.wanted_control() == "end turn":
            line = "That would spoil it. Press End Turn."
        self.complain(line, _CORRECTION_SECONDS)

    def prompt(self, outlook: Outlook) -> str:
        return self.hints.prompt(self.mode.state)

    def draw(self, canvas: Canvas, outlook: Outlook, walk_out: Action | None) -> None:
        super().draw(canvas, outlook, None)
        strip = Rect(0, theme.BAR, canvas.rect.w - theme.COLUMN - 2 * theme.GAP, self.headroom)
        place = banner.draw_banner(canvas, strip, "" if self.view.playback else self.mode.line)
        shortcut(canvas, "K", self.mode.leave)
        if self.view.playback:
            return
        if self.mode.is_reading:
            button(canvas, place, "Next", self.read_on, key="Enter", selected=True, name="next")
        is_on_top = self.app.screen.controls is canvas.controls
        is_clear = not self.complaint and not self.prompt(outlook)  # the arrow would cover either
        if is_on_top and is_clear and (name := self.wanted_control()) and (control := canvas.controls.find(name)):
            banner.point_at(canvas, control.rect)
