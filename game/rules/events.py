"""What the rules report. Events hold tiles and ids only; words, animation and sound belong to the window."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from game.kernels import Ints

Wage = Literal["kill", "stoke", "loot", "relic", "job", "wound"]  # a Stoke pays again for the kills before it
Cause = Literal[
    "bite",
    "weapon",
    "collision",
    "blast",
    "pit",
    "spikes",
    "boulder",
    "fire",
    "water",
    "collapse",
    "rush",
    "flare",
    "altar",
    "eaten",
    "split",
    "crash",
    "relic",
    "spent",
]


class Event(Struct, frozen=True, gc=False):
    pass


class Began(Event, frozen=True):
    """The events that follow come from this system of the round."""

    system: str


class Walked(Event, frozen=True):
    """An explorer's own move. Like every path, it starts with the tile that was left."""

    entity: int
    path: tuple[int, ...]


class Flowed(Event, frozen=True):
    """Every creature's walk downhill, in the order they moved: row `i` of `trails` holds `steps[i] + 1` tiles."""

    entities: Ints
    trails: Ints
    steps: Ints
    facings: Ints  # each one's last step before this walk

    def paths(self) -> Iterator[tuple[int, list[int]]]:
        for entity, trail, steps in zip(self.entities.tolist(), self.trails.tolist(), self.steps.tolist(), strict=True):
            yield entity, trail[: steps + 1]


class Slid(Event, frozen=True):
    """One step that was not the entity's choice."""

    entity: int
    start: int
    end: int


class Shifted(Event, frozen=True):
    """A part of a long body closed up, as its leader reached a tile."""

    entity: int
    start: int
    end: int
    leader: int
    leader_tile: int


class Acted(Event, frozen=True):
    entity: int
    ability: str
    target: int


class Invoked(Event, frozen=True):
    """A relic acts on these tiles. What it does follows."""

    relic: str
    tiles: tuple[int, ...]


class Bit(Event, frozen=True):
    entity: int
    victim: int
    start: int
    target: int
    press: int


class Hurt(Event, frozen=True):
    entity: int
    tile: int
    amount: int
    blocked: int
    cause: Cause
    source: int
    excess: int = 0  # past the health that was left


class Healed(Event, frozen=True):
    entity: int
    tile: int
    amount: int


class Died(Event, frozen=True):
    """Also a trap that is used up, and a decoy that runs out."""

    entity: int
    tile: int
    cause: Cause


class Blasted(Event, frozen=True):
    tiles: tuple[int, ...]


class Reshaped(Event, frozen=True):
    """A wall was opened or raised."""

    tile: int


class Surged(Event, frozen=True):
    """A sluice's water ran over these tiles, in this order."""

    entity: int
    tiles: tuple[int, ...]


class Turned(Event, frozen=True):
    """A pivot swung a wall. Each of the two tiles is then reported as reshaped."""

    entity: int
    opened: int
    shut: int
    swept: int  # the creature that was in the way, if any
    aside: int  # and where it is now


class Appeared(Event, frozen=True):
    entity: int
    tile: int


class Progressed(Event, frozen=True):
    """A part of the objective was done here."""

    tile: int


class Earned(Event, frozen=True):
    """Embers or, below 0, the price of a wound to a shrine."""

    entity: int
    tile: int
    amount: int
    reason: Wage
    chain: int = 0  # this kill's place among the round's
    nerve: int = 0  # of the amount, what it paid for dying beside an explorer


class Swallowed(Event, frozen=True):
    entity: int
    meal: int
    start: int
    target: int


class Forgot(Event, frozen=True):
    """The Mouse's map was wiped."""

    entity: int
    tile: int


class Raged(Event, frozen=True):
    """A boss began its second phase, as another kind."""

    entity: int
    tile: int


class Toppled(Event, frozen=True):
    """The last of a boss died. The deaths that follow are its doing."""

    entity: int
    tile: int


class WaterSpread(Event, frozen=True):
    pass


class Escaped(Event, frozen=True):
    entity: int
    tile: int
