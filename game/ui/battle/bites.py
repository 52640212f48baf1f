"""Why a friend will be hurt, and why so hard."""

from collections import Counter

from game.rules.components import NOBODY
from game.rules.events import Hurt
from game.rules.lights import beacons
from game.ui.battle import words
from game.ui.battle.outlook import Outlook


def is_in_the_way(outlook: Outlook, friend: int) -> bool:
    """All that bite it are going to some other light."""
    bound_for = {outlook.targets.item(bite.entity) for bite in outlook.bites.get(friend, ())}
    return bool(bound_for) and bound_for.isdisjoint(light.slot for light in beacons(outlook.planned, friend))


def _blame(outlook: Outlook, hurt: Hurt) -> str:
    """Many things blast, so those go by name."""
    if hurt.cause == "blast" and hurt.source != NOBODY:
        kind = outlook.forecast.after.kind(hurt.source)
        return "the stripes" if kind.boss else f"the {kind.name}"
    return words.SOURCES[hurt.cause]


def reckoning(outlook: Outlook, friend: int) -> str:
    """What hurts it, as in "bitten by 3 creatures" or "3 from bites, 2 from the Keg". The rush has a row of its own."""
    hurts = [hurt for hurt in outlook.hurts if hurt.entity == friend and hurt.cause != "rush"]
    shares = Counter[str]()
    for hurt in hurts:
        shares[_blame(outlook, hurt)] += hurt.amount + hurt.excess + hurt.blocked
    biters = {hurt.source for hurt in hurts if hurt.cause == "bite"}
    bites = [bite for bite in outlook.bites.get(friend, ()) if bite.entity in biters]
    if len(shares) == 1 and bites:
        mouths = sum(1 + bite.press for bite in bites)
        biter = outlook.forecast.after.kind(bites[0].entity).name
        causes = f"bitten by {mouths} creatures" if mouths > 1 else f"bitten by the {biter}"
    else:
        causes = ", ".join(f"{share} from {one}" for one, share in shares.items())
    blocked = sum(hurt.blocked for hurt in hurts)
    return causes + f", blocks {blocked}" * bool(blocked)
