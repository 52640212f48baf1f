"""The one door into the rules: players, the forecast, bots and tests all apply commands."""

from typing import Literal

from msgspec import Struct

from game.nav import Point
from game.rules.aiming import in_range, suits, targets
from game.rules.components import Cooldowns, Spent
from game.rules.events import Acted, Event
from game.rules.harm import let_charms_react, settle
from game.rules.round import conclude, play_round
from game.rules.state import State
from game.rules.walking import routes, walk

_FRESH = Spent()


class Move(Struct, frozen=True, gc=False, tag="move"):
    explorer: int
    to: Point


class Act(Struct, frozen=True, gc=False, tag="act"):
    explorer: int
    ability: str
    target: Point


class EndTurn(Struct, frozen=True, gc=False, tag="end"):
    pass


Command = Move | Act | EndTurn
Reason = Literal["over", "absent", "moved", "acted", "unknown", "cooling", "unreachable", "out-of-range", "no-target"]


class Refusal(Struct, frozen=True):
    """Why a command was not carried out. The state is as it was."""

    reason: Reason


def apply(state: State, command: Command) -> list[Event] | Refusal:
    """Change `state` in place, and say what happened."""
    if state.outcome:
        return Refusal("over")
    state.events = []
    if isinstance(command, EndTurn):
        play_round(state)
    elif command.explorer not in state.explorers():
        return Refusal("absent")
    elif reason := _move(state, command) if isinstance(command, Move) else _act(state, command):
        return Refusal(reason)
    else:
        let_charms_react(state, 0)
    conclude(state)
    return state.events


def perform(state: State, command: Command) -> list[Event]:
    """`apply`, for a command that is known to be legal."""
    result = apply(state, command)
    if isinstance(result, Refusal):
        raise ValueError(f"{command} was refused: {result.reason}")
    return result


def spent(state: State, explorer: int) -> Spent:
    return state.entities.get(explorer, Spent) or _FRESH


def rounds_to_wait(state: State, explorer: int, key: str) -> int:
    cooldowns = state.entities.get(explorer, Cooldowns)
    place = state.setup.party[explorer].abilities.index(key)
    return max(0, cooldowns.ready[place] - state.round) if cooldowns else 0


def is_offered(state: State, key: str) -> bool:
    return all(effect.is_offered(state) for effect in state.catalog.abilities[key].effects)


def abilities_on_offer(state: State, explorer: int) -> list[str]:
    """Theirs and the party's, ready or not, but for any that have no meaning just now."""
    return [key for key in state.setup.party[explorer].abilities if is_offered(state, key)]


def why_not(state: State, explorer: int, key: str) -> Reason | None:
    """What stops this ability now, whatever its target."""
    if key not in state.setup.party[explorer].abilities or not is_offered(state, key):
        return "unknown"
    if rounds_to_wait(state, explorer, key):
        return "cooling"
    return "acted" if spent(state, explorer).action and not state.catalog.abilities[key].free else None


def legal_moves(state: State, explorer: int) -> list[Move]:
    if spent(state, explorer).move:
        return []
    return [Move(explorer, state.board.point(tile)) for tile in routes(state, explorer)]


def legal_acts(state: State, explorer: int) -> list[Act]:
    return [
        Act(explorer, key, state.board.point(tile))
        for key in state.setup.party[explorer].abilities
        if not why_not(state, explorer, key)
        for tile in targets(state, explorer, state.catalog.abilities[key])
    ]


def _move(state: State, move: Move) -> Reason | None:
    used, tile = spent(state, move.explorer), state.board.tile(move.to)
    if used.move:
        return "moved"
    path = routes(state, move.explorer, tile).get(tile) if state.board.contains(move.to) else None
    if path is None:
        return "unreachable"
    state.entities.set(move.explorer, Spent(True, used.action))
    walk(state, move.explorer, path)
    return None


def _act(state: State, act: Act) -> Reason | None:
    explorer, tile = act.explorer, state.board.tile(act.target)
    if reason := why_not(state, explorer, act.ability):
        return reason
    ability = state.catalog.abilities[act.ability]
    if not state.board.contains(act.target) or tile not in in_range(state, explorer, ability):
        return "out-of-range"
    if not suits(state, explorer, ability, tile):
        return "no-target"
    if not ability.free:
        state.entities.set(explorer, Spent(spent(state, explorer).move, True))
    if ability.cooldown > (0 if ability.free else 1):  # having spent the action is limit enough for one round
        for user in state.explorers() if ability.shared else (explorer,):
            _start_cooldown(state, user, act.ability, ability.cooldown)
    state.events.append(Acted(explorer, act.ability, tile))
    for effect in ability.effects:
        effect.apply(state, explorer, tile)
    settle(state)
    return None


def _start_cooldown(state: State, explorer: int, key: str, rounds: int) -> None:
    keys, cooldowns = state.setup.party[explorer].abilities, state.entities.get(explorer, Cooldowns)
    ready = list(cooldowns.ready) if cooldowns else [0] * len(keys)
    ready[keys.index(key)] = state.round + rounds
    state.entities.set(explorer, Cooldowns(tuple(ready)))
