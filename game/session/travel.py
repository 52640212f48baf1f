"""Travel and auto-explore: the party walks, round after round, for as long as there is nothing to decide."""

from typing import NamedTuple

import numpy as np

from game.kernels import Ints
from game.nav.fog import FogOfWar, way_down
from game.rules.aiming import can_use
from game.rules.commands import Act, Command, EndTurn, Move, perform, spent, why_not
from game.rules.components import COURSE, KIND, NOBODY, TILE, Spent
from game.rules.forecast import Forecast
from game.rules.harm import hurts_party
from game.rules.lights import freeze
from game.rules.state import State
from game.rules.terrain import CRACKED, FLOOR
from game.rules.walking import routes

_ALARM = 8  # steps within which a creature needs thinking about
_GATHERED = 2  # steps from its goal within which the party has arrived
_WOUND = 2  # health lost that makes a chest worth stopping for


class Stretch(NamedTuple):
    """One round of a journey. `halt` says why it goes no further."""

    commands: list[Command]
    halt: str = ""


def errands(state: State) -> list[int]:
    """The tiles that exploring heads for; none where the objective takes more than walking and Hands."""
    goals = (goal for goal in state.goals() if state.key(goal) == "stairs" or can_use(state, goal))
    return [state.entities.tile[goal] for goal in goals]


def steps_to(state: State, fog: FogOfWar, goals: list[int]) -> Ints:
    """Through cracked walls and over lone pits, and round whatever else hurts or blocks."""
    board, grid, table = state.board, state.terrain.grid, state.entities.table
    passable = board.pad((grid == FLOOR) | (grid == CRACKED))
    avoided = np.array([bool(kind.hazard) or kind.side == "obstacle" for kind in state.catalog.by_number])
    passable[table[TILE, avoided[table[KIND]]]] = False
    leapt = [key for key, kind in state.catalog.kinds.items() if kind.leapt]
    pits = {state.entities.tile[pit] for key in leapt for pit in state.find(key)}
    passable[[pit for pit in pits if pits.isdisjoint(pit + step for step in board.steps)]] = True
    passable[[state.entities.tile[explorer] for explorer in state.explorers()]] = True
    return fog.flood(board, passable, goals)


def route_to(state: State, fog: FogOfWar, explorer: int, goal: int) -> list[int]:
    """From the explorer's tile, as far as the party knows; empty if there is none."""
    if fog.known[goal] and state.terrain.at[goal] not in (FLOOR, CRACKED):
        return []
    steps, start = steps_to(state, fog, [goal]), state.entities.tile[explorer]
    return way_down(state.board, steps, start) if steps[start] >= 0 else []


class Journey:
    """To one tile or, with no goal, to each errand in turn. The fog must be kept up to date between rounds."""

    def __init__(self, state: State, fog: FogOfWar, goal: int | None = None) -> None:
        self.fog, self.goal = fog, goal
        self._noticed = set(self._worth_a_look(state))  # the player saw these, and chose to go on

    def next_stretch(self, state: State) -> Stretch:
        news = next((entity for entity in self._worth_a_look(state) if entity not in self._noticed), None)
        if news is not None:
            return Stretch([], f"A {state.kind(news).name.lower()} is near.")
        trial, commands = state.copy(), list[Command]()
        steps = self._steps(state)
        for explorer in sorted(state.explorers(), key=lambda explorer: steps[state.entities.tile[explorer]]):
            for choose in self._handiwork, self._move, self._handiwork:
                if explorer in trial.explorers() and (command := choose(trial, explorer)):
                    commands.append(command)
                    perform(trial, command)
        if trial.outcome:
            return Stretch(commands)
        if self._has_arrived(trial):
            return Stretch(commands, "You have arrived.")
        if hurts_party(state, Forecast(trial).events):
            return Stretch([], "Walking on would get someone hurt.")
        if not commands and all(spent(state, explorer) == Spent() for explorer in state.explorers()):
            return Stretch([], "There is no safe way on from here.")
        return Stretch([*commands, EndTurn()])

    def _goals(self, state: State) -> list[int]:
        return errands(state) if self.goal is None else [self.goal]

    def _steps(self, state: State) -> Ints:
        return steps_to(state, self.fog, self._goals(state))

    def _has_arrived(self, state: State) -> bool:
        if self.goal is None:
            return not errands(state)
        left = self._steps(state)[[state.entities.tile[explorer] for explorer in state.explorers()]]
        nearest = 0 if state.is_free(self.goal) else 1
        return bool(0 <= left.min() <= nearest and left.max() <= _GATHERED + nearest)

    def _worth_a_look(self, state: State) -> list[int]:
        """Creatures that are close and in sight, and chests within a move of a party that is hurt."""
        heights, table, creatures = freeze(state), state.entities.table, state.creatures()
        tiles = table[TILE, creatures]
        found: list[int] = creatures[
            (heights[table[COURSE, creatures], tiles] <= _ALARM) & self.fog.lit[tiles]
        ].tolist()
        if any(state.entities.hp[explorer] + _WOUND <= state.max_hp(explorer) for explorer in state.explorers()):
            found += [chest for chest in state.find("chest") if heights[0, table[TILE, chest]] <= _ALARM // 2]
        return found

    def _handiwork(self, state: State, explorer: int) -> Act | None:
        """Use an errand that is at hand, or dig where the only way down is a cracked wall."""
        if why_not(state, explorer, "hands"):
            return None
        here, steps = state.entities.tile[explorer], self._steps(state)
        around = [here + step for step in state.board.steps]
        lower = [tile for tile in around if 0 <= steps[tile] < steps[here]]
        wanted = errands(state) if self.goal is None and not state.stairs_open else []
        jobs = [tile for tile in (here, *around) if tile in wanted]
        jobs += lower if all(state.terrain.at[tile] == CRACKED for tile in lower) else []
        jobs = [tile for tile in jobs if state.body_at[tile] in (NOBODY, *state.explorers())]
        return Act(explorer, "hands", state.board.point(jobs[0])) if jobs else None

    def _move(self, state: State, explorer: int) -> Move | None:
        if spent(state, explorer).move:
            return None
        steps, here = self._steps(state), state.entities.tile[explorer]
        exits = set(errands(state)) - set(self._goals(state)) if state.stairs_open else set()  # no leaving by accident
        nearer = [
            tile
            for tile, path in routes(state, explorer).items()
            if steps[tile] < steps[here] and tile not in exits and all(_is_safe(state, step) for step in path[1:])
            if steps[tile] >= 0
        ]
        return Move(explorer, state.board.point(min(nearer, key=steps.item))) if nearer else None


def _is_safe(state: State, tile: int) -> bool:
    fixture = state.fixture_at[tile]
    return fixture == NOBODY or state.kind(fixture).leapt or not state.kind(fixture).hazard
