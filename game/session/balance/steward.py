"""A bot's choices between floors: its way, its wares and its scenes. It values all in embers, at act 1's prices."""

from game.content.campaign import Stop
from game.content.story import Deal, Reward
from game.session.run.deals import PRICES
from game.session.run.model import Run

_KEEN = 1.3  # what is bought is worth this much more than its price
_KINDRED = 11  # for each relic of the same build that is held
_CANDLES = 130, 80, 50, 30  # one more, by how many are left
_HEALTH, _VIGOUR, _SWELL, _DOUBLE = 3.5, 30, 14, 35
_FLOOR, _PRIZE = 28, 54
_RISKS = {"held": 14, "crossing": 16, "hard": 56, "boss": 0}


def _gain(run: Run, reward: Reward) -> float:
    worth = _KEEN * PRICES[run.holdings.sort_of(reward)]
    return worth if reward.explorer is not None else worth + _KINDRED * run.holdings.kindred(reward.key)


def _worth(run: Run, deal: Deal) -> float:
    """Leaving its embers aside."""
    counts = sorted((run.candles, run.candles + deal.candles))
    candles = sum(_CANDLES[min(left, len(_CANDLES) - 1)] for left in range(*counts))
    worth = sum(_gain(run, gain) for gain in deal.gains) + (candles if deal.candles > 0 else -candles)
    worth += _HEALTH * run.mended_by(deal)
    worth += _VIGOUR * deal.vigour - _SWELL * deal.swell + (_DOUBLE if deal.double else 0)
    return worth - (_gain(run, Reward(deal.loses)) if deal.loses else 0)


def choice(run: Run, *, spends: bool) -> int:
    assert run.scene
    worths = {
        number: _worth(run, deal) + (deal.embers / run.prices if spends else 0)
        for number, deal in enumerate(run.scene.deals)
        if run.can_afford(deal) and (spends or deal.embers >= 0)
    }
    return max(worths, key=worths.__getitem__)


def purchase(run: Run) -> int | None:
    """The best bargain that is left. Embers are kept only from a Candle or a mending that is not worth its price."""
    assert run.forge
    wares, is_last = run.forge.wares, run.in_last_act and run.ways[0].kind == "boss"
    bargains = {
        number: _worth(run, ware) * run.prices / -ware.embers
        for number, ware in enumerate(wares)
        if run.can_buy(number)
    }
    wanted = (number for number in bargains if is_last or wares[number].gains or bargains[number] > 1)
    return max(wanted, key=bargains.__getitem__, default=None)


def way(run: Run, *, spends: bool) -> Stop:
    """The first step of the best way to the boss. Wounds, bad floors and few Candles make every fight dearer."""
    health = sum(member.hp for member in run.party) / sum(member.max_hp for member in run.party)
    bad = sum(bool(visit.toll.falls) for visit in run.visits) / run.floor
    caution = (1 + 2 * (1 - health) + 2 * bad) * (1 + 0.4 * max(0, 2 - run.candles))

    def worth(stop: Stop) -> float:
        if stop.kind == "forge":
            here = (run.embers / run.prices + _FLOOR * (stop not in run.ways)) / 2 if spends else 0
        elif stop.kind == "scene":
            here = 11
        else:
            here = _FLOOR + (_PRIZE if stop.kind == "hard" else 0) - caution * _RISKS[stop.kind]
        return here + max(map(worth, run.chart.after(stop)), default=0)

    return max(run.ways, key=lambda stop: (worth(stop), stop.seed))
