"""The tutorial: real battles, one line at a time, in which only what the line asks for can be done."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.nav import Point
from game.rules.commands import Act, Command, EndTurn, Move
from game.session import lore
from game.session.battle import Battle
from game.ui.battle import BattleScreen, words
from game.ui.battle.panels import bars, cards, inspector
from game.ui.battle.pause import pause
from game.ui.common.dialogs import Choice
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button
from game.ui.shell.app import App
from game.ui.shell.screen import Screen
from game.ui.teaching import banner
from game.ui.teaching.coach import Coach
from game.ui.teaching.scripts import Choose, Look, Play, Read, Try, Undo, lessons
from game.ui.teaching.tutorial_ending import TutorialEnding

_GLANCE = 0.4  # seconds of pointing that count as looking, and not as passing over
_CORRECTION_SECONDS = 3.5


def open_tutorial(app: App, then: Callable[[], None] | None = None) -> Screen:
    """`then` runs once the tutorial is finished or skipped, and has left the stack."""
    lore.mark_tutorial_offered()
    return Tutorial(app, 0, then)


class Tutorial(BattleScreen):
    help_keys = (
        ("Arrows W A S D", "Move the cursor"),
        ("Enter", "Click the cursor's tile; or the next line"),
        ("Tab", "Next explorer"),
        ("1 2 3", "Pick up an ability"),
        ("Z", "Undo"),
        ("Space", "End Turn"),
        ("H", "Have this step done for you"),
        ("K", "Skip the tutorial"),
    )

    def __init__(self, app: App, number: int, then: Callable[[], None] | None) -> None:
        lesson = lessons()[number]
        super().__init__(app, lesson.level, Battle(lesson.start(), rewinds=0))
        self.number, self.then = number, then
        self.coach = Coach(lesson)
        self.line = self.coach.step.say  # lags behind the step until the board has stopped moving
        self._asked_at: list[int] = []  # the step of each command so far
        self._looked_for = 0.0
        self._correction = "", 0.0

    # Following the lesson

    def advance(self) -> None:
        self._looked_for, self._correction, self.orders.armed = 0, ("", 0), None
        if not self.coach.is_on_last_step:
            self.coach.place += 1
            return
        start = self.coach.lesson.start()
        lore.meet(map(start.key, start.creatures().tolist()))
        if self.number + 1 < len(lessons()):
            self.start_lesson(self.number + 1)
        else:
            self.app.push(TutorialEnding(self.app, self.leave, partial(self.start_lesson, 0)))

    def start_lesson(self, number: int) -> None:
        self.app.replace(Tutorial(self.app, number, self.then))

    def leave(self) -> None:
        self.app.pop()
        if self.then:
            self.then()

    def show_me(self) -> None:
        self.view.playback = None
        match self.coach.step:
            case Look(at=at):
                self.orders.cursor = at
                self.advance()
            case Choose(explorer=explorer):
                self.select(explorer)
            case Play(command=command):
                self.orders.cursor = None
                self.do(command)
            case Undo():
                self.undo()

    def do(self, command: Command) -> bool:
        if isinstance(self.coach.step, Look) and self.coach.allows(self.state, command, ahead=1):
            self.advance()  # a quick click is a look as well
        if not self.coach.allows(self.state, command):
            self._correct()
            return False
        self._asked_at.append(self.coach.place)
        self.advance()
        return super().do(command)

    def undo(self) -> None:
        """Unless that is what the line asks for, the lesson goes back too."""
        super().undo()
        place = self._asked_at.pop()
        if isinstance(self.coach.step, Undo):
            self.advance()
        else:
            self.coach.place = place

    def select(self, explorer: int) -> None:
        super().select(explorer)
        if isinstance(step := self.coach.step, Choose) and step.explorer == explorer:
            self.advance()

    def on_key(self, key: str) -> bool:
        if self.view.playback and key in ("Enter", "H"):  # their buttons are away until the board is still
            self.view.playback = None
            return True
        return super().on_key(key)

    def update(self, seconds: float) -> None:
        self.view.camera.tile_units = None  # zooming in could hide the ring
        super().update(seconds)
        if isinstance(step := self.coach.step, Look) and not self.view.playback:
            self._looked_for = self._looked_for + seconds if self.orders.cursor == step.at else 0
            if self._looked_for >= _GLANCE:
                self.advance()
        if not self.view.playback:
            self.line = self.coach.step.say

    def wanted(self) -> tuple[str | Point, str]:
        """The control or the tile to go to next, and the same in words."""
        match step := self.coach.step:
            case Look(at=at):
                return at, "Point at the ring, with the mouse or the arrow keys."
            case Undo():
                return "Undo", "Press Undo first."
            case Choose(explorer=who) | Play(command=Move(explorer=who) | Act(explorer=who)) if (
                who != self.orders.explorer
            ):
                return f"explorer {who}", f"Choose the {words.name_of(self.state, who)} first: click them, or Tab."
            case Play(command=Act() as act) if self.orders.armed != act.ability and (step.pick_up or self.orders.armed):
                return act.ability, f"Pick up {self.state.catalog.abilities[act.ability].name} first."
            case Play(command=Move()) if armed := self.orders.armed:
                return armed, f"Put {self.state.catalog.abilities[armed].name} down first: press it again."
            case Try(command=Move(to=tile)):
                return tile, "Click one of the dotted tiles."
            case Play(command=Move(to=tile) | Act(target=tile)):
                return tile, "Not that, for now. Click the ring."
            case Play(command=EndTurn()):
                return "End Turn", "That is all for this turn. Press End Turn."
        return "Next", "Press Next to go on."

    def _correct(self) -> None:
        self._correction = self.wanted()[1], self.app.now + _CORRECTION_SECONDS
        self.app.speaker.play("refuse")

    # The ways out

    def finish(self) -> None:
        """A lesson ends with its last line, and not with the battle."""

    def open_menu(self) -> None:
        again = Choice("Start this lesson again", partial(self.start_lesson, self.number), "A")
        pause(self, [again, Choice("Skip the tutorial", self.leave, "K")])

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        """The battle screen, less whatever a lesson has no use for."""
        canvas.surface.fill(theme.INK)
        room = canvas.rect.inflate(-2 * theme.GAP, -2 * (theme.BAR + theme.GAP))
        column = Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h)
        strip = Rect(room.topleft, (column.x - room.x - theme.GAP, banner.HEIGHT))
        board = Rect(strip.x, strip.bottom + theme.GAP, strip.w, room.h - strip.h - theme.GAP)
        step, is_waiting = self.coach.step, not self.view.playback and self.app.screen is self
        target = (step.at if isinstance(step, Read) else self.wanted()[0]) if is_waiting else None
        self.view.ringed = target if isinstance(target, tuple) else None
        self.view.draw(canvas, board, self.outlook, self.orders, None)
        below = cards.draw_cards(canvas, column, self.outlook, self.orders.explorer, self.select)
        details = Rect(column.x, below, column.w, column.bottom - below)
        inspector.draw_inspector(canvas, details, self.outlook, self.orders, self.level)
        top, bottom = widgets.bars(canvas, self.level.name, f"Lesson {self.number + 1} of {len(lessons())}")
        skip, menu = Rect(column.x, top.y + 2, 216, 32), Rect(column.right - 106, top.y + 2, 106, 32)
        button(canvas, skip, "Skip the tutorial", self.leave, key="K", name="Skip", style=theme.SMALL_STRONG)
        button(canvas, menu, "Menu", self.open_menu, key=None if self.orders.armed else "Esc", style=theme.SMALL_STRONG)
        bars.draw_status(canvas, Rect(top.x, top.y, skip.x - top.x - 16, top.h), self.outlook.state)
        self.draw_actions(canvas, bottom)
        self._draw_line(canvas, strip)
        if isinstance(target, str) and (control := self.controls.find(target)):
            banner.point_at(canvas, control.rect)
        if is_waiting and self.app.now < self._correction[1]:
            banner.draw_correction(canvas, self._correction[0], board.midtop)

    def draw_actions(self, canvas: Canvas, room: Rect) -> None:
        """A button appears in the lesson that first needs it."""
        so_far = [step for lesson in lessons()[: self.number + 1] for step in lesson.steps]
        end = Rect(room.right - theme.COLUMN, room.y, theme.COLUMN, room.h)
        if any(isinstance(step, Play) and isinstance(step.command, Act) for step in so_far):
            bars.draw_abilities(canvas, room, self.state, self.orders, self.pick)
        if any(isinstance(step, Undo) for step in so_far):
            undo = self.undo if self.battle.can_undo else None
            button(canvas, Rect(end.x - 132, room.y, 120, room.h), "Undo", undo, key="Z", icon="undo")
        bars.draw_end_turn(canvas, end, self.outlook, self.end_turn)
        if self.wanted()[0] != "End Turn":
            canvas.shade(end, 0.45)

    def _draw_line(self, canvas: Canvas, strip: Rect) -> None:
        progress = (self.coach.place + 1) / len(self.coach.lesson.steps)
        place = banner.draw_banner(canvas, strip, self.line, progress, 124)
        if self.line != self.coach.step.say:
            return
        if isinstance(self.coach.step, Read):
            button(canvas, place, "Next", self.advance, key="Enter", selected=True)
        else:
            button(canvas, place, "Show me", self.show_me, key="H", style=theme.SMALL_STRONG)
