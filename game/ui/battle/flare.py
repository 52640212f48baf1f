"""The party's shared abilities as the screen treats them: who has the Flare, and the turn as it would be without it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.commands import Act, Command, Refusal, apply, is_offered
from game.rules.components import Flaring
from game.rules.effects import Flare, Stoke
from game.rules.hooks import Effect
from game.rules.state import State
from game.session.battle import Step

FLARE_KEY, STOKE_KEY = "F", "T"


class Unflared(NamedTuple):
    """Undo so many commands and give these again, and the turn is the same but for its Flare."""

    undos: int
    commands: list[Command]
    state: State


def _has(state: State, key: str, effect: type[Effect]) -> bool:
    return any(isinstance(one, effect) for one in state.catalog.abilities[key].effects)


def _offered(state: State, explorer: int, effect: type[Effect]) -> str | None:
    keys = state.setup.party[explorer].abilities if explorer in state.explorers() else ()
    return next((key for key in keys if _has(state, key, effect) and is_offered(state, key)), None)


def flare_key(state: State, explorer: int) -> str | None:
    return _offered(state, explorer, Flare)


def flare_button(explorer: int) -> str:
    """The name of the one on that explorer's card."""
    return f"flare {explorer}"


def stoke_key(state: State, explorer: int) -> str | None:
    return _offered(state, explorer, Stoke)


def flare_offset(state: State, key: str) -> int:
    return sum(effect.offset for effect in state.catalog.abilities[key].effects if isinstance(effect, Flare))


def flarer(state: State) -> int | None:
    return next((entity for entity, _ in state.entities.all(Flaring)), None)


def without_flare(turn: Sequence[Step]) -> Unflared | None:
    """None if nobody has flared, or if what was done since cannot be done without it."""
    for place, (before, command) in enumerate(turn):
        if isinstance(command, Act) and _has(before, command.ability, Flare):
            state, since = before.copy(), [step.command for step in turn[place + 1 :]]
            if not any(isinstance(apply(state, later), Refusal) for later in since) and not state.outcome:
                return Unflared(len(turn) - place, since, state)
    return None
