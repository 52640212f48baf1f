"""What a run was, in names and numbers, and the words for them. It needs no rules, so it opens in any version."""

from typing import Literal

from msgspec import Struct

Result = Literal["won", "lost", "abandoned"]

_ENDS = {
    "water": "drowned",
    "collapse": "was buried by the collapse",
    "blast": "was caught in a blast",
    "fire": "burned",
    "spikes": "fell on spikes",
    "pit": "fell into a pit",
    "boulder": "was crushed",
    "collision": "died in a collision",
}
NO_CANDLE = "There was no Candle left to pay for it."


class Terms(Struct, frozen=True, kw_only=True):
    """What is chosen before a run. With the party and the player's commands, it decides everything."""

    seed: int
    difficulty: int = 0  # below 0 is gentle
    quick: bool = False
    daily: str = ""  # the date, for a daily run
    kit: str = ""

    @property
    def label(self) -> str:
        kind = f"Daily run {self.daily}" if self.daily else "Quick run" if self.quick else "Full run"
        return f"{kind}, {difficulty_name(self.difficulty).lower()}" if self.difficulty else kind


def difficulty_name(difficulty: int) -> str:
    return "Gentle" if difficulty < 0 else f"Peril {difficulty}" if difficulty else "Normal"


class Explorer(Struct, frozen=True):
    kind: str
    name: str
    abilities: tuple[str, ...]  # by their names


class Place(Struct, frozen=True):
    name: str  # of the act, or of the boss
    lair: bool = False

    def __str__(self) -> str:
        return f"the {self.name}'s lair" if self.lair else f"the {self.name}"


class Loss(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What cost a Candle. With no explorer and no charge, the floor's job was left undone."""

    floor: int
    round: int
    cause: str
    explorer: str = ""  # by name, as the next two are
    charge: str = ""  # what the party was to keep safe
    killer: str = ""  # if it was a creature
    boss: bool = False

    @property
    def fate(self) -> str:
        """Such as "Ada was killed by a Husk"."""
        if not (self.explorer or self.charge):
            return "The job was left undone"
        who = self.explorer or f"The {self.charge.lower()}"
        if not self.killer:
            return f"{who} {_ENDS.get(self.cause, 'fell')}"
        article = "the" if self.boss else "an" if self.killer[0] in "AEIOU" else "a"
        how = "blown up" if self.cause == "blast" else "killed" if self.explorer else "brought down"
        return f"{who} was {how} by {article} {self.killer}"

    def __str__(self) -> str:
        return f"{self.fate} on floor {self.floor}, in round {self.round}."


class Summary(Struct, frozen=True, kw_only=True):
    """Version 1 stored the place, the losses and why it was lost as English, which is shown as it stands."""

    terms: Terms
    began: str  # local time, ISO 8601
    result: Result | None  # None while it goes on
    floor: int  # from 1
    place: Place | str
    why_lost: str  # "no-candle", the only way
    party: tuple[Explorer, ...]
    relics: tuple[str, ...]  # by their names
    candles: int
    most_candles: int
    rounds: int
    kills: int
    losses: tuple[Loss | str, ...]
    embers: int = 0  # all that its floors paid
    points: dict[str, int] = {}  # by what they were for
    deeds: dict[str, int] = {}
    assisted: bool = False  # the planner played some of it
    mods: tuple[str, ...] = ()

    @property
    def score(self) -> int:
        return sum(self.points.values())

    @property
    def classes(self) -> list[str]:
        return [explorer.kind for explorer in self.party]

    @property
    def sets_records(self) -> bool:
        return not (self.assisted or self.mods)

    @property
    def label(self) -> str:
        notes = {"modded": self.mods, "the planner played": self.assisted}
        return ", ".join([self.terms.label, *(note for note in notes if notes[note])])

    @property
    def fates(self) -> list[str]:
        return [str(loss) for loss in self.losses]

    @property
    def last_words(self) -> str:
        return NO_CANDLE if self.why_lost == "no-candle" else self.why_lost

    @property
    def headline(self) -> str:
        where = f"floor {self.floor}, {self.place}"
        if self.result == "won":
            return f"Won in {self.floor} floors"
        return f"{(self.result or 'unfinished').capitalize()} on {where}"

    @property
    def when(self) -> str:
        return self.began[:16].replace("T", " ")
