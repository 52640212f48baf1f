"""One battle as a player has it: the state, with undo inside a turn and a Rewind across one."""

from typing import NamedTuple

from game.rules.commands import Command, EndTurn, Refusal, apply
from game.rules.events import Event
from game.rules.state import State


class Step(NamedTuple):
    before: State
    command: Command


class Battle:
    """No state that it has handed out is ever changed, so the window may keep one while it animates."""

    def __init__(self, state: State, rewinds: int = 1) -> None:
        self.state = state
        self.rewinds = rewinds
        self.turn: list[Step] = []
        self._last_round: State | None = None  # as it began
        self.commands: list[Command] = []  # all that stand, and last of all one that raised, for a crash report
        self._last_round_at = 0  # in `commands`

    def do(self, command: Command) -> list[Event] | Refusal:
        after = self.state.copy()
        self.commands.append(command)
        result = apply(after, command)
        if isinstance(result, Refusal):
            self.commands.pop()
            return result
        self.turn.append(Step(self.state, command))
        if isinstance(command, EndTurn):
            self._last_round_at = len(self.commands) - len(self.turn)
            self._last_round, self.turn = self.turn[0].before, []
        self.state = after
        return result

    @property
    def can_undo(self) -> bool:
        return bool(self.turn)

    def undo(self) -> Command:
        """Take back the last command of this turn, and return it."""
        self.state, command = self.turn.pop()
        self.commands.pop()
        return command

    @property
    def can_rewind(self) -> bool:
        return self.rewinds > 0 and self._last_round is not None

    def rewind(self) -> None:
        """Back to the start of the round before."""
        assert self._last_round
        self.state, self.turn, self._last_round = self._last_round, [], None
        del self.commands[self._last_round_at :]
        self.rewinds -= 1
