"""Which creatures a floor gets, and when."""

from collections.abc import Iterator, Sequence

from game.content.assets import catalog
from game.rng import Rng

MAX_KINDS = 4


def choose_cast(pool: Sequence[str], rng: Rng) -> list[str]:
    """A few kinds, from both families where the pool has both, so that there is a feud to start."""
    kinds, order = catalog().kinds, rng.shuffled(pool)
    one_of_each = {kinds[key].side: key for key in order if kinds[key].bite}
    return [*one_of_each.values(), *(key for key in order if key not in one_of_each.values())][:MAX_KINDS]


def packs(cast: Sequence[str], families: Sequence[str], health: int, rng: Rng) -> Iterator[tuple[int, tuple[str, ...]]]:
    """One (nest, creatures) for each round, worth `health` a round on average. Each nest breeds one family."""
    kinds, owed = catalog().kinds, 0
    while True:
        for nest in rng.shuffled(range(len(families))):
            owed += health
            wave: list[str] = []
            while affordable := [key for key in cast if kinds[key].side == families[nest] and _price(key) <= owed]:
                key = rng.choice(affordable)
                wave += [key] * kinds[key].pack
                owed -= _price(key)
            yield nest, tuple(wave)


def _price(key: str) -> int:
    """Its health; or its bite, for the frail and dangerous."""
    kind = catalog().kinds[key]
    return max(kind.hp, kind.bite + kind.reach - 1) * kind.pack
