"""The forge: what the smith lays out, and what he asks for it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.content.story import Deal, Draw, Reward
from game.rng import Rng
from game.session.run import deals


class Forge(Struct, frozen=True):
    wares: tuple[Deal, ...]
    sold: tuple[int, ...] = ()
    restocked: int = 0


class Smith(NamedTuple):
    """As one party finds him, at one stop."""

    holdings: deals.Holdings
    seed: int
    place: tuple[int, int]  # the act, and the steps taken in it
    withheld: Sequence[Reward]
    prices: float  # a share, as is the next
    relic_prices: float

    def relic_price(self, sort: Draw) -> int:
        return round(deals.PRICES[sort] * self.relic_prices)

    def opened(self, passed_over: Sequence[Reward], candles_bought: int, alarm: int) -> Forge:
        share = 2**candles_bought * deals.ALARMED**alarm  # or a rich party could never lose
        candle = deals.scaled(deals.CANDLE, share)
        return Forge((*self._stock(0, passed_over), *map(self._priced, (candle, deals.MENDING))))

    def after_selling(self, forge: Forge, ware: int) -> Forge:
        wares = tuple(self._priced(one) if deals.is_relic(one) else one for one in forge.wares)
        return replace(forge, wares=wares, sold=(*forge.sold, ware))

    def restocking(self, forge: Forge) -> Deal:
        return self._priced(Deal(embers=-deals.RESTOCKING * (forge.restocked + 1)))

    def restocked(self, forge: Forge) -> Forge:
        """New relics and lessons. The Candle and the mending stay as they are."""
        fresh = self._stock(forge.restocked + 1, [gain for ware in forge.wares for gain in ware.gains])
        kept = [place for place, ware in enumerate(forge.wares) if not ware.gains]
        sold = tuple(len(fresh) + number for number, place in enumerate(kept) if place in forge.sold)
        return Forge((*fresh, *(forge.wares[place] for place in kept)), sold, forge.restocked + 1)

    def passed_over(self, forge: Forge) -> tuple[Reward, ...]:
        """A relic of a build that is held may come again, or its crown could be out of reach."""
        left = (gain for ware in forge.wares for gain in ware.gains)
        return tuple(one for one in left if one.explorer is not None or not self.holdings.kindred(one.key))

    def _priced(self, ware: Deal) -> Deal:
        if deals.is_relic(ware):
            return replace(ware, embers=-self.relic_price(self.holdings.sort_of(ware.gains[0])))
        return deals.scaled(ware, self.prices)

    def _stock(self, restocked: int, seen: Sequence[Reward]) -> list[Deal]:
        rng = Rng(self.seed, "forge", *self.place, restocked)
        return [self._priced(ware) for ware in self.holdings.stock(rng, self.withheld, seen)]
