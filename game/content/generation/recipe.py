"""What a generated floor is to be like, and the recipes that the game uses."""

from msgspec import Struct
from msgspec.structs import replace

from game.content.assets import catalog

LAYOUT_NAMES = {"hall": "The Halls", "warren": "The Warren", "maze": "The Maze"}
OBJECTIVES = "seals", "idol", "pilgrim", "cull", "collapse"
BASIC_CREATURES = "rat", "husk", "hound", "bloat", "spitter"


class Recipe(Struct, frozen=True, kw_only=True):
    layout: str = "maze"
    objective: str = "seals"
    creatures: tuple[str, ...] = BASIC_CREATURES  # a floor draws its few kinds from these
    health: int = 4  # of new creatures, each round
    starting_waves: int = 2
    max_alive: int = 12
    route: tuple[int, int] = (24, 28)  # the longest way from the start, by an objective, to the stairs
    rounds: int = 12
    flood: int = 5
    traps: int = 10
    spacing: float = 1  # shrinks every least distance, for a board that has no room for them


# Wave health that makes each kind of floor about as hard as the next; docs/balance.md has the method.
_HEALTH = {
    "hall": {"seals": 8, "idol": 9, "pilgrim": 8, "cull": 7, "collapse": 8},
    "warren": {"seals": 5, "idol": 6, "pilgrim": 6, "cull": 7, "collapse": 6},
    "maze": {"seals": 6, "idol": 7, "pilgrim": 8, "cull": 8, "collapse": 6},
}
# Objectives that take rounds of their own get a shorter route, or more time.
_ALLOWANCES: dict[str, dict[str, object]] = {
    "idol": {"route": (20, 24)},
    "collapse": {"route": (20, 24), "flood": 6, "rounds": 13},
    "cull": {"route": (20, 24), "flood": 7, "rounds": 14},
}
KINDS_OF_FLOOR = [(layout, objective) for objective in OBJECTIVES for layout in LAYOUT_NAMES]


def ordinary(layout: str, objective: str) -> Recipe:
    """A floor from the middle of a run, which may hold any creature."""
    creatures = tuple(key for key, kind in catalog().kinds.items() if kind.is_creature and not kind.boss)
    recipe = Recipe(layout=layout, objective=objective, creatures=creatures, health=_HEALTH[layout][objective])
    return replace(recipe, **_ALLOWANCES.get(objective, {}))


def opening(layout: str) -> Recipe:
    """A run's first floor."""
    return Recipe(layout=layout, creatures=("rat", "husk", "hound"), health=1, starting_waves=1)


# For a single battle, which may be someone's first.
HALL, MAZE = Recipe(layout="hall", health=5), Recipe(layout="maze")
