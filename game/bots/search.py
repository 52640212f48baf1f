"""The one search that every thinking bot uses: a beam over the party's turn, judged on the real forecast.

Its budget is in positions, never in seconds, so a bot plays the same game on every machine.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from game.bots.itinerary import Itinerary
from game.bots.judgement import Weights, judge
from game.bots.vicinity import vicinity
from game.rng import Rng
from game.rules.aiming import targets
from game.rules.commands import Act, Command, EndTurn, Move, legal_moves, perform, why_not
from game.rules.lights import beacons, flows_to
from game.rules.state import State

Permit = Callable[[State, Act, Itinerary], bool]


class Plan(NamedTuple):
    score: float
    state: State
    commands: tuple[Command, ...]


@dataclass(frozen=True)
class BeamBot:
    weights: Weights = field(default_factory=Weights)
    width: int = 2  # plans kept after each explorer
    branches: int = 4  # moves that are followed by an action, and actions by a move
    samples: int = 16  # tiles tried, for an ability with many
    permits: Permit = lambda state, act, itinerary: True
    favours: Callable[[State, Act], float] = lambda state, act: -0.05  # for using an ability, whatever it does
    foresees_turning: bool = True  # False assumes that no creature changes its target

    def __call__(self, state: State, rng: Rng) -> list[Command]:
        return list(self.best_turn(state, rng).commands)

    def best_turn(self, state: State, rng: Rng) -> Plan:
        return _Search(self, vicinity(state), rng).best_turn()


class _Search:
    def __init__(self, player: BeamBot, state: State, rng: Rng) -> None:
        self.player, self.root, self.rng = player, state, rng
        self.itinerary = Itinerary(state)
        self.waiting: list[int] = []  # explorers whose turn is yet to be planned
        self.pinned = {} if player.foresees_turning else _present_targets(state)

    def best_turn(self) -> Plan:
        root, tiles = self.root, self.root.entities.tile
        order = sorted(
            root.explorers(), key=lambda explorer: -self.itinerary.steps_left(root, explorer, tiles[explorer])
        )
        beam = [Plan(0, root, ())]
        for place, explorer in enumerate(order):
            self.waiting = order[place + 1 :]
            beam = _best(self.player.width, (option for plan in beam for option in self._turns(plan, explorer)))
        for explorer in order:  # with everyone in place, an action that was kept back may now be worth using
            beam = _best(1, (option for plan in beam for option in (plan, *self._acts(plan, explorer))))
        return beam[0]

    def _turns(self, plan: Plan, explorer: int) -> list[Plan]:
        """Stay or move, and then act; or act first, and then move."""
        branches = self.player.branches
        stays = self._judged(plan.state, plan.commands)
        moves = [stays, *self._moves(plan, explorer, 99)]
        acts = self._acts(stays, explorer)
        promising = _best(branches, moves) + _best(
            branches // 2, filter(lambda move: self._at_hand(move, explorer), moves)
        )
        options = moves + acts
        for move in {move.commands: move for move in promising if move is not stays}.values():
            options += self._acts(move, explorer)
        best_of_each = {getattr(act.commands[-1], "ability", ""): act for act in reversed(_best(len(acts), acts))}
        for act in best_of_each.values():
            options += self._moves(act, explorer, 2 * branches)
        return options

    def _at_hand(self, plan: Plan, explorer: int) -> bool:
        """Whether there is anything next to the explorer to act on."""
        state = plan.state
        return bool(state.entities.tile[explorer] and targets(state, explorer, state.catalog.abilities["hands"]))

    def _moves(self, plan: Plan, explorer: int, most: int) -> list[Plan]:
        state = plan.state
        if state.outcome or not state.entities.tile[explorer]:
            return []
        moves = legal_moves(state, explorer)
        if len(moves) > most:
            moves.sort(key=lambda move: self.itinerary.steps_left(state, explorer, state.board.tile(move.to)))
        return [self._after(plan, move) for move in moves[:most]]

    def _acts(self, plan: Plan, explorer: int) -> list[Plan]:
        state, plans = plan.state, []
        for key in state.setup.party[explorer].abilities if state.entities.tile[explorer] and not state.outcome else ():
            if not why_not(state, explorer, key):
                tiles = targets(state, explorer, state.catalog.abilities[key])
                acts = [Act(explorer, key, state.board.point(tile)) for tile in tiles]
                acts = [act for act in acts if self.player.permits(state, act, self.itinerary)]
                acts = self.rng.shuffled(acts)[: self.player.samples] if len(acts) > self.player.samples else acts
                plans += [self._after(plan, act) for act in acts]
        return plans

    def _after(self, plan: Plan, command: Move | Act) -> Plan:
        state = plan.state.copy()
        perform(state, command)
        return self._judged(state, (*plan.commands, command))

    def _judged(self, state: State, commands: tuple[Command, ...]) -> Plan:
        after = state
        if not state.outcome:
            after = state.copy()
            for creature, quarry in self.pinned.items():
                if after.entities.tile[creature]:
                    course = after.courses[after.entities.course[creature]]
                    after.entities.course[creature] = after.course_number(course._replace(quarry=quarry))
            perform(after, EndTurn())
        favour = sum(self.player.favours(state, command) for command in commands if isinstance(command, Act))
        return Plan(judge(state, after, self.waiting, self.itinerary, self.player.weights) + favour, state, commands)


def _best(count: int, plans: Iterable[Plan]) -> list[Plan]:
    """Of equal plans, the one found first, which is the shortest."""
    return sorted(plans, key=attrgetter("score"), reverse=True)[:count]


def _present_targets(state: State) -> dict[int, int]:
    """The light that each creature is flowing to now."""
    lights = {beacon.slot: beacon.entity for beacon in beacons(state)}
    slots = {creature: flows_to(state, creature) for creature in state.creatures().tolist()}
    return {creature: lights[slot] for creature, slot in slots.items() if slot >= 0}
