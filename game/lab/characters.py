"""The lab's characters: each has a name, a look and a way of finding the goal."""

from dataclasses import replace
from itertools import count
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace as changed

from game.files import InputError
from game.lab.solvers import SOLVERS
from game.nav.searches.request import MAX_WEIGHT, Options

BY_HAND = "by hand"  # in place of a solver: the user walks it
MOST_RACERS, MOST_CHARACTERS, LONGEST_NAME = 4, 200, 20
LOOKS = (
    *("warden", "sapper", "piper", "mason", "harpooner", "shade", "pilgrim", "rat", "hound", "boar"),
    *("mole", "moth", "slime", "spitter", "husk", "wraith", "golem", "drummer", "revenant", "mouse"),
)


class Character(msgspec.Struct, frozen=True):
    name: str
    look: str = "warden"
    solver: str = "astar"
    heuristic: Literal["manhattan", "octile", "euclidean", "chebyshev", "zero"] | None = None
    weight: Annotated[float, msgspec.Meta(ge=0, le=MAX_WEIGHT)] = 1.0
    racing: bool = False

    @property
    def can_run(self) -> bool:
        """False if its solver came from a file that is not loaded now."""
        return self.solver == BY_HAND or self.solver in SOLVERS

    @property
    def method(self) -> str:
        if self.solver not in SOLVERS:
            return "Walked by you" if self.can_run else f"{self.solver} (not loaded)"
        return solver_title(self.solver, self.options(Options()))

    def options(self, shared: Options) -> Options:
        return replace(shared, heuristic=self.heuristic, weight=self.weight)


def solver_title(name: str, options: Options) -> str:
    """With whatever was chosen for its guess."""
    solver = SOLVERS[name]
    heuristic = options.heuristic.capitalize() if options.heuristic and solver.guided else ""
    weight = f"h × {options.weight:g}" if name == "astar" and options.weight != 1 else ""
    return ", ".join(filter(None, (solver.title, heuristic, weight)))


class Cast(msgspec.Struct, frozen=True):
    """Everyone that the user keeps. Names are unique, so that two windows can change it in turn."""

    version: int = 1
    characters: Annotated[tuple[Character, ...], msgspec.Meta(min_length=1)] = (
        Character("Warden", "warden", "astar", racing=True),
        Character("Golem", "golem", "bfs", racing=True),
        Character("Hound", "hound", "greedy", racing=True),
        Character("Rat", "rat", "dfs", racing=True),
        Character("Mason", "mason", "dijkstra"),
        Character("You", "piper", BY_HAND),
    )

    def named(self, name: str) -> Character:
        """The first, if that one is gone."""
        return next((one for one in self.characters if one.name == name), self.characters[0])

    @property
    def racers(self) -> list[Character]:
        return [one for one in self.characters if one.racing and one.can_run][:MOST_RACERS]

    def with_another(self) -> "Cast":
        if len(self.characters) >= MOST_CHARACTERS:
            raise InputError(f"There is room for {MOST_CHARACTERS} characters. Delete one first.")
        worn, taken = [one.look for one in self.characters], {one.name.casefold() for one in self.characters}
        look = min(LOOKS, key=worn.count)
        names = (f"{look.capitalize()} {number}".removesuffix(" 1") for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        return changed(self, characters=(*self.characters, Character(name, look)))

    def without(self, name: str) -> "Cast":
        return changed(self, characters=tuple(one for one in self.characters if one.name != name) or self.characters)

    def with_change(self, name: str, new: Character) -> "Cast":
        """One who joins a full race takes the last place in it, and there is only one pair of hands."""
        if not new.name.strip():
            raise InputError("A character needs a name.")
        others = self.without(name) if self.characters[1:] else Cast(characters=())
        if new.name.casefold() in (one.name.casefold() for one in others.characters):
            raise InputError(f"Another character is called {new.name}.")
        staying = others.racers
        if new.racing:
            staying = [one for one in staying if not one.solver == new.solver == BY_HAND][: MOST_RACERS - 1]
        everyone = (
            new if one.name == name else changed(one, racing=one in staying) if one.can_run else one
            for one in self.characters
        )
        return changed(self, characters=tuple(everyone))
