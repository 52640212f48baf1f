"""What a floor pays: a third ability, an upgrade or a relic, and how they are drawn."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.rng import Rng
from game.rules.catalog import Catalog
from game.rules.state import Member

CHOICES = 3  # rewards to pick from
KINDRED_ODDS = 3  # how much likelier a relic is when the party holds one of its build
THIRD_ODDS = 2  # how much likelier a third ability is than an upgrade


class Reward(Struct, frozen=True, omit_defaults=True):
    """An ability for one explorer or, with no explorer, a relic."""

    key: str
    explorer: int | None = None


def lessons(known: Catalog, party: Sequence[Member]) -> list[Reward]:
    """Every third ability and upgrade that someone can still learn, once for each of its odds."""
    abilities, found = known.abilities, []
    for explorer, member in enumerate(party):
        third = known.kinds[member.kind].abilities[2]
        if not any(third in (key, abilities[key].upgrades) for key in member.abilities):
            found += [Reward(third, explorer)] * THIRD_ODDS
        found += [Reward(key, explorer) for key, ability in abilities.items() if ability.upgrades in member.abilities]
    return found


def treasures(known: Catalog, held: Sequence[str]) -> list[Reward]:
    """Every relic that is neither held nor a boss's prize, once for each of its odds."""
    relics = known.relics
    builds = {relics[key].build for key in held}
    return [
        Reward(key)
        for key, relic in relics.items()
        if key not in held and not relic.prize
        for _ in range(KINDRED_ODDS if relic.build in builds else 1)
    ]


def draw(
    known: Catalog, party: Sequence[Member], held: Sequence[str], rng: Rng, count: int, *given: Reward
) -> tuple[Reward, ...]:
    """`given`, made up to `count` different rewards. Abilities and relics take turns, so a choice holds both."""
    drawn, pools = list(given), [treasures(known, held), lessons(known, party)]
    wants_lesson = given[-1].explorer is None if given else bool(rng.below(2))
    while len(drawn) < count:
        left = [[reward for reward in pool if reward not in drawn] for pool in pools]
        drawn.append(rng.choice(left[wants_lesson] or left[not wants_lesson]))
        wants_lesson = not wants_lesson
    return tuple(drawn)


def taught(known: Catalog, member: Member, key: str) -> Member:
    """An upgrade takes the place of the ability that it improves."""
    old = known.abilities[key].upgrades
    kept = tuple(key if held == old else held for held in member.abilities)
    return replace(member, abilities=kept if old else (*kept, key))
