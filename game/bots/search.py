"""Two ways to search a turn: the planner's, and one explorer at a time.

A budget is in positions, never in seconds, so a bot plays the same game on every machine.
"""

from dataclasses import dataclass, field
from itertools import permutations

from game.bots.options import Habits, Options, Plan, best
from game.bots.vicinity import still_possible, vicinity
from game.rng import Rng
from game.rules.aiming import targets
from game.rules.commands import Act, Command
from game.rules.components import NOBODY
from game.rules.state import State

_ORDINARY_TILES = 4000  # on a larger board a position costs much more, and only the first pass is made


@dataclass(frozen=True)
class Planner:
    """Plans each explorer in turn, and then each again given the others. With budget left, it starts in a new order."""

    habits: Habits = field(default_factory=Habits)
    budget: int = 450  # positions a turn; it stops once the explorer in hand takes it past this
    branches: int = 3  # moves that are followed by an action

    def __call__(self, state: State, rng: Rng) -> list[Command]:
        options = Options(self.habits, vicinity(state), rng)
        return still_possible(state, options.commands(options.with_stoke(self.best_turn(options))))

    def best_turn(self, options: Options) -> Plan:
        budget, finished = self.budget if options.root.terrain.grid.size <= _ORDINARY_TILES else 0, list[Plan]()
        for order in _orders(options):
            plan = Plan(0)
            for place, explorer in enumerate(order):
                options.waiting = order[place + 1 :]
                plan = self._replan(options, plan, explorer)
                if finished and options.waiting and options.positions >= budget:
                    return best(1, finished)[0]
            for explorer in order[:-1]:
                if options.positions < budget:
                    plan = best(1, (plan, self._replan(options, plan, explorer)))[0]
            finished.append(plan)
            if options.positions >= budget:
                break
        return best(1, finished)[0]

    def _replan(self, options: Options, plan: Plan, explorer: int) -> Plan:
        """Stay or move, with the Flare or without, and then act; or act first, and then move."""
        state, others = options.replayed(deed for deed in plan.deeds if deed.explorer != explorer)
        own = [explorer] if explorer in options.flarers else []
        stays = options.judged(state, others, (NOBODY if plan.flarer == explorer else plan.flarer, *own))
        moves = stays + options.moves(stays[0], explorer, own)
        acts = options.acts(best(1, stays)[0], explorer)
        at_hand = (move for move in best(len(moves), moves) if _has_work_at_hand(options, move, explorer))
        plans = moves + acts
        for move in dict.fromkeys([*best(self.branches, moves), next(at_hand, stays[0])]):
            plans += options.acts(move, explorer)
        for act in best(2, {_ability(act): act for act in reversed(best(len(acts), acts))}.values()):
            plans += options.moves(act, explorer)
        chosen = best(1, plans)[0]
        chosen = best(1, (chosen, *options.acts(chosen, explorer)))[0]  # some abilities are free
        chosen = options.with_lent(chosen, explorer)
        return best(1, options.judged(*options.replayed(chosen.deeds), (chosen.flarer, NOBODY, *options.flarers)))[0]


@dataclass(frozen=True)
class Greedy:
    """For each explorer, the best move, with the Flare if nobody has it yet, and then the best action; or the reverse.

    It never goes back on one.
    """

    habits: Habits = field(default_factory=Habits)

    def __call__(self, state: State, rng: Rng) -> list[Command]:
        options, plan = Options(self.habits, vicinity(state), rng), Plan(0)
        order = _orders(options)[0]
        for place, explorer in enumerate(order):
            options.waiting = order[place + 1 :]
            own = [explorer] if plan.flarer == NOBODY and explorer in options.flarers else []
            stays = options.judged(*options.replayed(plan.deeds), (plan.flarer, *own))
            moved = best(1, (*stays, *options.moves(stays[0], explorer, own)))[0]
            acted = best(1, (*stays, *options.acts(best(1, stays)[0], explorer)))[0]
            plan = best(1, (moved, acted, *options.acts(moved, explorer), *options.moves(acted, explorer)))[0]
            plan = options.with_lent(plan, explorer)
        return still_possible(state, options.commands(options.with_stoke(plan)))


def _orders(options: Options) -> list[tuple[int, ...]]:
    """The first begins with whoever has furthest to go, and the next is its reverse."""
    root = options.root
    first = sorted(root.explorers(), key=lambda who: -options.itinerary.steps_left(root, who, root.entities.tile[who]))
    return list(dict.fromkeys((tuple(first), tuple(reversed(first)), *permutations(first))))


def _ability(plan: Plan) -> str:
    last = plan.deeds[-1]
    return last.ability if isinstance(last, Act) else ""


def _has_work_at_hand(options: Options, plan: Plan, explorer: int) -> bool:
    state = options.replayed(plan.deeds)[0]
    return bool(state.entities.tile[explorer] and targets(state, explorer, state.catalog.abilities["hands"]))
