"""Bots that do not think. They are the floor that every other bot is measured from, and they shake out faults."""

from game.rng import Rng
from game.rules.commands import Command, legal_acts, legal_moves, perform
from game.rules.state import State


def idle(state: State, rng: Rng) -> list[Command]:
    return []


def random(state: State, rng: Rng) -> list[Command]:
    """Each explorer moves and acts, in any order, by chance."""
    trial, commands = state.copy(), list[Command]()
    for explorer, moving in rng.shuffled((who, moving) for who in state.explorers() for moving in (True, False)):
        if trial.outcome or explorer not in trial.explorers():
            continue
        legal: list[Command] = [*legal_moves(trial, explorer)] if moving else [*legal_acts(trial, explorer)]
        if legal:
            commands.append(rng.choice(legal))
            perform(trial, commands[-1])
    return commands
