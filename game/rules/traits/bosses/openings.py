"""Where weapons can hurt a boss just now, for the window to mark and the bots to head for."""

from game.rules.state import State
from game.rules.strength import boss_bodies
from game.rules.traits.bosses.centipede import Scuttles, tail_of
from game.rules.traits.bosses.common import is_reeling


def open_to_weapons(state: State) -> list[int]:
    found = []
    for body in boss_bodies(state):
        if any(isinstance(trait, Scuttles) for trait in state.kind(body).traits):
            found.append(tail_of(state, body))
        elif is_reeling(state, body):
            found.append(body)
    return found
