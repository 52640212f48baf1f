"""A lesson of the tutorial: which line is up, and which commands are allowed.

A command is allowed only if the rest of the lesson still plays out after it, so there is no way to get stuck.
"""

from collections.abc import Callable, Sequence
from functools import partial

from game.rules.commands import Command, EndTurn, Refusal, apply
from game.rules.state import State
from game.session.battle import Battle
from game.session.choice import Choice
from game.session.modes.mode import Mode
from game.session.profile import Profile
from game.session.scripts import Choose, Look, Play, Step, Try, Undo, lessons


class Tutorial(Mode):
    """`then` runs once the tutorial is finished or skipped, and its screen has gone."""

    def __init__(self, number: int, profile: Profile, then: Callable[[], object] | None = None) -> None:
        self.number, self.lesson, self.profile, self.then = number, lessons()[number], profile, then
        super().__init__(self.lesson.level, Battle(self.lesson.start(), rewinds=0))
        self.place = 0
        self._asked_at: list[int] = []  # the step of each command so far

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

    def advance(self) -> bool:
        """To the next line, or the next lesson. False if there is neither."""
        if not self.is_on_last_step:
            self.place += 1
            return True
        start = self.lesson.start()
        self.profile.meet(map(start.key, start.creatures().tolist()))
        if self.number + 1 == len(lessons()):
            return False
        self.start_lesson(self.number + 1)
        return True

    def start_lesson(self, number: int) -> None:
        self.host.play(partial(Tutorial, number, self.profile, self.then))

    def leave(self) -> None:
        self.host.leave()
        if self.then:
            self.then()

    def accept(self, command: Command) -> bool:
        if isinstance(self.step, Look) and self.allows(self.state, command, ahead=1):
            self.advance()  # a quick click is a look as well
        return self.allows(self.state, command)

    def did(self, command: Command) -> None:
        self._asked_at.append(self.place)
        self.advance()

    def undid(self) -> None:
        """Unless that is what the line asks for, the lesson goes back too."""
        place = self._asked_at.pop()
        if isinstance(self.step, Undo):
            self.advance()
        else:
            self.place = place

    def chose(self, explorer: int) -> None:
        if isinstance(step := self.step, Choose) and step.explorer == explorer:
            self.advance()

    def subtitle(self) -> str:
        return f"Lesson {self.number + 1} of {len(lessons())}"

    def verdict(self) -> None:
        """A lesson ends with its last line, and not with the battle."""

    def pause_choices(self) -> list[Choice]:
        again = Choice("Start this lesson again", partial(self.start_lesson, self.number), "A")
        return [again, Choice("Skip the tutorial", self.leave, "K")]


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
