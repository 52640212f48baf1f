"""The planner, a novice, and the planner's twins: the same search and budget, each with one habit or blind spot."""

from msgspec.structs import replace

from game.bots.itinerary import Itinerary
from game.bots.judgement import Weights
from game.bots.search import BeamBot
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


# Each twin has whichever of the tempers that were tried served it best; docs/balance.md lists them.
_HASTY = Weights(haste=0.55, clearing=0.9, lateness=2)

PLAYERS = {
    # Looks at a few moves toward the goal, and knows only Hands and the basic attack.
    "novice": BeamBot(Weights(haste=0.8, caution=0), width=1, branches=2, permits=_is_plain),
    "planner": BeamBot(),
    "blind": BeamBot(_HASTY, foresees_turning=False),
    "rusher": BeamBot(permits=_clears_the_way),
    "brawler": BeamBot(permits=lambda state, act, itinerary: not _steers(state, act)),
    # Holds the best ground that it can find and fights there, until the water comes.
    "turtle": BeamBot(replace(_HASTY, waits_for_water=True)),
    # Never fights: keeps its distance, and runs.
    "kiter": BeamBot(replace(_HASTY, caution=0.7), permits=lambda state, act, itinerary: act.ability == "hands"),
    # Throws a decoy or bellows whenever it can, and fights only to get past.
    "lurer": BeamBot(
        _HASTY,
        permits=lambda state, act, itinerary: _steers(state, act) or _clears_the_way(state, act, itinerary),
        favours=lambda state, act: 1 if _steers(state, act) else -0.05,
    ),
}
