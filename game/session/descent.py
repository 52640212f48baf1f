"""Maze mode: a descent through ever larger mazes, its score, and what is kept of it between launches."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, get_args

from msgspec import Meta, Struct, json
from msgspec.structs import replace

from game.content.generation.floors import populate
from game.content.generation.labyrinth import DANGERS, DEFAULT_DANGER
from game.content.level import DEFAULT_PARTY, Level, Scenery
from game.files import InputError, counted
from game.mazes import GENERATORS, generate
from game.nav import Board
from game.resources import user_folder
from game.rules.state import State
from game.session.autosave import remove
from game.session.stored import Stored

SMALLEST, LARGEST = 3, 300  # cells a side
_GROWTH = 2  # cells a side for each floor, or an eighth where that is more
_SCENERY: tuple[Scenery, ...] = get_args(Scenery)
_FLOORS_A_SCENERY = 3
_POINTS_A_ROUND, _POINTS_A_SPARE_ROUND, _POINTS_A_HEART = 10, 10, 5
DARK_WORTH = 1.5
MOST_WAITING = 3  # unfinished descents

Side = Annotated[int, Meta(ge=SMALLEST, le=LARGEST)]


class Plan(Struct, frozen=True, kw_only=True):
    """What the player chooses. The size is the first floor's."""

    width: Side = 7
    height: Side = 5
    generator: str = "kruskal"  # which branches enough for a river to be led aside
    braid: Annotated[float, Meta(ge=0, le=1)] = 0
    seed: int = 0
    danger: str = DEFAULT_DANGER
    dark: bool = False

    def __post_init__(self) -> None:
        if self.generator not in GENERATORS or self.danger not in DANGERS:
            raise ValueError("no such generator or danger")

    @property
    def worth(self) -> float:
        return DANGERS[self.danger].worth * (DARK_WORTH if self.dark else 1)


class Descent(Struct, frozen=True):
    """As it stands at the start of a floor."""

    plan: Plan
    depth: Annotated[int, Meta(ge=1, le=100_000)] = 1
    score: int = 0
    party: tuple[str, ...] = DEFAULT_PARTY
    assisted: bool = False  # the planner played some of it, so it sets no record
    modded: bool = False  # nor does it if a floor was played with mods

    def __post_init__(self) -> None:
        if not self.party or not set(self.party) <= set(DEFAULT_PARTY):
            raise ValueError("no such party")

    @property
    def maze(self) -> tuple[int, int, int, str, float]:
        """The arguments of `generate` for this floor."""
        plan, floors = self.plan, self.depth - 1
        width, height = (min(LARGEST, side + floors * max(_GROWTH, side // 8)) for side in (plan.width, plan.height))
        return width, height, plan.seed + floors * 1_000_003, plan.generator, plan.braid

    @property
    def floor_file(self) -> Path:
        """Where this floor is kept while it is being played."""
        width, height, seed, generator, braid = self.maze
        facts = width, height, seed, generator, float(braid), self.plan.danger, self.plan.dark, self.depth, self.score
        name = hashlib.sha256(json.encode((facts, self.party, self.assisted, self.modded))).hexdigest()[:16]
        return user_folder() / "maze-floors" / f"{name}.json"

    def walls(self) -> Board:
        return generate(*self.maze)

    def level(self) -> Level:
        level = populate(self.walls(), self.maze[2], self.plan.danger, self.depth, dark=self.plan.dark)
        scenery = _SCENERY[(self.depth - 1) // _FLOORS_A_SCENERY % len(_SCENERY)]
        return replace(level, name=f"Floor {self.depth}", scenery=scenery, party=self.party)

    def points_for(self, state: State) -> int:
        """Of a finished floor: its length, the rounds to spare and the health that got out."""
        rounds = state.setup.last_round or state.round
        points = _POINTS_A_ROUND * rounds + _POINTS_A_SPARE_ROUND * (rounds - state.round)
        points += _POINTS_A_HEART * sum(state.entities.hp[explorer] for explorer in state.survivors())
        return round(points * self.plan.worth) if state.survivors() else 0

    def after(self, state: State, *, assisted: bool = False, modded: bool = False) -> "Descent | None":
        """The next floor, for whoever got out; None if nobody did, or if what they guarded was lost."""
        party = tuple(key for explorer, key in enumerate(self.party) if explorer in state.survivors())
        score = self.score + self.points_for(state)
        marks = self.assisted or assisted, self.modded or modded
        return Descent(self.plan, self.depth + 1, score, party, *marks) if party and not state.failed else None


class Records(Struct, frozen=True, kw_only=True):
    version: int = 1
    best_score: int = 0
    best_floors: int = 0  # cleared in the descent that made that score
    plan: Plan = Plan()  # the last one chosen
    unfinished: Descent | None = None  # the one played last
    earlier: tuple[Descent, ...] = ()  # others that wait, the latest first

    @property
    def waiting(self) -> list[Descent]:
        return [self.unfinished, *self.earlier] if self.unfinished else []

    def moving(self, before: Descent | None, after: Descent | None) -> "Records":
        """A descent has begun, moved on or ended. Past the limit, the other with the least score makes room."""
        waiting = [descent for descent in self.waiting if descent not in (before, after)]
        if after and len(waiting) >= MOST_WAITING:
            waiting.remove(min(reversed(waiting), key=lambda descent: descent.score))
        waiting = [after, *waiting] if after else waiting
        records = replace(self, unfinished=next(iter(waiting), None), earlier=tuple(waiting[1:]))
        if after and after.score > self.best_score and not (after.assisted or after.modded):
            return replace(records, best_score=after.score, best_floors=after.depth - 1)
        return records


class Scores:
    """The stored records. Trouble with the file is told to `notify`, and play goes on."""

    def __init__(self, notify: Callable[[str], object]) -> None:
        self.notify, self._stored = notify, Stored("maze-mode", Records)
        if self._stored.trouble:
            notify(self._stored.trouble)

    @property
    def records(self) -> Records:
        return self._stored.value

    @property
    def best(self) -> str:
        score, floors = self.records.best_score, self.records.best_floors
        return f"Best: {score:,} points, over {counted(floors, 'floor')}" if score else "No best score yet"

    def choose(self, plan: Plan) -> None:
        self._store(lambda records: replace(records, plan=plan))

    def move(self, before: Descent | None, after: Descent | None) -> None:
        """The saved floor of a descent that no longer waits goes too, once the records say so."""
        self._stored.refresh()
        was_waiting = self.records.waiting
        if self._store(lambda records: records.moving(before, after)):
            for descent in set(was_waiting) - set(self.records.waiting):
                remove(descent.floor_file)

    def _store(self, change: Callable[[Records], Records]) -> bool:
        try:
            self._stored.change(change)
        except InputError as error:
            self.notify(f"Your score could not be stored. {error}")
            return False
        return True
