"""What relics are worth: `python -m tests.benchmarks.builds [FLOORS [BOT [FIRST_SEED [ROW ...]]]]`.

Each row plays the same floors, from the middle of the last act.
"""

import sys
from collections import Counter
from typing import NamedTuple

from game.bots.match import bot_named, play
from game.compiling import switch
from game.content.assets import catalog
from game.content.campaign import ACTS, floor_of
from game.content.generation.acts import difficulties
from game.content.level import DEFAULT_PARTY, recruit, start_battle
from game.rng import Rng
from game.rules.commands import Act, apply
from game.rules.snapshot import round_digest
from tests.benchmarks.harness import print_table

HELD = 4  # relics, and any crown that they wake
RELICS = {key: relic for key, relic in catalog().relics.items() if relic.wakes_at or not relic.prize}
BUILDS = list(dict.fromkeys(relic.build for relic in RELICS.values()))
KINDS = [(kind, layout) for kind in ACTS[-1].held + ACTS[-1].crossings for layout in ACTS[-1].layouts_for(kind)]


class Result(NamedTuple):
    won: bool
    embers: int
    relics: tuple[str, ...]
    mattered: set[str]


def draw(row, seed):
    pool = [key for key, relic in RELICS.items() if row in ("random", relic.build) and not relic.prize]
    return Rng(seed, "relics").shuffled(pool)[:HELD]


def matters(key, before, commands, after):
    """Whether the same commands, from the same position, end otherwise without this relic."""
    relic, without = RELICS[key], before.copy()
    without.charms = tuple(charm for charm in before.charms if charm is not relic.charm)
    for command in commands:
        if not (isinstance(command, Act) and command.ability == relic.lends):
            apply(without, command)
    return (round_digest(without), without.chain) != (round_digest(after), after.chain)


def play_floor(seed, relics, bot):
    level = floor_of(ACTS[-1], *KINDS[seed * 7 % len(KINDS)], seed, difficulties()[0], ACTS[-1].steps[2])
    party = [recruit(key, veteran=True) for key in DEFAULT_PARTY]
    state = start_battle(level, party=party, relics=relics)
    before, relics, mattered = state.copy(), state.setup.relics, set()
    for played in play(state, bot_named(bot), seed, state.setup.last_round):
        mattered |= {key for key in relics if key not in mattered and matters(key, before, played.commands, state)}
        before = state.copy()
    return Result(state.outcome == "won", state.embers, relics, mattered)


def main(floors="100", bot="greedy", first="90000", *rows):
    switch.turn_on()
    seeds = range(int(first), int(first) + int(floors))
    results = {
        row: [play_floor(seed, draw(row, seed), bot) for seed in seeds] for row in rows or ("none", "random", *BUILDS)
    }
    print_table(
        ("Relics", "Floors", "Won", "Embers on a won floor"),
        [
            (row, len(played), f"{len(won) / len(played):.0%}", f"{sum(won) / max(1, len(won)):.0f}")
            for row, played in results.items()
            for won in [[one.embers for one in played if one.won]]
        ],
    )
    everything = [one for played in results.values() for one in played]
    held = Counter(key for one in everything for key in one.relics)
    mattered = Counter(key for one in everything for key in one.mattered)
    print_table(
        ("Relic", "Floors held", "Changed a round"),
        [(key, held[key], f"{mattered[key] / held[key]:.0%}") for key in RELICS if held[key]],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
