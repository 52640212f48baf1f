"""What a boss will do at End Turn, read from the forecast: where it goes, what it reaches, and that in words."""

from collections import Counter
from typing import NamedTuple

from game.files import counted
from game.rules.components import Marked
from game.rules.events import Earned, Hurt, Raged, Slid, Swallowed
from game.rules.state import State
from game.rules.strength import boss_bodies, strength
from game.rules.traits.bosses.attacks import Lashes
from game.rules.traits.bosses.cerberus import Torn
from game.rules.traits.bosses.common import Rages, is_reeling, tiles_within
from game.rules.traits.bosses.glutton import disagrees
from game.ui.battle import words
from game.ui.battle.outlook import Outlook, slide_paths


class Deed(NamedTuple):
    words: str
    loss: int  # of its strength; below 0, it heals


def heads(state: State) -> list[int]:
    return [body for body in boss_bodies(state) if state.kind(body).is_creature]


def ways(outlook: Outlook) -> dict[int, list[int]]:
    """The path of each head that moves before the other creatures do."""
    slid = slide_paths(outlook.coming(Slid))
    return {head: slid[head] for head in heads(outlook.planned) if head in slid}


def marked(outlook: Outlook) -> set[int]:
    """The tiles that it will strike."""
    state = outlook.planned
    return {tile for head in heads(state) for tile in (state.entities.get(head, Marked) or Marked(())).tiles}


def reached(outlook: Outlook) -> set[int]:
    """The tiles that it will bite."""
    state, tiles = outlook.planned, set[int]()
    for head in heads(state):
        start = state.entities.tile[head]
        end = outlook.forecast.after.entities.tile[head] or start
        for trait in state.kind(head).traits:
            if isinstance(trait, Lashes | Torn):
                is_early = isinstance(trait, Torn) and not trait.runs_first
                tiles.update(tiles_within(state, start if is_early else end, trait.reach))
    return tiles


def lost_to_kills(outlook: Outlook) -> int:
    paid, after = {earned.entity for earned in outlook.all(Earned) if earned.chain}, outlook.forecast.after
    return sum(hurt.amount for hurt in outlook.hurts if hurt.source in paid and after.kind(hurt.entity).boss)


def left_to_lose(outlook: Outlook) -> int:
    """What more the boss could lose in this round."""
    state, after = outlook.planned, outlook.forecast.after
    traits = (trait for head in heads(state) for trait in state.kind(head).traits)
    return next((trait.left_to_lose(after) for trait in traits if isinstance(trait, Rages)), strength(after))


def _share_of_kills(outlook: Outlook, loss: int) -> str:
    share = lost_to_kills(outlook)
    return "" if not share else " to kills" if share >= loss else f" ({share} to kills)"


def next_deed(outlook: Outlook) -> Deed:
    state, after = outlook.planned, outlook.forecast.after
    own, loss, parts = heads(state), strength(outlook.state) - strength(after), list[str]()
    if steps := sum(len(path) - 1 for path in ways(outlook).values()):
        parts.append(f"runs {steps} {'step' if steps == 1 else 'steps'}")
    blows = [hurt for hurt in outlook.coming(Hurt) if hurt.source in own and hurt.amount]
    if trampled := sum(hurt.cause == "boulder" for hurt in blows):
        parts.append(f"tramples {trampled}")
    meals = [gulp.meal for gulp in outlook.coming(Swallowed) if gulp.entity in own]
    for (_, name), count in sorted(Counter((disagrees(after, meal), after.kind(meal).name) for meal in meals).items()):
        parts.append(f"eats {counted(count, name.lower())}")
    if not strength(after):
        return Deed(words.listed([*parts, "dies"]), loss)
    if loss > 0 and not left_to_lose(outlook):
        parts.append(f"loses {loss}, the most that it can in this phase")
    elif loss:
        parts.append(f"loses {loss}{_share_of_kills(outlook, loss)}" if loss > 0 else f"heals {-loss}")
    if any(is_reeling(after, head) for head in own):
        parts.append("reels")
    wounds = Counter[int]()
    for hurt in blows:
        wounds[hurt.entity] += hurt.amount * after.kind(hurt.entity).is_friend
    if hurts := [f"{words.name_of(state, friend)} for {amount}" for friend, amount in wounds.items() if amount]:
        parts.append(f"hurts {hurts[0] if len(hurts) == 1 else len(hurts)}{' of you' * (len(hurts) > 1)}")
    if outlook.coming(Raged):
        parts.append("begins its second phase")
    return Deed(words.listed(parts or ["stays where it is"]), loss)
