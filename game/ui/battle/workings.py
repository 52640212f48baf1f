"""What the acts' own objects are about to do, and the words for it: sluices, bones and pivots."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from game.rules import world
from game.rules.components import NOBODY, Opened, Rising
from game.rules.events import Surged, Turned
from game.rules.hooks import Trait
from game.rules.state import State, Wave
from game.rules.traits.bones import Rises
from game.rules.traits.objects import Glows
from game.rules.traits.pivots import Swing, Turns
from game.rules.traits.sluices import Floods
from game.ui.battle.outlook import Outlook

SomeTrait = TypeVar("SomeTrait", bound=Trait)

_RULES: dict[type[Trait], str] = {
    Floods: "Lead a river into the blue channel, then open the sluice with Hands to drown it.",
    Rises: "The dead leave red bones, which count down, burst in a plus and rise. Walk over them to stop it.",
    Turns: "Each round, a yellow wall swings onto its stripes. Stand on them to hold it.",
}


class Turning(NamedTuple):
    pivot: int
    swing: Swing
    is_held: bool = False


def kinds_with(state: State, wanted: type[SomeTrait]) -> dict[str, SomeTrait]:
    kinds = state.catalog.kinds
    return {key: trait for key in kinds for trait in kinds[key].traits if isinstance(trait, wanted)}


def having(state: State, wanted: type[SomeTrait]) -> Iterator[tuple[int, SomeTrait]]:
    return ((entity, trait) for key, trait in kinds_with(state, wanted).items() for entity in state.find(key))


def woken(outlook: Outlook) -> list[Wave]:
    """By the hoards that will pay."""
    state, paying = outlook.planned, {earned.entity for earned in outlook.hoarded}
    hoards = ((state.entities.tile[hoard], glows.wakes) for hoard, glows in having(state, Glows) if hoard in paying)
    return list(filter(None, (world.woken(state, *hoard) for hoard in hoards)))


def rules_in_play(state: State) -> list[str]:
    """For the floor's opening banner."""
    return [rule for trait, rule in _RULES.items() if any(having(state, trait))]


def channel_kinds(state: State) -> set[str]:
    return {floods.channel for floods in kinds_with(state, Floods).values()}


def next_turnings(state: State) -> list[Turning]:
    """Each pivot taken by itself, for a board that has no forecast."""
    swings = ((pivot, turns.next_swing(state, pivot)) for pivot, turns in having(state, Turns))
    return [Turning(pivot, swing) for pivot, swing in swings if swing]


def turnings(outlook: Outlook) -> list[Turning]:
    """What End Turn will do, and what it would if nothing held the wall."""
    real = {turn.entity: Turning(turn.entity, Swing(turn.opened, turn.shut)) for turn in outlook.coming(Turned)}
    held = (one._replace(is_held=True) for one in next_turnings(outlook.planned) if one.pivot not in real)
    return [*real.values(), *(one for one in held if outlook.forecast.after.body_at[one.swing.shuts] != NOBODY)]


def countdowns(state: State) -> dict[int, int]:
    """For each pile of bones, the End Turns until it has risen."""
    return {pile: rising.round - state.round + 1 for pile, rising in state.entities.all(Rising)}


def news(outlook: Outlook) -> list[tuple[str, str]]:
    """(sprite, words) for the ledger."""
    state, found = outlook.planned, []
    if surges := outlook.coming(Surged):
        found.append((state.key(surges[0].entity), "The channel floods"))
    if due := [pile for pile, rounds in countdowns(state).items() if rounds == 1]:
        found.append(
            (state.key(due[0]), "Bones burst and rise" if len(due) == 1 else f"{len(due)} piles of bones rise")
        )
    if turns := outlook.coming(Turned):
        found.append((state.key(turns[0].entity), f"Then {'a wall turns' if len(turns) == 1 else 'the walls turn'}"))
    return found


def facts(outlook: Outlook, entity: int) -> list[tuple[str, str]]:
    """(icon, sentence) for the inspector."""
    state = outlook.planned
    if state.entities.get(entity, Opened):
        return [("drop", "Open: the water comes at End Turn.")]
    if rounds := countdowns(state).get(entity):
        return [("hourglass", "Rises at End Turn." if rounds == 1 else f"Rises in {rounds} rounds.")]
    for turning in turnings(outlook):
        if turning.pivot == entity:
            return [("turn", "Its wall is held." if turning.is_held else "Its wall turns at End Turn.")]
    return []
