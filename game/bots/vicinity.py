"""The part of a horde that matters to this turn, so that a search costs the same for any number of creatures."""

import numpy as np

from game.rules.commands import Command, Refusal, apply
from game.rules.components import COURSE, KIND, TILE
from game.rules.lights import freeze
from game.rules.state import State

_MOST = 80  # creatures


def vicinity(state: State) -> State:
    """A copy with only the creatures nearest to a light, a boss, and any that an explorer's ability could reach."""
    near, table, creatures = state.copy(), state.entities.table, state.creatures()
    if len(creatures) <= _MOST:
        return near
    tiles = table[TILE, creatures]
    far = ~state.catalog.is_boss[table[KIND, creatures]]
    far[np.argsort(freeze(state)[table[COURSE, creatures], tiles], kind="stable")[:_MOST]] = False
    points = state.board.points(tiles)
    for explorer in state.explorers():
        longest = max(state.catalog.abilities[key].range for key in state.setup.party[explorer].abilities)
        apart = abs(points - state.board.point(state.entities.tile[explorer])).sum(axis=1)
        far &= apart > state.entities.speed[explorer] + longest
    for creature in creatures[far].tolist():
        near.remove(creature)
    return near


def still_possible(state: State, commands: list[Command]) -> list[Command]:
    """A turn that was planned in the vicinity may go otherwise in the whole horde, as by ending the battle sooner."""
    if state.creature_count() <= _MOST:
        return commands
    trial = state.copy()
    return [command for command in commands if not isinstance(apply(trial, command), Refusal)]
