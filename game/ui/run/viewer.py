"""Watching a replay, a command at a time."""

from bisect import bisect_left
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.rules.commands import Act, Command, Move, perform
from game.rules.state import State
from game.session.run.replay import Moment, Replay
from game.ui.battle import words
from game.ui.battle.board.view import BoardView
from game.ui.battle.orders import Orders
from game.ui.battle.outlook import Outlook
from game.ui.battle.panels import bars, cards, inspector
from game.ui.kit import theme, transport, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Action, Pointer
from game.ui.kit.widgets import button, columns
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_SPEEDS, _USUAL_SPEED = (0.5, 1, 2, 4, 8, 16), 2  # commands a second
_RECORD_HEIGHT = 106


class Reel(NamedTuple):
    replay: Replay
    moments: list[Moment]


class Viewer(Screen):
    help_text = (
        ("Replay.", "One step is one command. The arrows and badges show what End Turn would have done just then."),
        *words.HELP,
    )
    help_keys = (*transport.HELP_KEYS, ("PageUp PageDown", "The floor before or after"), ("S", "The run's summary"))

    def __init__(self, app: App, reel: Reel, show_summary: Action) -> None:
        super().__init__(app)
        self.replay, self.moments, self.show_summary = reel.replay, reel.moments, show_summary
        self.transport = transport.Transport(len(self.moments) - 1, _USUAL_SPEED, _SPEEDS, playing=True)
        self.orders, self.step = Orders(), 0
        self.outlook = Outlook(self.moment.state)
        self.view = BoardView(self.outlook, self.replay.floors[self.moment.floor].level.scenery)

    @property
    def moment(self) -> Moment:
        return self.moments[self.step]

    @property
    def is_moving(self) -> bool:
        return self.transport.playing or self.view.is_moving

    def go_to_floor(self, floor: int) -> None:
        playing = self.transport.playing
        self.transport.seek(bisect_left(self.moments, floor, key=lambda moment: moment.floor))
        self.transport.playing = playing

    def on_pointer(self, event: Pointer) -> None:
        self.view.camera.take_pointer(event)
        self.orders.cursor = None if self.controls.under_pointer() else self.view.camera.tile_at(event.position)

    def on_key(self, key: str) -> bool:
        return self.view.camera.take_key(key)

    def update(self, seconds: float) -> None:
        self.view.update(seconds * max(1, self.transport.speed / _USUAL_SPEED), self.app.settings)
        if not self.view.playback:
            self.transport.update(min(seconds, 1 / self.transport.speed))  # a slow frame skips no command
        if self.transport.step != self.step:
            self._show(self.transport.step)
        if not self.view.playback and self.outlook.state is not self.moment.state:
            self.outlook = Outlook(self.moment.state)

    def _show(self, step: int) -> None:
        before, follows = self.moment, step == self.step + 1
        self.step, self.view.playback = step, None
        floor, state, command = self.moment
        if follows and command:
            self.outlook = Outlook(before.state, command if isinstance(command, Move | Act) else None)
            events = perform(before.state.copy(), command)
            self.view.play(before.state, events, state, self.app.speaker)
        elif floor != before.floor:
            self.outlook, self.orders.cursor = Outlook(state), None
            self.view = BoardView(self.outlook, self.replay.floors[floor].level.scenery)
        if isinstance(command, Move | Act):
            self.orders.select(command.explorer)
        if self.orders.explorer not in state.explorers():
            self.orders.select_next(state)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        floor, (width, height) = self.moment.floor, canvas.rect.size
        level = self.replay.floors[floor].level
        board = Rect(0, theme.BAR, width - theme.COLUMN - 2 * theme.GAP, height - 2 * theme.BAR)
        self.view.draw(canvas, board, self.outlook, self.orders, None)
        column = Rect(board.right + theme.GAP, board.y + theme.GAP, theme.COLUMN, board.h - 2 * theme.GAP)
        top = cards.draw_cards(canvas, column, self.outlook, self.orders.explorer, self.orders.select)
        record = Rect(column.x, column.bottom - _RECORD_HEIGHT, column.w, _RECORD_HEIGHT)
        middle = Rect(column.x, top, column.w, record.y - cards.GAP - top)
        inspector.draw_inspector(canvas, middle, self.outlook, self.orders, level)
        self._draw_record(canvas, record)
        room, bottom = widgets.bars(canvas, "Replay", f"Floor {floor + 1} of {self.replay.summary.floor}")
        summary, help_page, back = columns(Rect(column.x, room.y + 2, column.w, 32), 3, 4)
        button(canvas, summary, "Summary", self.show_summary, key="S", style=theme.SMALL_STRONG)
        button(canvas, help_page, "Help", self.show_help, key="F1", style=theme.SMALL_STRONG)
        button(canvas, back, "Back", self.app.pop, key="Esc", style=theme.SMALL_STRONG)
        bars.draw_status(canvas, Rect(room.x, room.y, summary.x - room.x - 16, room.h), self.outlook)
        self.transport.draw(canvas, Rect(bottom.topleft, (board.w - bottom.x, bottom.h)))
        cells = columns(Rect(column.x, bottom.y, column.w, bottom.h), 2)
        for cell, label, key, to in zip(
            cells, ("Up", "Down"), ("PageUp", "PageDown"), (floor - 1, floor + 1), strict=True
        ):
            go = partial(self.go_to_floor, to) if 0 <= to <= self.moments[-1].floor else None
            button(canvas, cell, f"Floor {label.lower()}", go, key=key, style=theme.SMALL_STRONG)

    def _draw_record(self, canvas: Canvas, rect: Rect) -> None:
        room = widgets.panel(canvas, rect, "Last command")
        text = self._told(self.moment.command)
        if self.step == len(self.moments) - 1:
            text += f" {self.replay.summary.headline}."
        elif self.moments[self.step + 1].command is None and (gains := self._gains(self.moments[self.step + 1].state)):
            text += f" The party gains {', '.join(gains)}."
        canvas.paragraph(text, room)

    def _gains(self, later: State) -> list[str]:
        """Between this floor and that one."""
        before, after, known = self.moment.state.setup, later.setup, later.catalog
        had = {*known.shared_abilities, *(key for member in before.party for key in member.abilities)}
        abilities = [known.abilities[key].name for member in after.party for key in member.abilities if key not in had]
        return abilities + [known.relics[key].name for key in after.relics if key not in before.relics]

    def _told(self, command: Command | None) -> str:
        before = self.moments[self.step - 1].state
        match command:
            case None:
                return "The floor begins."
            case Move(explorer, _):
                return f"{words.name_of(before, explorer)} moves."
            case Act(explorer, _, _):
                return f"{words.name_of(before, explorer)}: {words.verb(before, command)}."
        return f"Round {before.round} ends."
