"""Finds and stores a way to win each shipped level: `python -m tests.levels.solver [NAME ...]`.

Run it after changing a level or a number in assets/. It solves the levels whose solution has stopped working, and
any that are named, as in 04-skittles.
"""

import sys
from heapq import nlargest
from operator import itemgetter

from game.bots.match import BOTS, play
from game.content.level import start_battle
from game.content.shipped import SOLUTIONS, is_puzzle, shipped, stored_solution, written
from game.nav.field import flat_field
from game.rules.commands import EndTurn, Refusal, apply, legal_acts, legal_moves, perform
from game.rules.components import HP, KIND, TILE

_WIDTHS = 8, 40, 200, 1000, 3000
_PLANNER_SEEDS = 12


def is_clean_win(state):
    return state.outcome == "won" and all(state.entities.hp[: len(state.setup.party)])


def works(level, commands):
    state = start_battle(level)
    return not any(isinstance(apply(state, command), Refusal) for command in commands) and is_clean_win(state)


def _position(state):
    entities = state.entities
    table = entities.table[[KIND, TILE, HP], : entities.count]
    return table.tobytes(), state.setup.stoked_in, tuple(entities.components()), state.terrain.grid.tobytes()


def _promise(state):
    """A rough guess at how near a win is."""
    entities, creatures = state.entities, state.creatures().tolist()

    def steps(walkers, goal):
        goals = [entities.tile[entity] for entity in state.find(goal)]
        field = flat_field(state.terrain.board_for("dig"), goals)
        return sum(int(field[entities.tile[walker]]) % 30 for walker in walkers)

    promise = sum(entities.hp[: len(state.setup.party)]) / 20
    if state.objective.rule.is_held:
        promise += sum(entities.hp[shrine] for shrine in state.guarded()) / 2 - 100 * state.failed
    if state.setup.objective in ("clear", "hold"):
        return promise - sum(2 + entities.hp[creature] for creature in creatures)
    if state.find("altar"):
        promise += 10 * (state.progress + len(creatures)) + 2 * state.progress - steps(creatures, "altar")
    else:
        promise += 100
    return promise - (steps(state.explorers(), "stairs") / 4 if state.find("stairs") else 0)


def _after(state, command):
    state = state.copy()
    perform(state, command)
    return state


def _continuations(state):
    for explorer in state.explorers():
        yield from legal_moves(state, explorer)
        yield from legal_acts(state, explorer)


def wins(level, width):
    """A beam search, one command at a time, that judges each plan by how its round would end. Shortest wins first."""
    plans = [(start_battle(level), ())]
    while plans:
        seen, endings = set(), {}
        while plans:
            judged = []
            for state, commands in plans:
                if (position := _position(state)) in seen:
                    continue
                seen.add(position)
                ending = (state, commands) if state.outcome else (_after(state, EndTurn()), (*commands, EndTurn()))
                if is_clean_win(ending[0]):
                    yield ending[1]
                    continue
                promise = _promise(ending[0])
                if not state.outcome:
                    judged.append((promise, state, commands))
                if not ending[0].outcome and all(ending[0].entities.hp[: len(level.party)]):
                    endings.setdefault(_position(ending[0]), (promise, *ending))
            plans = [
                (_after(state, command), (*commands, command))
                for _, state, commands in nlargest(width, judged, itemgetter(0))
                for command in _continuations(state)
            ]
        plans = [(state, commands) for _, state, commands in nlargest(width, endings.values(), itemgetter(0))]


def _planners_wins(level):
    for seed in range(_PLANNER_SEEDS):
        state = start_battle(level)
        commands = [command for turn in play(state, BOTS["planner"], seed, level.rounds) for command in turn.commands]
        if is_clean_win(state):
            yield commands


def solve(level):
    """None if no win was found, which does not prove that there is none."""
    found = (win for width in _WIDTHS for win in wins(level, width)) if is_puzzle(level) else _planners_wins(level)
    commands = next(found, None)
    return commands and _trimmed(level, list(commands))


def _trimmed(level, commands):
    for place in reversed(range(len(commands))):
        if works(level, shorter := commands[:place] + commands[place + 1 :]):
            commands = shorter
    return commands


def main(names):
    unsolved = 0
    for name, level in shipped().items():
        path = SOLUTIONS / f"{name}.txt"
        if name in names or not path.exists() or not works(level, stored_solution(name)):
            if commands := solve(level):
                path.write_text(written(commands, level.party), encoding="utf-8")
            print(name, "solved" if commands else "NOT SOLVED", flush=True)
            unsolved += not commands
    return int(unsolved > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
