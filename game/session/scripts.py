"""The staged battles in `assets/tutorial`: the tutorial's lessons, and a short scene for each creature."""

from functools import cache

import msgspec
from msgspec import Struct

from game.content.assets import catalog
from game.content.level import Level, start_battle
from game.nav import Point
from game.resources import ASSETS
from game.rules.commands import Command, EndTurn
from game.rules.state import State

_FOLDER = ASSETS / "tutorial"


class Staging(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    level: Level
    wounded: dict[str, int] = {}  # the health that everyone of a kind starts with

    def start(self) -> State:
        state = start_battle(self.level)
        for kind, health in self.wounded.items():
            for entity in state.find(kind):
                state.entities.hp[entity] = health
        return state


class _Step(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    say: str  # words between asterisks stand out


class Read(_Step, frozen=True):
    at: Point | None = None  # a tile to draw the eye to


class Look(_Step, frozen=True):
    """Point at a tile."""

    at: Point


class Choose(_Step, frozen=True):
    explorer: int


class Play(_Step, frozen=True):
    """Give this command, or one that is as good."""

    command: Command
    pick_up: bool = False  # point to the ability's button first, even if a plain click would do


class Try(Play, frozen=True):
    """Make any move at all, which the next step takes back."""


class Undo(_Step, frozen=True):
    pass


Step = Read | Look | Choose | Play | Try | Undo


class Lesson(Staging, frozen=True, kw_only=True):
    steps: tuple[Step, ...]


class Scene(Staging, frozen=True, kw_only=True):
    advice: str = ""
    commands: tuple[Command, ...] = (EndTurn(), EndTurn())


@cache
def lessons() -> tuple[Lesson, ...]:
    paths = sorted(_FOLDER.glob("[0-9]*.toml"))
    return tuple(msgspec.toml.decode(path.read_bytes(), type=Lesson) for path in paths)


@cache
def scenes() -> dict[str, Scene]:
    return msgspec.toml.decode((_FOLDER / "scenes.toml").read_bytes(), type=dict[str, Scene])


def scene_for(creature: str) -> Scene:
    """One that has no scene of its own simply walks up to an explorer."""
    rows = "#" * 11, "#.........#", f"#{catalog().kinds[creature].glyph or '.'}......@.#", "#.........#", "#" * 11
    return scenes().get(creature) or Scene(level=Level(map="\n".join(rows)))
