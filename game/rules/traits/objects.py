"""Traps, machines, and the things that explorers put down."""

from typing import Literal

from msgspec.structs import replace

from game.rules.components import DECOY_SLOT, NOBODY, SHRINE_SLOT, Lifetime, Light
from game.rules.embers import earn
from game.rules.events import Blasted, Cause
from game.rules.harm import arrive, heal, hurt, kill, slide, smash, wear
from game.rules.hooks import Trait
from game.rules.state import State
from game.rules.terrain import BARRED, CRACKED, FLOOR
from game.rules.world import release, woken


class Swallows(Trait, frozen=True):
    def on_entered(self, state: State, entity: int, visitor: int) -> None:
        hurt(state, visitor, state.entities.hp[visitor], "pit", entity)
        wear(state, entity)


class Pierces(Trait, frozen=True):
    cause: Literal["spikes", "fire"] = "spikes"

    def on_entered(self, state: State, entity: int, visitor: int) -> None:
        hurt(state, visitor, state.kind(entity).hazard, self.cause, entity)
        wear(state, entity)


class Opens(Trait, frozen=True):
    """Counts its uses down, one a round, and then becomes a trap. It waits for a friend to step off."""

    into: str

    def after_bites(self, state: State, entity: int) -> None:
        tile = state.entities.tile[entity]
        body = state.body_at[tile]
        if state.entities.hp[entity] > 1:
            wear(state, entity)
        elif body == NOBODY or not state.kind(body).is_friend:
            kill(state, entity, "spent")
            state.create(self.into, tile)
            if body != NOBODY:
                arrive(state, body)


class Shuts(Trait, frozen=True):
    """Once it is used up, it leaves something with this many uses."""

    into: str
    uses: int

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        if state.fixture_at[tile] == NOBODY and state.terrain.at[tile] == FLOOR:
            lid = state.create(self.into, tile)  # first, since it may replace the columns
            state.entities.hp[lid] = self.uses


class Glows(Trait, frozen=True):
    """Pays an explorer who is standing on it after the bites, and wears down. Water puts it out."""

    embers: int
    wakes: int = 0  # creatures that the nearest nest then lets out, so that a party with time to spare can spend it

    def after_bites(self, state: State, entity: int) -> None:
        tile = state.entities.tile[entity]
        if state.water is not None and state.water[tile]:
            kill(state, entity, "water")
        elif state.body_at[tile] in state.party:
            earn(state, entity, self.embers, "loot")
            if wave := woken(state, tile, self.wakes):
                release(state, wave)
            wear(state, entity)


class Wells(Trait, frozen=True):
    """The water comes in here."""

    def on_created(self, state: State, entity: int) -> None:
        state.setup = replace(state.setup, entrance=state.board.point(state.entities.tile[entity]))


class Rolls(Trait, frozen=True):
    """Any push sends it on until a wall or a survivor stops it, and there it breaks."""

    damage: int

    def on_push(self, state: State, entity: int, step: int) -> bool:
        tiles, passed = state.entities.tile, set[int]()
        while tiles[entity] and state.terrain.at[ahead := tiles[entity] + step] in (FLOOR, BARRED):
            if ahead in passed:  # it has been steered round a loop
                break
            passed.add(tiles[entity])
            hurt(state, state.body_at[ahead], self.damage, "boulder", entity)
            smash(state, ahead)
            if not tiles[entity] or not slide(state, entity, step):
                break
            for charm in state.charms if tiles[entity] else ():
                step = charm.steer(state, entity, step)
        if tiles[entity]:
            kill(state, entity, "spent")
        return True

    def resist(self, state: State, entity: int, amount: int, cause: Cause, source: int) -> int:
        return amount if cause in ("bite", "pit", "blast") else 0


class Burns(Trait, frozen=True):
    """Fire runs through every tile of the slick."""

    damage: int

    def on_smashed(self, state: State, entity: int) -> None:
        slick, key = [state.entities.tile[entity]], state.key(entity)
        kill(state, entity, "spent")
        for tile in slick:
            for other in (state.fixture_at[tile + step] for step in state.board.steps):
                if other != NOBODY and state.key(other) == key:
                    slick.append(state.entities.tile[other])
                    kill(state, other, "spent")
        state.events.append(Blasted(tuple(slick)))
        for tile in slick:
            hurt(state, state.body_at[tile], self.damage, "fire", entity)


class Fuse(Trait, frozen=True):
    """Ends once the creatures have moved, before they bite."""

    def after_flow(self, state: State, entity: int) -> None:
        kill(state, entity, "spent")


class Shines(Trait, frozen=True):
    """Creatures count it as a light."""

    offset: int = 0

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, Light(SHRINE_SLOT if state.kind(entity).guarded else DECOY_SLOT, self.offset))


class Lasts(Trait, frozen=True):
    rounds: int

    def on_created(self, state: State, entity: int) -> None:
        state.entities.set(entity, Lifetime(state.round + self.rounds - 1))


class Props(Trait, frozen=True):
    """Holds up a cracked wall: each lasts as long as the other."""

    def on_created(self, state: State, entity: int) -> None:
        state.reshape(state.entities.tile[entity], CRACKED)

    def on_smashed(self, state: State, entity: int) -> None:
        state.remove(entity)

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        state.reshape(tile, FLOOR)


class Kindles(Trait, frozen=True):
    into: str

    def can_use(self, state: State, entity: int) -> bool:
        return state.is_free(state.entities.tile[entity])

    def on_use(self, state: State, entity: int, user: int) -> None:
        tile = state.entities.tile[entity]
        kill(state, entity, "spent")
        state.create(self.into, tile)


class Heals(Trait, frozen=True):
    amount: int

    def can_use(self, state: State, entity: int) -> bool:
        return True

    def on_use(self, state: State, entity: int, user: int) -> None:
        kill(state, entity, "spent")
        for explorer in state.explorers():
            heal(state, explorer, self.amount)


class Bars(Trait, frozen=True):
    """A portcullis that is down."""

    def on_created(self, state: State, entity: int) -> None:
        state.reshape(state.entities.tile[entity], BARRED)

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        state.reshape(tile, FLOOR)


class Switches(Trait, frozen=True):
    """Turns each of one kind into the other. A falling portcullis crushes, and stays up over a survivor."""

    down: str
    up: str
    damage: int

    def can_use(self, state: State, entity: int) -> bool:
        return True

    def on_use(self, state: State, entity: int, user: int) -> None:
        changes = [(gate, self.up) for gate in state.find(self.down)] + [
            (gate, self.down) for gate in state.find(self.up)
        ]
        for gate, becomes in changes:
            tile = state.entities.tile[gate]
            if becomes == self.down:
                hurt(state, state.body_at[tile], self.damage, "boulder", entity)
            if becomes == self.up or state.is_free(tile):
                kill(state, gate, "spent")
                state.create(becomes, tile)
        wear(state, entity)
