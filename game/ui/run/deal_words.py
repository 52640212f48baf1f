"""How a deal, a reward and a dare are put to the player."""

from typing import NamedTuple

from game.content.story import Deal, Reward
from game.session.run.model import Run
from game.ui.kit import theme
from game.ui.kit.text import Span
from game.ui.run import pieces


class Described(NamedTuple):
    icon: str
    name: str
    text: str
    sort: str


def described(reward: Reward, run: Run) -> Described:
    if reward.explorer is None:
        relic = run.catalog.relics[reward.key]
        rank = "Crown" if relic.wakes_at else "Rare relic" if relic.rarity == "rare" else "Relic"
        sort = "Boss's prize" if relic.prize and not relic.wakes_at else f"{rank}: {relic.build}"
        return Described(relic.icon, relic.name, relic.text, sort)
    ability, who = run.catalog.abilities[reward.key], run.party[reward.explorer].name
    old = run.catalog.abilities.get(ability.upgrades)
    recharge = f" Ready {pieces.recharge(ability)}." if ability.cooldown > 1 else ""
    return Described(
        ability.icon,
        ability.name,
        ability.text + recharge,
        f"{who}'s {old.name}, bettered" if old else f"New for {who}",
    )


def crown_of(reward: Reward, run: Run) -> tuple[Described, int, int] | None:
    """What a relic leads to, how many of its build the party would hold with it, and how many wake that."""
    relics = run.catalog.relics
    if reward.explorer is not None:
        return None
    held = run.holdings.kindred(reward.key) + 1
    for key, crown in relics.items():
        if crown.build == relics[reward.key].build and held <= crown.wakes_at:
            return described(Reward(key), run), held, crown.wakes_at
    return None


def _signed(number: int, unit: str) -> Span:
    return f"{'+' if number > 0 else '−'}{abs(number)} {unit}", theme.GREEN if number > 0 else theme.DANGER


def alarm(run: Run) -> list[Span]:
    level, columns = run.alarm, f"column{'s' * (abs(run.alarm) > 1)}"
    if level < 0:
        return [(f"Lull: {-level} {columns} fewer", theme.GREEN)]
    return [(f"Alarm: {level} more {columns}, {level * run.peril.alarm} more embers", theme.AMBER)] if level else []


def omens(swell: int, *, double: bool) -> list[Span]:
    change = f"Next floor: {abs(swell)} {'more' if swell > 0 else 'fewer'} in every wave"
    found: list[Span] = [(change, theme.DANGER if swell > 0 else theme.GREEN)] if swell else []
    return [*found, ("It pays double" if swell else "The next floor pays double", theme.GREEN)] if double else found


def terms(deal: Deal, loses: str = "") -> list[Span]:
    """Everything but its gains, which are shown in full. `loses` is the name of the relic that it takes."""
    figures = {
        "embers": deal.embers,
        "Candle" if abs(deal.candles) == 1 else "Candles": deal.candles,
        "health each, and the shrine" if deal.health > 0 else "health each": deal.health,
        "health each, for good": deal.vigour,
    }
    found = [_signed(number, unit) for unit, number in figures.items() if number]
    found += [(f"Lose {loses}", theme.DANGER)] if loses else []
    return listed(found + omens(deal.swell, double=deal.double))


def listed(spans: list[Span]) -> list[Span]:
    return [part for span in spans for part in (" · ", span)][1:]
