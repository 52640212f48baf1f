"""The tutorial's look: a battle with one line above it, and a pointer to what that line asks for."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.nav import Point
from game.rules.commands import Act, EndTurn, Move
from game.session.modes.lesson import Tutorial
from game.session.scripts import Choose, Look, Play, Read, Try, Undo, lessons
from game.ui.battle import BattleScreen, words
from game.ui.battle.layout import Layout
from game.ui.battle.outlook import Outlook
from game.ui.battle.panels import bars
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action
from game.ui.kit.widgets import button
from game.ui.shell.app import App
from game.ui.shell.screen import Screen
from game.ui.teaching import banner
from game.ui.teaching.tutorial_ending import TutorialEnding

_GLANCE = 0.4  # seconds of pointing that count as looking, and not as passing over
_CORRECTION_SECONDS = 3.5


def open_tutorial(app: App, then: Callable[[], None] | None = None) -> Screen:
    app.profile.mark_tutorial_offered()
    return BattleScreen(app, Tutorial(0, app.profile, then), LessonLayout)


class LessonLayout(Layout):
    mode: Tutorial
    line = ""  # lags behind the step until the board has stopped moving
    _looked_for = 0.0
    help_keys = (
        ("Arrows W A S D", "Move the cursor"),
        ("Enter", "Click the cursor's tile; or the next line"),
        ("Tab", "Next explorer"),
        ("1 2 3", "Pick up an ability"),
        ("Z", "Undo"),
        ("Space", "end turn"),
        ("H", "Have this step done for you"),
        ("K", "Skip the tutorial"),
    )

    def advance(self) -> None:
        self._looked_for, self.orders.armed = 0, None
        if not self.mode.advance():
            self.app.push(TutorialEnding(self.app, self.mode.leave, partial(self.mode.start_lesson, 0)))

    def show_me(self) -> None:
        self.view.playback = None
        match self.mode.step:
            case Look(at=at):
                self.orders.cursor = at
                self.advance()
            case Choose(explorer=explorer):
                self.actions.select(explorer)
            case Play(command=command):
                self.orders.cursor = None
                self.actions.do(command)
            case Undo():
                self.actions.undo()

    def take_key(self, key: str) -> bool:
        if self.view.playback and key in ("Enter", "H"):  # their buttons are away until the board is still
            self.view.playback = None
            return True
        return False

    def update(self, seconds: float) -> None:
        self.view.camera.tile_units = None  # zooming in could hide the ring
        if isinstance(step := self.mode.step, Look) and not self.view.playback:
            self._looked_for = self._looked_for + seconds if self.orders.cursor == step.at else 0
            if self._looked_for >= _GLANCE:
                self.advance()
        if not self.view.playback and self.line != self.mode.step.say:
            self.line = self.mode.step.say
            self.complain("")

    def wanted(self) -> tuple[str | Point, str]:
        """The control or the tile to go to next, and the same in words."""
        state = self.mode.state
        match step := self.mode.step:
            case Look(at=at):
                return at, "Point at the ring, with the mouse or the arrow keys."
            case Undo():
                return "undo", "Press Undo first."
            case Choose(explorer=who) | Play(command=Move(explorer=who) | Act(explorer=who)) if (
                who != self.orders.explorer
            ):
                return f"explorer {who}", f"Choose the {words.name_of(state, who)} first: click them, or Tab."
            case Play(command=Act() as act) if self.orders.armed != act.ability and (step.pick_up or self.orders.armed):
                return act.ability, f"Pick up {state.catalog.abilities[act.ability].name} first."
            case Play(command=Move()) if armed := self.orders.armed:
                return armed, f"Put {state.catalog.abilities[armed].name} down first: press it again."
            case Try(command=Move(to=tile)):
                return tile, "Click one of the dotted tiles."
            case Play(command=Move(to=tile) | Act(target=tile)):
                return tile, "Not that, for now. Click the ring."
            case Play(command=EndTurn()):
                return "end turn", "That is all for this turn. Press End Turn."
        return "next", "Press Next to go on."

    def object_to_command(self) -> None:
        self.complain(self.wanted()[1], _CORRECTION_SECONDS)

    def draw(self, canvas: Canvas, outlook: Outlook, walk_out: Action | None) -> None:
        """The usual look, less whatever a lesson has no use for."""
        canvas.surface.fill(theme.INK)
        room = canvas.rect.inflate(-2 * theme.GAP, -2 * (theme.BAR + theme.GAP))
        column = Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h)
        strip = Rect(room.topleft, (column.x - room.x - theme.GAP, banner.HEIGHT))
        board = Rect(strip.x, strip.bottom + theme.GAP, strip.w, room.h - strip.h - theme.GAP)
        step, is_waiting = self.mode.step, not self.view.playback and self.app.screen.controls is canvas.controls
        target = (step.at if isinstance(step, Read) else self.wanted()[0]) if is_waiting else None
        self.view.ringed = target if isinstance(target, tuple) else None
        self.view.draw(canvas, board, outlook, self.orders, None)
        self.draw_column(canvas, column, outlook)
        top, bottom = widgets.bars(canvas, self.mode.level.name, self.mode.subtitle())
        skip, menu = Rect(column.x, top.y + 2, 216, 32), Rect(column.right - 106, top.y + 2, 106, 32)
        button(canvas, skip, "Skip the tutorial", self.mode.leave, key="K", name="skip", style=theme.SMALL_STRONG)
        self.draw_menu_button(canvas, menu)
        bars.draw_status(canvas, Rect(top.x, top.y, skip.x - top.x - 16, top.h), outlook.state)
        self._draw_buttons(canvas, bottom, outlook)
        self._draw_line(canvas, strip)
        if isinstance(target, str) and (control := canvas.controls.find(target)):
            banner.point_at(canvas, control.rect)
        if is_waiting and self.complaint:
            banner.draw_correction(canvas, self.complaint, board.midtop)

    def _draw_buttons(self, canvas: Canvas, room: Rect, outlook: Outlook) -> None:
        """A button appears in the lesson that first needs it."""
        so_far = [step for lesson in lessons()[: self.mode.number + 1] for step in lesson.steps]
        end = Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h)
        if any(isinstance(step, Play) and isinstance(step.command, Act) for step in so_far):
            bars.draw_abilities(canvas, room, self.mode.state, self.orders, self.actions.pick)
        if any(isinstance(step, Undo) for step in so_far):
            self.draw_undo(canvas, Rect(end.x - 132, room.y, 120, room.h))
        bars.draw_end_turn(canvas, end, outlook, self.actions.end_turn)
        if self.wanted()[0] != "End Turn":
            canvas.shade(end, 0.45)

    def _draw_line(self, canvas: Canvas, strip: Rect) -> None:
        progress = (self.mode.place + 1) / len(self.mode.lesson.steps)
        place = banner.draw_banner(canvas, strip, self.line, progress, 124)
        if self.line != self.mode.step.say:
            return
        if isinstance(self.mode.step, Read):
            button(canvas, place, "Next", self.advance, key="Enter", selected=True, name="next")
        else:
            button(canvas, place, "Show me", self.show_me, key="H", style=theme.SMALL_STRONG, name="show me")
