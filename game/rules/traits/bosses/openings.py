"""Where weapons can hurt a boss just now, for the window to mark and the bots to head for."""

from game.rules.state import State
from game.rules.strength import boss_bodies
from game.rules.traits.bosses.centipede import Scuttles
from game.rules.traits.bosses.common import is_reeling
from game.rules.traits.bosses.released import body_behind


def open_to_weapons(state: State) -> list[int]:
    found = []
    for body in boss_bodies(state):
        if is_reeling(state, body):
            found.append(body)
        elif any(isinstance(trait, Scuttles) for trait in state.kind(body).traits):
            found.append([body, *body_behind(state, body)][-1])
    return found
