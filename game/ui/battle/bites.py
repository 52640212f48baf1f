"""Why a friend will be bitten, and why so hard."""

from collections.abc import Container

from game.rules.events import Bit
from game.rules.lights import beacons
from game.ui.battle.outlook import Outlook


def _bites_on(outlook: Outlook, friend: int, biters: Container[int] | None) -> list[Bit]:
    return [bite for bite in outlook.bites.get(friend, ()) if biters is None or bite.entity in biters]


def is_in_the_way(outlook: Outlook, friend: int, biters: Container[int] | None = None) -> bool:
    """All that bite it are going to some other light."""
    bound_for = {outlook.targets.item(bite.entity) for bite in _bites_on(outlook, friend, biters)}
    return bool(bound_for) and bound_for.isdisjoint(light.slot for light in beacons(outlook.planned, friend))


def pressed(outlook: Outlook, friend: int, lost: int, biters: Container[int] | None = None) -> str:
    """The bites and their press, as "1+2". Empty with no press, or if that is not the sum of what is `lost`."""
    bites = _bites_on(outlook, friend, biters)
    teeth = sum(outlook.forecast.after.kind(bite.entity).bite for bite in bites)
    press = sum(bite.press for bite in bites)
    return f"{teeth}+{press}" if press and teeth + press == lost else ""
