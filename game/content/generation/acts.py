"""The acts of a run and its difficulties, as `assets/acts/` and `assets/difficulties.toml` give them."""

from collections import Counter
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.generation.recipe import Recipe, recipes
from game.content.level import Scenery
from game.resources import ASSETS
from game.rng import Rng

GENTLE = -1  # the lowest difficulty; Normal is 0, and each Peril counts up from there


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """A column of an act's map."""

    stops: str  # one, or three that a seed shuffles among the lanes: held, crossing, hard, scene, forge or boss
    longer: float = 0  # creatures added to each column on its floors
    recipes: tuple[str, ...] = ()  # for its held floors, in place of the act's
    plain: bool = False  # without the act's rule and rooms, and with one twist: a first floor has enough to learn
    # Longer columns only queue, and feed a good build. More of them at once, and faster ones, test it.
    more: tuple[int, ...] = ()  # rounds after which one more column comes, on a held floor
    fewer: tuple[int, ...] = ()  # and one fewer
    swarms: tuple[str, ...] = ()  # in place of the act's

    def applied_to(self, recipe: Recipe, *, is_held: bool) -> Recipe:
        change = Counter(self.more if is_held else ())
        change.subtract(self.fewer if is_held else ())
        waves = tuple(max(0, amount + change[number]) for number, amount in enumerate(recipe.waves, 1))
        longer, swarms = recipe.longer + self.longer, self.swarms or recipe.swarms
        return replace(recipe, longer=longer, waves=waves, swarms=swarms)


_USUAL_STEPS = "held held held", "scene forge scene", "held crossing hard", "scene held scene", "forge", "boss"


class Biome(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One act."""

    name: str
    scenery: Scenery
    about: str
    bosses: tuple[str, ...]  # each is a kind, an objective, and an arena in assets/arenas
    layouts: tuple[str, ...]
    held: tuple[str, ...]  # recipes
    crossings: tuple[str, ...]
    swarms: tuple[str, ...]  # for each nest in turn
    twists: tuple[str, ...]
    longer: float = 0  # creatures added to each column
    passes: dict[str, tuple[str, ...]] = {}  # its own; each goes before the first of these that a recipe has
    rooms: tuple[str, ...] = ()

    # In a run
    steps: tuple[Step, ...] = tuple(map(Step, _USUAL_STEPS))
    prices: float = 1  # a share of every sum of embers at its forges, in its scenes and for its dares
    entrance: str = ""  # told on the way in, in place of `about`
    voices: dict[str, str] = {}  # what each class says there
    smith: str = "Embers on the anvil."

    @property
    def creatures(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.swarms + self.twists + sum((step.swarms for step in self.steps), ())))

    def boss_for(self, seed: int) -> str:
        """The one that ends this act, in the run with this seed."""
        return Rng(seed, "boss", self.name).choice(self.bosses)

    def layouts_for(self, kind: str) -> list[str]:
        return [layout for layout in self.layouts if layout in recipes()[kind].column]

    def recipe(self, kind: str, layout: str) -> Recipe:
        own = {"swarms": self.swarms, "twists": self.twists, "longer": self.longer, "rooms": self.rooms}
        passes = list(recipes()[kind].passes)
        for name, before in self.passes.items():
            passes.insert(next(place for place, other in enumerate(passes) if other in before), name)
        return replace(recipes()[kind], layout=layout, passes=tuple(passes), **own)


class Difficulty(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The defaults are Normal's."""

    about: str
    longer: float = 0  # creatures in each column
    traps: int = 0
    flood: int = 0  # rounds before the water comes
    rounds: int = 0  # before a floor that is not held collapses
    boss_waves: float = 1  # as a share
    prices: float = 1  # as a share
    candles: int = 3
    healing: int = 1  # after a floor; a boss's floor or a Candle heals everything
    shrine_healing: int = 3  # about what the last rush takes from a party that has done well
    alarm: int = 5  # creatures in the column that each level of a run's Alarm adds to a floor, and embers to its pay
    rewinds: int = 1  # on each floor

    def applied_to(self, recipe: Recipe, *, is_held: bool) -> Recipe:
        return replace(
            recipe,
            longer=recipe.longer + self.longer,
            traps=recipe.traps[: max(recipe.traps.count("altar"), len(recipe.traps) + self.traps)],
            flood=recipe.flood and recipe.flood + self.flood,
            rounds=recipe.rounds if is_held else recipe.rounds + self.rounds,
        )


@cache
def acts() -> tuple[Biome, ...]:
    """In the order of their files' names."""
    return tuple(msgspec.toml.decode(path.read_bytes(), type=Biome) for path in sorted(ASSETS.glob("acts/*.toml")))


@cache
def difficulties() -> dict[int, Difficulty]:
    table = msgspec.toml.decode((ASSETS / "difficulties.toml").read_bytes(), type=dict[str, Difficulty])
    return dict(enumerate(table.values(), GENTLE))
