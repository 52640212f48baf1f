"""What entities are made of: the columns that all have, and the components that few do."""

from msgspec import Struct

from game.ecs import Store

NOBODY = -1
NOWHERE = 0  # a tile in the ring of wall around every board
LOUD, QUIET = -6, 4  # offsets to a light's field
DECOY_SLOT, SHRINE_SLOT = 3, 4  # explorers' lights are slots 0-2

COLUMNS = KIND, TILE, HP, SIDE, SPEED, BITE, REACH, COURSE, WATCHED, FACING = range(10)
# A fixture is walked over; everything else is a body, one to a tile. Bodies of one side are kin.
FIXTURE, OBSTACLE, PARTY, BROOD, HOLLOW = range(5)
STILL = -1  # the course of whatever does not run downhill


class Entities(Store):
    """The store, with its columns by name. Scalar reads through a memoryview are plain ints, and twice as fast."""

    __slots__ = ("course", "facing", "hp", "kind", "side", "speed", "tile")

    def __init__(self) -> None:
        super().__init__(len(COLUMNS))

    def _name_columns(self) -> None:
        cells, size = self.table.ravel().data, self.table.shape[1]
        self.kind = cells[KIND * size : (KIND + 1) * size]
        self.tile = cells[TILE * size : (TILE + 1) * size]  # NOWHERE once it has left the board
        self.hp = cells[HP * size : (HP + 1) * size]  # for a trap, the uses left
        self.side = cells[SIDE * size : (SIDE + 1) * size]
        self.speed = cells[SPEED * size : (SPEED + 1) * size]
        self.course = cells[COURSE * size : (COURSE + 1) * size]  # an index into the state's courses
        self.facing = cells[FACING * size : (FACING + 1) * size]  # its last step, as a difference of tiles


class Component(Struct, frozen=True, gc=False, tag=True):
    """Each subclass in this module is copied, saved and digested with its entity."""


class Light(Component, frozen=True):
    """The bottom of a basin."""

    slot: int
    offset: int = 0


class Voice(Component, frozen=True):
    """Loud or Quiet until the round ends."""

    offset: int


class Flaring(Component, frozen=True):
    """Has this round's Flare."""

    offset: int
    heat: int = 0


class Hot(Component, frozen=True):
    """Has flared in each of the latest rounds, and what one more would burn."""

    burn: int


class Aglow(Component, frozen=True):
    """Had last round's Flare, and has not walked since."""


class Trod(Component, frozen=True):
    """This turn's walk, for a relic that needs it."""

    tiles: tuple[int, ...]


class Guard(Component, frozen=True):
    """Damage that is blocked, until the round ends."""

    amount: int


class Spent(Component, frozen=True):
    """What an explorer has used of this turn."""

    move: bool = False
    action: bool = False


class Cooldowns(Component, frozen=True):
    """For each of an explorer's abilities, the round in which it is ready again."""

    ready: tuple[int, ...]


class Lifetime(Component, frozen=True):
    last_round: int


class Dazed(Component, frozen=True):
    """Neither moves nor bites this round."""


class Halved(Component, frozen=True):
    """A slime that has split already."""


class Carrying(Component, frozen=True):
    kind: str


class Follows(Component, frozen=True):
    leader: int


class KnownWalls(Component, frozen=True):
    tiles: tuple[int, ...]


class Opened(Component, frozen=True):
    """A sluice whose water comes this round."""


class Gathered(Component, frozen=True):
    """The latest round in which a charnel took bones."""

    round: int


class Rising(Component, frozen=True):
    """The round in which a pile of bones rises."""

    round: int


class Swung(Component, frozen=True):
    """The side on which a pivot last shut a wall, as a place in the board's steps."""

    side: int = -1


class Watchful(Component, frozen=True):
    """Has a trait that hears of every death."""


class Reeling(Component, frozen=True):
    """A boss that weapons and paid kills can hurt."""

    last_round: int


class Marked(Component, frozen=True):
    """The tiles that a boss will strike once the creatures have moved."""

    tiles: tuple[int, ...]


class Active(Component, frozen=True):
    """Has a trait that acts every round, so that the round need not ask a whole horde."""
