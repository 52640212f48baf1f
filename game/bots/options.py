"""The turns that a bot can try, each judged on a forecast. Every thinking bot searches among these."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from game.bots.foresight import Belief, Foresight
from game.bots.itinerary import Itinerary
from game.bots.judgement import Weights, judge
from game.rng import Rng
from game.rules.aiming import targets
from game.rules.catalog import Ability
from game.rules.commands import Act, Command, Move, Refusal, apply, legal_moves, why_not
from game.rules.components import NOBODY
from game.rules.embers import can_prolong, fuel
from game.rules.hooks import Effect
from game.rules.state import State

FLARE, STOKE = "flare", "stoke"
_RESERVE = 6  # health that a bot will not Stoke away

Permit = Callable[[State, Act, Itinerary], bool]
Deed = Move | Act


@dataclass(frozen=True, kw_only=True)
class Habits:
    weights: Weights = field(default_factory=Weights)
    samples: int = 14  # tiles tried, for an ability with many
    permits: Permit = lambda state, act, itinerary: True
    favours: Callable[[State, Act], float] = lambda state, act: -0.05  # for using an ability, whatever it does
    belief: Belief | None = None


class Plan(NamedTuple):
    """It keeps no state, since a horde's are large. The Flare comes last, so that it can be handed to anyone."""

    score: float
    deeds: tuple[Deed, ...] = ()
    flarer: int = NOBODY


def best(count: int, plans: Iterable[Plan]) -> list[Plan]:
    """Of equal plans, the one found first, which is the shortest."""
    return sorted(plans, key=attrgetter("score"), reverse=True)[:count]


def _is_lent(ability: Ability[Effect], key: str) -> bool:
    """Flare has a search of its own, and Stoke is weighed last."""
    return ability.shared and ability.free and key not in (FLARE, STOKE)


class Options:
    def __init__(self, habits: Habits, root: State, rng: Rng) -> None:
        self.habits, self.root, self.rng = habits, root, rng
        self.itinerary = Itinerary(root)
        self.waiting: tuple[int, ...] = ()  # explorers whose turn is yet to be planned
        self.positions = 0  # forecasts made
        self._foresight = Foresight(root, habits.belief)
        known = root.catalog.abilities
        self._lent = {key for member in root.setup.party for key in member.abilities if _is_lent(known[key], key)}
        self._scores: dict[object, float] = {}
        self.flarers = [explorer for explorer in root.explorers() if self._may_use(root, self._free(root, explorer))]

    def replayed(self, deeds: Iterable[Deed]) -> tuple[State, tuple[Deed, ...]]:
        """The state after them, and those that could be done."""
        state = self.root.copy()
        return state, tuple(deed for deed in deeds if not isinstance(apply(state, deed), Refusal))

    def commands(self, plan: Plan) -> list[Command]:
        state, deeds = self.replayed(plan.deeds)
        is_there = plan.flarer in state.explorers() and not state.outcome
        return [*deeds, self._free(state, plan.flarer)] if is_there else [*deeds]

    def judged(self, state: State, deeds: tuple[Deed, ...], flarers: Iterable[int]) -> list[Plan]:
        """`state` is the root after `deeds`."""
        return [Plan(self._score(state, deeds, flarer), deeds, flarer) for flarer in dict.fromkeys(flarers)]

    def moves(self, plan: Plan, explorer: int, flarers: Iterable[int] = ()) -> list[Plan]:
        state = self.replayed(plan.deeds)[0]
        moves = legal_moves(state, explorer) if explorer in state.explorers() and not state.outcome else []
        return self._after_each(state, plan, moves, (plan.flarer, *flarers))

    def with_lent(self, plan: Plan, explorer: int) -> Plan:
        """Followed by as many of the party's free abilities as do any good."""
        while self._lent and (better := best(1, (plan, *self.acts(plan, explorer, lent=True)))[0]) is not plan:
            plan = better
        return plan

    def with_stoke(self, plan: Plan) -> Plan:
        """If the pay is worth the burn. A bot sees one round, so it keeps health for the rest, and asks for no more."""
        state, deeds = self.replayed(plan.deeds)
        who = max(state.explorers(), key=state.entities.hp.__getitem__, default=NOBODY)
        if state.outcome or can_prolong(state) or (burnt := fuel(state, who)) == NOBODY:
            return plan
        self.waiting, stoke = (), self._free(state, who, STOKE)
        stokes = [stoke] if state.entities.hp[burnt] > _RESERVE and self._may_use(state, stoke) else []
        as_it_is = self.judged(state, deeds, (plan.flarer,))
        return best(1, as_it_is + self._after_each(state, as_it_is[0], stokes, (plan.flarer,)))[0]

    def acts(self, plan: Plan, explorer: int, *, lent: bool = False) -> list[Plan]:
        """The explorer's own, or else the free ones that the party shares."""
        state, acts = self.replayed(plan.deeds)[0], list[Act]()
        for key in state.setup.party[explorer].abilities if explorer in state.explorers() and not state.outcome else ():
            ability = state.catalog.abilities[key]
            if (key in self._lent if lent else not (ability.shared and ability.free)) and not why_not(
                state, explorer, key
            ):
                aimed = (Act(explorer, key, state.board.point(tile)) for tile in targets(state, explorer, ability))
                allowed = [act for act in aimed if self.habits.permits(state, act, self.itinerary)]
                too_many = len(allowed) > self.habits.samples
                acts += self.rng.shuffled(allowed)[: self.habits.samples] if too_many else allowed
        return self._after_each(state, plan, acts, (plan.flarer,))

    def _after_each(self, state: State, plan: Plan, deeds: Iterable[Deed], flarers: tuple[int, ...]) -> list[Plan]:
        plans = []
        for deed in deeds:
            after = state.copy()
            apply(after, deed)
            plans += self.judged(after, (*plan.deeds, deed), flarers)
        return plans

    def _free(self, state: State, explorer: int, key: str = FLARE) -> Act:
        return Act(explorer, key, state.board.point(state.entities.tile[explorer]))

    def _may_use(self, state: State, act: Act) -> bool:
        return not why_not(state, act.explorer, act.ability) and self.habits.permits(state, act, self.itinerary)

    def _score(self, state: State, deeds: tuple[Deed, ...], flarer: int) -> float:
        key = deeds, flarer, self.waiting
        if key not in self._scores:
            self.positions += 1
            after, acts = state.copy(), [deed for deed in deeds if isinstance(deed, Act)]
            if flarer != NOBODY:
                acts.append(self._free(after, flarer))
                apply(after, acts[-1])
            if not after.outcome:
                self._foresight.play_round(after)
            favour = sum(self.habits.favours(state, act) for act in acts)
            self._scores[key] = judge(state, after, self.waiting, self.itinerary, self.habits.weights) + favour
        return self._scores[key]
