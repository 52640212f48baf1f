"""The planner, two simpler thinkers, and the planner's twins: its search and budget, each with one difference."""

from game.bots.foresight import as_if_unchanged, as_if_unmoved
from game.bots.itinerary import Itinerary
from game.bots.judgement import Weights
from game.bots.options import Habits
from game.bots.search import Greedy, Planner
from game.rules.aiming import handiwork
from game.rules.commands import Act
from game.rules.state import State


def _is_errand(state: State, act: Act) -> bool:
    return act.ability == "hands" and handiwork(state, state.board.tile(act.target)) != "shove"


def _steers(state: State, act: Act) -> bool:
    return state.catalog.abilities[act.ability].steers


def _clears_the_way(state: State, act: Act, itinerary: Itinerary) -> bool:
    here, there = state.entities.tile[act.explorer], state.board.tile(act.target)
    ahead = itinerary.steps_left(state, act.explorer, there) < itinerary.steps_left(state, act.explorer, here)
    return _is_errand(state, act) or (
        there - here in state.board.steps and ahead and handiwork(state, there) == "shove"
    )


def _is_plain(state: State, act: Act, itinerary: Itinerary) -> bool:
    return act.ability in state.setup.party[act.explorer].abilities[:2]


PLAYERS: dict[str, Planner | Greedy] = {
    # Always hurries, and knows only Hands and the basic attack.
    "novice": Greedy(Habits(weights=Weights(haste=0.8, caution=0), permits=_is_plain)),
    "greedy": Greedy(),
    "planner": Planner(),
    # Sees what Flare and decoys do, but not what a move does to the ridges.
    "ridge-blind": Planner(Habits(belief=as_if_unmoved)),
    # Sees what decoys do, but nothing that the party does with its own lights.
    "blind": Planner(Habits(belief=as_if_unchanged)),
    "rusher": Planner(Habits(permits=_clears_the_way)),
    "brawler": Planner(Habits(permits=lambda state, act, itinerary: not _steers(state, act))),
    # Holds the best ground that it can find and fights there, until the water comes.
    "turtle": Planner(Habits(weights=Weights(waits_for_water=True))),
    "kiter": Planner(Habits(permits=lambda state, act, itinerary: act.ability == "hands")),
    # Fights only to get past.
    "lurer": Planner(
        Habits(permits=lambda state, act, itinerary: _steers(state, act) or _clears_the_way(state, act, itinerary))
    ),
}
