"""Which creatures a generated floor gets, and when."""

from collections.abc import Iterator, Sequence

from game.content.assets import catalog
from game.content.generation.draft import FloorDraft
from game.content.generation.landmarks import Landmarks
from game.content.generation.recipe import Recipe
from game.rng import Rng
from game.rules.state import Wave

MAX_KINDS = 4


def place(site: FloorDraft, recipe: Recipe, marks: Landmarks) -> list[Wave]:
    """Put the opening waves on the board, and return the rest."""
    kinds, cast = catalog().kinds, _choose_cast(recipe.creatures, site.rng)
    families = [kinds[key].side for key in (*cast, *cast, *cast)[: len(marks.nests)]]
    from_party = site.steps(*marks.party)
    opening = _packs(cast, families, max(recipe.health, 3), site.rng)
    for _ in range(recipe.starting_waves):
        nest, creatures = next(opening)
        nearby = site.nearest_empty(marks.nests[nest], 16)
        for key, point in zip(
            creatures, (p for p in nearby if from_party[p[::-1]] >= 5 * recipe.spacing), strict=False
        ):
            site.put(key, point)
    later = zip(range(1, recipe.rounds), _packs(cast, families, recipe.health, site.rng), strict=False)
    return [Wave(number, marks.nests[nest], creatures) for number, (nest, creatures) in later if creatures]


def _choose_cast(pool: Sequence[str], rng: Rng) -> list[str]:
    """A few kinds, led by a biter from each family, so that there is a feud to start."""
    kinds, order = catalog().kinds, rng.shuffled(pool)
    leaders = list({kinds[key].side: key for key in order if kinds[key].bite}.values())
    return [*leaders, *(key for key in order if key not in leaders)][:MAX_KINDS]


def _packs(
    cast: Sequence[str], families: Sequence[str], health: int, rng: Rng
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """One (nest, creatures) for each round, worth `health` a round on average. Each nest breeds one family."""
    kinds, owed = catalog().kinds, 0
    while True:
        for nest in rng.shuffled(range(len(families))):
            owed += health
            wave: list[str] = []
            while options := [
                key
                for key in cast
                if kinds[key].side == families[nest] and _price(key) <= owed
                if kinds[key].bite or (wave and key not in wave)  # a drummer only comes with someone to drum for
            ]:
                key = rng.choice(options)
                wave += [key] * kinds[key].pack
                owed -= _price(key)
            yield nest, tuple(wave)


def _price(key: str) -> int:
    kind = catalog().kinds[key]
    return (kind.cost or kind.hp) * kind.pack
