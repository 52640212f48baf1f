"""Asking the planner to play a level. It thinks in a process of its own, which can be stopped in mid-thought."""

import multiprocessing
import signal
from multiprocessing.connection import Connection
from typing import NamedTuple

from game.bots.match import BOTS, play
from game.content.level import Level, start_battle
from game.rules.commands import Command
from game.rules.state import Outcome

MAX_ROUNDS = 60  # for a level that has no limit of its own


class Verdict(NamedTuple):
    outcome: Outcome | None  # None if the battle was still going
    rounds: int
    commands: list[Command]


def _play(level: Level, parent: "Connection[int | Verdict, None]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window, which then stops this
    state, rounds, commands = start_battle(level), 0, list[Command]()
    for played in play(state, BOTS["planner"], level.seed or 0, level.rounds or MAX_ROUNDS):
        rounds = played.number
        commands += played.commands
        parent.send(rounds)
    parent.send(Verdict(state.outcome, rounds, commands))


class PlannerCheck:
    """Of a level that has no problems. One that ends with no verdict was cancelled, or its process died."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.running = True
        self.rounds_played = 0
        self.verdict: Verdict | None = None
        context = multiprocessing.get_context("spawn")  # a fork would copy the window
        self._news, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_play, args=(level, sender), daemon=True)
        self._process.start()
        sender.close()

    def update(self) -> None:
        """Take in whatever has been reported, without waiting."""
        try:
            while self.running and self._news.poll():
                if isinstance(news := self._news.recv(), Verdict):
                    self.verdict = news
                    self.stop()
                else:
                    self.rounds_played = news
        except (EOFError, OSError):
            self.stop()

    def stop(self) -> None:
        self.running = False
        self._process.kill()
        self._process.join()
        self._news.close()
