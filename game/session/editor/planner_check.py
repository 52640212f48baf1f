"""Asking the planner to play a level. It thinks in a process of its own, which can be stopped in mid-thought."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from game.background import Child
from game.bots.match import BOTS, play
from game.content.level import Level, start_battle
from game.files import InputError
from game.rules.commands import Command
from game.rules.state import Outcome

MAX_ROUNDS = 60  # for a level that has no limit of its own


class Verdict(NamedTuple):
    outcome: Outcome | None  # None if the battle was still going
    rounds: int
    commands: list[Command]


def _play(level: Level) -> Iterator[int | Verdict]:
    state, rounds, commands = start_battle(level), 0, list[Command]()
    for played in play(state, BOTS["planner"], level.seed or 0, level.rounds or MAX_ROUNDS):
        rounds = played.number
        commands += played.commands
        yield rounds
    yield Verdict(state.outcome, rounds, commands)


class PlannerCheck:
    """Of a level that has no problems. One that ends with no verdict was cancelled, or its process died."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.running = True
        self.rounds_played = 0
        self.verdict: Verdict | None = None
        self._child = Child(partial(_play, level))

    def update(self) -> None:
        """Take in whatever has been reported, without waiting."""
        try:
            while self.running and self._child.has_news:
                if isinstance(news := self._child.take(), Verdict):
                    self.verdict = news
                    self.stop()
                else:
                    self.rounds_played = news
        except InputError:
            self.stop()

    def stop(self) -> None:
        self.running = False
        self._child.close()
