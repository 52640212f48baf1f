"""How often bots win maze-mode floors and hordes. `python -m tests.benchmarks.modes [FLOORS]`"""

import sys
from statistics import mean

from game.bots.match import BOTS, play
from game.content.generation.horde import horde
from game.content.generation.labyrinth import DANGERS, DEFAULT_DANGER
from game.content.level import start_battle
from game.session.descent import Descent, Plan
from tests.benchmarks.harness import print_table
from tests.content.keeper import keeper

FIRST_SEED = 1000  # the dangers were tuned on seeds below 100


def played(levels, bot):
    states = [start_battle(level) for level in levels]
    for state in states:
        list(play(state, bot, 0, 10_000))
    return states


def wins(states):
    return f"{sum(state.outcome == 'won' for state in states)}/{len(states)}"


def maze_rows(floors):
    sizes = (7, 5), (15, 10), (30, 20)
    cases = [(size, DEFAULT_DANGER, floors) for size in sizes]
    cases += [(sizes[1], danger, floors // 2) for danger in DANGERS if danger != DEFAULT_DANGER]
    for (width, height), danger, count in cases:
        plans = (Plan(width=width, height=height, danger=danger, seed=FIRST_SEED + n) for n in range(count))
        levels = [Descent(plan).level() for plan in plans]
        states = played(levels, BOTS["planner"])
        rounds = f"{mean(state.round for state in states):.0f} of {mean(level.rounds for level in levels):.0f}"
        yield [f"{width}x{height}", danger, wins(states), rounds]


def horde_rows():
    for creatures in 300, 1000, 10_000:
        levels = [horde(creatures, FIRST_SEED + n, ("cave", "hall", "maze")[n % 3], rivals=n % 2) for n in range(30)]
        held = played(levels, keeper)
        got_out = f"{sum(bool(state.escaped) for state in held)}/{len(held)}"
        yield [f"{creatures:,}", wins(played(levels, BOTS["idle"])), wins(held), got_out]


if __name__ == "__main__":
    print_table(["Creatures", "Idle wins", "The script wins", "The script gets someone out"], horde_rows())
    print()
    floors = int(sys.argv[1]) if sys.argv[1:] else 40
    print_table(["Cells", "Danger", "The planner clears", "Mean rounds"], maze_rows(floors))
