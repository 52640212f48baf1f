"""The sum that gives the embers of End Turn, term by term."""

from game.files import counted
from game.rules.embers import CHAIN, STOKED_PAY, is_stoked_round
from game.rules.events import Earned
from game.ui.battle.outlook import Outlook, per_outlook


@per_outlook
def reckoning(outlook: Outlook) -> str:
    if outlook.fails:
        return "Half is lost with the floor"
    chain, wages = outlook.chain, outlook.wages
    times = (1 + (chain >= CHAIN)) * (STOKED_PAY if is_stoked_round(outlook.planned) else 1)
    nerve = sum(earned.nerve for earned in outlook.all(Earned))
    terms = {
        "already paid": wages["kill"] + wages["stoke"] - nerve - chain * times,
        "nerve": nerve,
        "loot": wages["loot"],
        "by relic": wages["relic"],
        "for the job": wages["job"],
        "shrine damage": wages["wound"],
    }
    kills = counted(chain, "paying kill" if outlook.kills > chain else "kill") + f" × {times}" * (times > 1)
    if chain and not any(wages.values()):
        return f"{kills}, already paid"
    return kills + "".join(f" {'+−'[amount < 0]} {abs(amount):,} {name}" for name, amount in terms.items() if amount)
