"""Hints, and watching the planner play: an adviser's commands, shown as if the player were about to give them."""

from collections import deque
from collections.abc import Callable

from game.nav import Point
from game.rules.commands import Act, Command, EndTurn, Move
from game.rules.state import State
from game.ui.battle import advice
from game.ui.battle.adviser import Adviser
from game.ui.battle.orders import Orders
from game.ui.kit.camera import Camera

_WATCHING_PAUSE = 0.45  # seconds


def aim_of(command: Command | None) -> Point | None:
    if not isinstance(command, Move | Act):
        return None
    return command.to if isinstance(command, Move) else command.target


class Hints:
    def __init__(self, orders: Orders, camera: Camera, known_turn: Callable[[State], list[Command] | None]) -> None:
        self.orders, self.camera, self.adviser = orders, camera, Adviser()
        self._known_turn = known_turn
        self.autoplay = self.hint_wanted = self.hint_shown = False
        self._hint: list[Command] = []  # what is left of the adviser's turn, while the player follows it
        self._gain = ""  # what that turn achieves
        self.pointed_at: Point | None = None  # by a lesson, unasked
        self._due: float | None = None  # when the command on show is played

    @property
    def is_busy(self) -> bool:
        return self.autoplay or self.hint_wanted

    @property
    def ringed(self) -> Point | None:
        return aim_of(self._hint[0]) if self.hint_shown else self.pointed_at

    def prompt(self, state: State) -> str:
        if self.hint_wanted:
            return "The planner is thinking."
        return f"Hint: {advice.steps(state, self._hint)}. {self._gain}".strip() if self.hint_shown else ""

    def stop(self) -> None:
        self.autoplay = self.hint_wanted = False
        self._due = None

    def note(self, command: Command | None) -> None:
        """The player did this, or with None took something back. The hint holds only if they followed it."""
        self._hint, self.hint_shown = self._hint[1:] if self._hint[:1] == [command] else [], False

    def advise(self, state: State, script: deque[Command]) -> None:
        if self.autoplay and not script:
            script.extend(self._turn_for(state) or ())
        elif self.hint_wanted and (turn := self._hint or self._turn_for(state)):
            if not self._hint:
                self._hint = turn[: turn.index(EndTurn()) + 1] if EndTurn() in turn else turn
                self._gain = advice.gain(state, self._hint)
            self.hint_wanted, self.hint_shown = False, True
            self._take_up(turn[0])

    def _turn_for(self, state: State) -> list[Command] | None:
        return self._known_turn(state) or self.adviser.turn_for(state)

    def has_shown(self, command: Command, now: float) -> bool:
        """A watcher gets a moment to see each command's forecast before it is carried out."""
        if self.autoplay and self._due is None:
            self._due, self.orders.cursor = now + _WATCHING_PAUSE, None
            self._take_up(command)
        elif self._due is not None and now >= self._due:
            self._due = None
        return self._due is None

    def _take_up(self, command: Command) -> None:
        if not isinstance(command, EndTurn) and (aim := aim_of(command)):
            self.orders.select(command.explorer)
            self.orders.armed = command.ability if isinstance(command, Act) else None
            self.orders.cursor = aim
            self.camera.reveal(aim)
