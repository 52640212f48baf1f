"""A hint in words: what to do next, and what the whole turn achieves."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.commands import Act, Command, EndTurn, Move, perform
from game.rules.events import Died, Hurt
from game.rules.state import State
from game.ui.battle import words


def steps(state: State, turn: Sequence[Command]) -> str:
    """The first command. A Flare that is still to come is named too, since a move often makes no sense without it."""
    first = turn[0]
    if isinstance(first, EndTurn):
        return "end the turn"
    who = words.name_of(state, first.explorer)
    if isinstance(first, Move):
        line = f"move {who} to the ring"
    else:
        needs_target = state.catalog.abilities[first.ability].aim != "self"
        line = f"{who} uses {state.catalog.abilities[first.ability].name}{' on the ring' if needs_target else ''}"
    for later in turn[1:]:
        if isinstance(later, Act) and later.ability == "flare":
            return f"{line}; {words.name_of(state, later.explorer)} will Flare"
    return line


class _Result(NamedTuple):
    kills: int
    embers: int  # paid for kills and hoards, less what the shrine's wounds cost
    harm: int  # to the party and what it guards
    progress: int
    is_won: bool


def _result(state: State, commands: Sequence[Command]) -> _Result:
    after = state.copy()
    events = [event for command in commands if not after.outcome for event in perform(after, command)]
    return _Result(
        kills=sum(isinstance(event, Died) and after.kind(event.entity).is_creature for event in events),
        embers=after.embers - state.embers,
        harm=sum(event.amount for event in events if isinstance(event, Hurt) and after.kind(event.entity).is_friend),
        progress=after.progress - state.progress,
        is_won=after.outcome == "won",
    )


def gain(state: State, turn: Sequence[Command]) -> str:
    """What the rest of the turn does, with the harm that it saves measured against ending the turn now."""
    planned, passed = _result(state, turn), _result(state, [EndTurn()])
    facts = []
    if planned.kills:
        pay = f" for {planned.embers} ember{'s' if planned.embers > 1 else ''}" if planned.embers > 0 else ""
        facts.append(f"kills {planned.kills}{pay}")
    if planned.harm < passed.harm:
        facts.append(f"saves {passed.harm - planned.harm} health")
    elif planned.harm:
        facts.append(f"costs {planned.harm} health")
    if planned.is_won:
        facts.append("wins")
    elif planned.progress:
        facts.append("gets on with the job")
    if not facts:
        return "" if isinstance(turn[0], EndTurn) else "This turn sets up the next."
    return f"This turn {words.listed(facts)}."
