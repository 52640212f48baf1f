"""What a run was, in plain words and numbers. It needs no rules to read, so it opens whatever has changed since."""

from typing import Literal

from msgspec import Struct

Result = Literal["won", "lost", "abandoned"]


class Terms(Struct, frozen=True, kw_only=True):
    """What is chosen before a run. With the party and the player's commands, it decides everything."""

    seed: int
    difficulty: int = 0  # below 0 is gentle
    quick: bool = False
    daily: str = ""  # the date, for a daily run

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


class Summary(Struct, frozen=True, kw_only=True):
    terms: Terms
    began: str  # local time, ISO 8601
    result: Result | None  # None while it goes on
    floor: int  # from 1
    floors: int
    place: str
    why_lost: str
    party: tuple[Explorer, ...]
    relics: tuple[str, ...]  # by their names
    candles: int
    most_candles: int
    rounds: int
    kills: int
    losses: tuple[str, ...]  # a sentence for each fall

    @property
    def headline(self) -> str:
        where = f"floor {self.floor} of {self.floors}, {self.place}"
        if self.result == "won":
            return f"Won all {self.floors} floors"
        return f"{(self.result or 'unfinished').capitalize()} on {where}"

    @property
    def when(self) -> str:
        return self.began[:16].replace("T", " ")
