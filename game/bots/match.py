"""A bot playing a battle, round by round."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.bots import simple
from game.bots.players import PLAYERS
from game.files import InputError, unknown
from game.rng import Rng
from game.rules.commands import Command, EndTurn, perform
from game.rules.events import Event
from game.rules.state import State

# A bot leaves the state as it is, and returns its turn's commands, short of End Turn.
Bot = Callable[[State, Rng], list[Command]]
BOTS: dict[str, Bot] = {"idle": simple.idle, "random": simple.random, **PLAYERS}


class Round(NamedTuple):
    number: int
    commands: list[Command]
    standing: dict[int, int]  # each explorer's tile as the creatures' phase begins
    events: list[Event]
    seconds: float  # in the rules, without the bot's thinking


def bot_named(name: str) -> Bot:
    if name.lower() not in BOTS:
        raise InputError(unknown("bot", name, BOTS))
    return BOTS[name.lower()]


def play(state: State, bot: Bot, seed: int, max_rounds: int) -> Iterator[Round]:
    """Plays on `state` itself, until it has an outcome or `max_rounds` have gone by."""
    for _ in range(max_rounds):
        if state.outcome:
            return
        number = state.round
        commands = bot(state, Rng(seed, "bot", number))
        started = time.perf_counter()
        events = [event for command in commands for event in perform(state, command)]
        standing = {explorer: state.entities.tile[explorer] for explorer in state.explorers()}
        if not state.outcome:
            commands.append(EndTurn())
            events += perform(state, commands[-1])
        yield Round(number, commands, standing, events, time.perf_counter() - started)
