"""Relics of the ridges: for creatures that are turned round, or caught between lights."""

from itertools import combinations

from game.rules.aiming import ray
from game.rules.charms.common import announce, leave, on_ridges, smite, turned_round
from game.rules.components import Dazed, Light
from game.rules.effects import column_of
from game.rules.events import Began, Event
from game.rules.flow import March
from game.rules.harm import hurt
from game.rules.hooks import RelicEffect
from game.rules.state import State


class Whiplash(RelicEffect, frozen=True):
    """For a creature whose first step undoes its last."""

    damage: int = 0
    dazes: bool = False

    def react(self, state: State, event: Event) -> None:
        tiles = state.entities.tile
        turned = [creature for creature in turned_round(event) if tiles[creature]]
        announce(state, self, [tiles[creature] for creature in turned])
        for creature in turned:
            hurt(state, creature, self.damage, "relic")
            if self.dazes and tiles[creature]:
                state.entities.set(creature, Dazed())


class Spurs(RelicEffect, frozen=True):
    """A creature that turns right round leaves something with one use where it turned."""

    kind: str

    def react(self, state: State, event: Event) -> None:
        leave(state, self, self.kind, turned_round(event).values(), uses=1)


class Thorns(RelicEffect, frozen=True):
    """For a creature that starts the round on a ridge."""

    damage: int

    def react(self, state: State, event: Event) -> None:
        if isinstance(event, Began) and event.system == "stirring":
            pricked = on_ridges(state)
            announce(state, self, [state.entities.tile[creature] for creature in pricked])
            for creature in pricked:
                hurt(state, creature, self.damage, "relic")


class Quake(RelicEffect, frozen=True):
    """For the whole of the longest column that has a creature on a ridge as the round starts."""

    damage: int

    def before_flow(self, state: State, march: March) -> None:
        columns: list[list[int]] = [[]]
        for creature in on_ridges(state):
            if not any(creature in column for column in columns):
                columns.append(column_of(state, [creature], state.entities.count))
        split = max(columns, key=len)
        smite(state, self, [state.entities.tile[creature] for creature in split], self.damage)


class Thread(RelicEffect, frozen=True):
    """Runs between any two lights in one row or column, unless a wall parts them."""

    damage: int

    def after_bites(self, state: State, march: March) -> None:
        lights, stride, cut = state.entities.all(Light), state.board.stride, []
        for start, end in combinations(sorted(state.entities.tile[light] for light, _ in lights), 2):
            step = 1 if start // stride == end // stride else stride
            if (line := ray(state, start, step, (end - start) // step))[-1:] == [end]:
                cut += line
        smite(state, self, cut, self.damage)
