"""A lesson's progress: which line is up, and which commands are allowed.

A command is allowed only if the rest of the lesson still plays out after it, so there is no way to get stuck.
"""

from collections.abc import Sequence

from game.rules.commands import Command, EndTurn, Refusal, apply
from game.rules.state import State
from game.ui.teaching.scripts import Lesson, Play, Step, Try


class Coach:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.place = 0

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.place]

    @property
    def is_on_last_step(self) -> bool:
        return self.place == len(self.lesson.steps) - 1

    def allows(self, state: State, command: Command, ahead: int = 0) -> bool:
        """Whether the command would do for the present step, or for one `ahead` of it."""
        steps = self.lesson.steps[self.place + ahead :]
        if not steps or not isinstance(step := steps[0], Play) or not _alike(command, step.command):
            return False
        if isinstance(step, Try):
            return _result(state, [command]) is not None
        rest = [later.command for later in steps[1:] if type(later) is Play]
        result = _result(state, [command, *rest])
        return result is not None and result == _result(state, [step.command, *rest])


def _alike(one: Command, other: Command) -> bool:
    if isinstance(one, EndTurn) or isinstance(other, EndTurn):
        return one == other
    return type(one) is type(other) and one.explorer == other.explorer


def _result(state: State, commands: Sequence[Command]) -> list[object] | None:
    """Everyone's health after each command, and how it all ends; None if one is refused."""
    trial, course = state.copy(), list[object]()
    for command in commands:
        if isinstance(apply(trial, command), Refusal):
            return None
        course.append(trial.entities.hp[: trial.entities.count].tolist())
    return [*course, trial.outcome]
