"""The staged battles in `assets/tutorial`: the tutorial's lessons, and a short scene for each creature."""

from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.assets import shipped_tables
from game.content.level import Level, start_battle
from game.resources import ASSETS
from game.rules.catalog import Catalog
from game.rules.commands import Act, Command, EndTurn, Move
from game.rules.state import State

_FOLDER = ASSETS / "tutorial"


class Staging(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    level: Level
    wounded: dict[str, int] = {}  # the health that everyone of a kind starts with

    def start(self) -> State:
        state = start_battle(replace(self.level, mods=False))
        for kind, health in self.wounded.items():
            for entity in state.find(kind):
                state.entities.hp[entity] = health
        return state


class Turn(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What one turn of a lesson must achieve, and its lines. Words between asterisks stand out."""

    embers: int = 0  # in hand as the round ends, at least
    left: int = 0  # creatures, at most
    harm: int = 0  # to friends, at most
    solution: tuple[Move | Act, ...]  # one way among any others
    ringed: bool = False  # the way is shown from the start, and not only after a miss
    intro: tuple[str, ...] = ()
    ask: str
    nudge: str  # for a command after which it could not be done
    ready: str = ""  # once End Turn would do it

    @property
    def taught(self) -> set[str]:
        return {command.ability for command in self.solution if isinstance(command, Act)}


class Lesson(Staging, frozen=True, kw_only=True):
    turns: tuple[Turn, ...]
    moral: str
    basics: bool = False  # only Hands and a weapon are on offer

    def start(self) -> State:
        state = super().start()
        if self.basics:
            party = tuple(replace(member, abilities=member.abilities[:2]) for member in state.setup.party)
            state.setup = replace(state.setup, party=party)
        return state


class Practice(Staging, frozen=True, kw_only=True):
    lines: tuple[str, ...]  # by round
    party_lines: dict[str, str]  # by class, for a round whose own line is empty


class Scene(Staging, frozen=True, kw_only=True):
    advice: str = ""
    commands: tuple[Command, ...] = (EndTurn(), EndTurn())


class _Improvised(Scene, frozen=True, kw_only=True):
    known: Catalog

    def start(self) -> State:
        return start_battle(self.level, known=self.known)


@cache
def lessons() -> tuple[Lesson, ...]:
    paths = sorted(_FOLDER.glob("[0-9]*.toml"))
    return tuple(msgspec.toml.decode(path.read_bytes(), type=Lesson) for path in paths)


@cache
def first_floor() -> Practice:
    return msgspec.toml.decode((_FOLDER / "first-floor.toml").read_bytes(), type=Practice)


@cache
def scenes() -> dict[str, Scene]:
    return msgspec.toml.decode((_FOLDER / "scenes.toml").read_bytes(), type=dict[str, Scene])


def scene_for(creature: str, known: Catalog) -> Scene:
    """One that has no scene of its own, or that a mod has changed, simply walks up to an explorer."""
    if creature in scenes() and known.kinds[creature] == shipped_tables().kinds[creature]:
        return scenes()[creature]
    rows = "#" * 11, "#.........#", "#Q......@.#", "#.........#", "#" * 11
    return _Improvised(level=Level(map="\n".join(rows), legend={"Q": creature}), known=known)
