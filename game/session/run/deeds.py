"""What the party did, counted from a command's events. Dares and feats are judged on these."""

from collections import Counter
from collections.abc import Sequence

from game.rules.events import Acted, Began, Died, Earned, Event, Hurt
from game.rules.state import State

_CHAINS = 5, 7, 10


def deeds_in(after: State, events: Sequence[Event]) -> dict[str, int]:
    deeds: Counter[str] = Counter()
    for event in events:
        match event:
            case Died() if after.kind(event.entity).is_creature:
                deeds[f"killed by {event.cause}"] += 1
            case Began("clock"):
                deeds["rounds"] += 1  # that did not end the floor
            case Acted():
                deeds[f"used {after.catalog.abilities[event.ability].upgrades or event.ability}"] += 1
            case Hurt() if event.entity in after.party:
                deeds["wounds"] += event.amount
            case Hurt() if event.cause == "rush":
                deeds["rush"] = event.amount  # the same for each shrine
            case Hurt() if after.kind(event.entity).guarded and event.cause == "bite":
                deeds["shrine bites"] += event.amount
            case Earned() if event.chain:
                deeds[f"chain of {event.chain}"] += event.chain in _CHAINS
                deeds["nerve"] += bool(event.nerve)
            case Earned(reason="loot"):
                deeds["hoards"] += 1
    return dict(+deeds)
