"""The planner at the player's elbow. It thinks on a thread, so that the window keeps running."""

from functools import partial

from game.background import Worker
from game.bots.players import PLAYERS
from game.nav import NavigationService
from game.rng import Rng
from game.rules.commands import Command, EndTurn
from game.rules.state import State

_MOST_ALTARS = 3
_MOST_TILES = 25_000  # the search keeps hundreds of copies of the board, at 1.5 kB a tile in all


def why_no_advice(state: State, *, dark: bool) -> str:
    if dark:
        return "The planner would see through the dark, so it gives no advice here."
    if (
        "altar" in state.objective.counts
        and state.setup.goal > _MOST_ALTARS * state.objective.each
        and state.find("archway")
    ):
        return "The planner looks one round ahead, which is too little to work a keep's gates."
    return "This board is too large for the planner." if state.terrain.grid.size > _MOST_TILES else ""


class Adviser:
    def __init__(self) -> None:
        self._asked_about: State | None = None
        self._answer: list[Command] | None = None
        self._worker = Worker()

    def turn_for(self, state: State) -> list[Command] | None:
        """The rest of the turn as the planner would play it, End Turn included; None while it is thinking."""
        if state is not self._asked_about:
            self._asked_about, self._answer = state, None
            own = state.copy()
            own.navigation = NavigationService(2**23)  # its many trials would push the window's fields out
            self._worker.start(lambda _: _think(own), partial(setattr, self, "_answer"))
        self._worker.poll()
        return self._answer


def _think(state: State) -> list[Command]:
    return [*PLAYERS["planner"](state, Rng(0, "advice", state.round)), EndTurn()]
