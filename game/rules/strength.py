"""What is left of a floor's boss, in however many bodies: the one measure that the rules, bots and window share."""

import numpy as np

from game.rules.components import KIND, TILE
from game.rules.state import State


def boss_bodies(state: State) -> list[int]:
    table = state.entities.table
    bodies: list[int] = np.flatnonzero(state.catalog.is_boss.take(table[KIND]) * table[TILE]).tolist()
    return bodies


def strength(state: State) -> int:
    return sum(state.entities.hp[body] for body in boss_bodies(state))


def full_strength(state: State) -> int:
    """What it began with: the dead count too, but not a head that grew from a part."""
    kinds = state.entities.table[KIND, : state.entities.count]
    bodies = [state.kind(body) for body in np.flatnonzero(state.catalog.is_boss.take(kinds)).tolist()]
    heads, parts = [kind for kind in bodies if kind.is_creature], [kind for kind in bodies if not kind.is_creature]
    return max(strength(state), sum(kind.hp for kind in (*heads[:1], *parts)))
