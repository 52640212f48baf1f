"""Why a friend will be hurt, and why so hard."""

from game.rules.lights import beacons
from game.ui.battle import words
from game.ui.battle.outlook import Outlook


def is_in_the_way(outlook: Outlook, friend: int) -> bool:
    """All that bite it are going to some other light."""
    bound_for = {outlook.targets.item(bite.entity) for bite in outlook.bites.get(friend, ())}
    return bool(bound_for) and bound_for.isdisjoint(light.slot for light in beacons(outlook.planned, friend))


def reckoning(outlook: Outlook, friend: int) -> str:
    """What hurts it, as in "bitten by 3 and a blast". The rush has a row of its own."""
    hurts = [hurt for hurt in outlook.hurts if hurt.entity == friend and hurt.cause != "rush"]
    biters = {hurt.source for hurt in hurts if hurt.cause == "bite"}
    mouths = sum(1 + bite.press for bite in outlook.bites.get(friend, ()) if bite.entity in biters)
    causes = (f"bitten by {mouths}" if hurt.cause == "bite" and mouths else words.SOURCES[hurt.cause] for hurt in hurts)
    blocked = sum(hurt.blocked for hurt in hurts)
    return " and ".join(dict.fromkeys(causes)) + f", blocks {blocked}" * bool(blocked)
