"""Turning a deal as it is written into one for this party, and what the forge has for sale."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.content.story import Deal, Draw, Reward
from game.rng import Rng
from game.rules.catalog import Catalog
from game.rules.state import Member

KINDRED_ODDS = 2  # how much likelier a relic is when the party holds one of its build
PRICES: dict[Draw, int] = {"common": 40, "rare": 54, "upgrade": 22, "third": 26}
CANDLE = Deal(label="A Candle", embers=-36, candles=1)
MENDING = Deal(label="Mending", embers=-22, health=3)
DEARER = 1.4  # each relic bought makes the next so much dearer: a rich party still has to choose a build
ALARMED = 4 / 3  # each level of the Alarm makes a Candle so much dearer, and a Lull makes it cheaper
RESTOCKING = 5  # embers the first time, and as much more each time after
_RELICS_SOLD: tuple[Draw, ...] = "common", "common", "rare"


class Holdings(NamedTuple):
    known: Catalog
    party: Sequence[Member]
    relics: Sequence[str]

    def pool(self, draw: Draw) -> list[Reward]:
        """All of one sort that the party lacks, once for each of its odds."""
        if draw in ("upgrade", "third"):
            return [lesson for lesson in self._lessons() if self.sort_of(lesson) == draw]
        relics = self.known.relics
        return [
            Reward(key)
            for key, relic in relics.items()
            if key not in self.relics and not relic.prize and relic.rarity == draw
            for _ in range(KINDRED_ODDS if self.kindred(key) else 1)
        ]

    def kindred(self, relic: str) -> int:
        """How many others of its build the party holds."""
        build = self.known.relics[relic].build
        return sum(self.known.relics[key].build == build for key in self.relics if key != relic)

    def _lessons(self) -> list[Reward]:
        abilities, found = self.known.abilities, []
        for explorer, member in enumerate(self.party):
            third = self.known.kinds[member.kind].abilities[2]
            if not any(third in (key, abilities[key].upgrades) for key in member.abilities):
                found.append(Reward(third, explorer))
            found += [Reward(key, explorer) for key in abilities if abilities[key].upgrades in member.abilities]
        return found

    def sort_of(self, reward: Reward) -> Draw:
        if reward.explorer is None:
            return self.known.relics[reward.key].rarity
        return "upgrade" if self.known.abilities[reward.key].upgrades else "third"

    def offered(self, deal: Deal, rng: Rng, withheld: Sequence[Reward] = ()) -> Deal | None:
        """With its draws made; None if there is nothing left to draw, or to pawn."""
        gains = list(deal.gains)
        for draw in deal.draws:
            taught = {gain.explorer for gain in gains} - {None}  # two upgrades of one ability would clash
            pool = [one for one in self.pool(draw) if one not in (*gains, *withheld) and one.explorer not in taught]
            if not pool:
                return None
            gains.append(rng.choice(pool))
        if deal.pawns and not self.relics:
            return None
        loses = rng.choice(self.relics) if deal.pawns else ""
        return replace(deal, draws=(), pawns=False, gains=tuple(gains), loses=loses)

    def stock(self, rng: Rng, withheld: Sequence[Reward], seen: Sequence[Reward] = ()) -> list[Deal]:
        """Three relics, the first of a build that is held, and a lesson for each explorer.

        What has been `seen` comes again only where there is nothing else.
        """
        goods: list[Reward] = []
        for draw in _RELICS_SOLD:
            if pool := [relic for relic in self.pool(draw) if relic not in (*goods, *withheld)]:
                pool = [relic for relic in pool if relic not in seen] or pool
                kindred = [] if goods else [relic for relic in pool if self.kindred(relic.key)]
                goods.append(rng.choice(kindred or pool))
        for explorer in range(len(self.party)):
            lessons = [one for one in (*self._lessons(), *self.pool("third")) if one.explorer == explorer]
            if fresh := [lesson for lesson in lessons if lesson not in seen] or lessons:
                goods.append(rng.choice(fresh))
        return [Deal(embers=-PRICES[self.sort_of(good)], gains=(good,)) for good in goods]


def scaled(deal: Deal, share: float) -> Deal:
    return replace(deal, embers=round(deal.embers * share))


def is_relic(ware: Deal) -> bool:
    return any(gain.explorer is None for gain in ware.gains)


def changed_by(deal: Deal, explorer: int, member: Member, known: Catalog) -> Member:
    """An upgrade takes the place of the ability that it improves."""
    abilities = member.abilities
    for key in (gain.key for gain in deal.gains if gain.explorer == explorer):
        old = known.abilities[key].upgrades
        abilities = tuple(key if held == old else held for held in abilities) if old else (*abilities, key)
    most = member.max_hp + deal.vigour
    health = min(most, member.hp + deal.health + max(0, deal.vigour))
    return replace(member, hp=health, max_hp=most, abilities=abilities)
