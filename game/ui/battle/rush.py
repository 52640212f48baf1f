"""A held floor's last rush, as it stands: what it would do if nothing died after this round."""

from typing import NamedTuple

from game.rules.objectives.hold import Hold
from game.rules.state import State
from game.ui.battle import waves
from game.ui.battle.outlook import Outlook, per_outlook


class Rush(NamedTuple):
    creatures: int  # those that survive this round, and those still to come
    harm: int  # to each shrine
    too_many: int  # that must die for the weakest shrine to stand
    each: int  # creatures for each point of harm


def is_coming(state: State) -> bool:
    rule = state.objective.rule
    return isinstance(rule, Hold) and bool(rule.rush and state.setup.last_round) and not state.outcome


def taken(outlook: Outlook, shrine: int, *, in_full: bool = False) -> int:
    """The health that it will take at this End Turn."""
    blows = (hurt for hurt in outlook.hurts if hurt.cause == "rush" and hurt.entity == shrine)
    return sum(hurt.amount + hurt.excess * in_full for hurt in blows)


@per_outlook
def rush_of(outlook: Outlook) -> Rush:
    state, after, rule = outlook.planned, outlook.forecast.after, outlook.state.objective.rule
    if not isinstance(rule, Hold) or not is_coming(outlook.state):
        return Rush(0, 0, 0, 0)
    coming = [wave for nest in waves.nests(after) for wave in waves.coming_from(after, nest)]
    creatures = after.creature_count() + sum(len(wave.creatures) for wave in coming if not waves.is_encore(after, wave))
    health = min((after.entities.hp[shrine] + taken(outlook, shrine) for shrine in state.guarded()), default=0)
    too_many = max(0, creatures + 1 - rule.rush * health) if health else 0
    return Rush(creatures, rule.rush_of(creatures), too_many, rule.rush)
