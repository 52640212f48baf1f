"""Why a friend will be hurt, and why so hard."""

from game.rules.lights import beacons
from game.ui.battle import words
from game.ui.battle.outlook import Outlook


def is_in_the_way(outlook: Outlook, friend: int) -> bool:
    """All that bite it are going to some other light."""
    bound_for = {outlook.targets.item(bite.entity) for bite in outlook.bites.get(friend, ())}
    return bool(bound_for) and bound_for.isdisjoint(light.slot for light in beacons(outlook.planned, friend))


def reckoning(outlook: Outlook, friend: int) -> str:
    """What its harm is made of, as in "bite 1 + queue 2"."""
    hurts = [hurt for hurt in outlook.hurts if hurt.entity == friend]
    bites = [bite for bite in outlook.bites.get(friend, ()) if any(hurt.source == bite.entity for hurt in hurts)]
    teeth, press = sum(outlook.forecast.after.kind(bite.entity).bite for bite in bites), sum(one.press for one in bites)
    blocked = sum(hurt.blocked for hurt in hurts)
    if bites and teeth + press - blocked == outlook.force[friend]:
        line = f"bite{'s' * (len(bites) > 1)} {teeth}"
        return line + f" + queue {press}" * bool(press) + f" − block {blocked}" * bool(blocked)
    return " and ".join(dict.fromkeys(words.SOURCES[hurt.cause] for hurt in hurts))
