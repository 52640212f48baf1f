"""The things that objectives count. Each counts only on a floor whose objective names its kind."""

from game.rules.components import LOUD, NOBODY, PARTY, Carrying, Light
from game.rules.events import Cause, Escaped, Progressed, Walked
from game.rules.harm import hurt, kill, wear
from game.rules.hooks import Trait
from game.rules.state import State, Wave
from game.rules.world import release, woken


def _is_wanted(state: State, key: str) -> bool:
    return state.progress < state.setup.goal and key in state.objective.counts


def advance(state: State, key: str, tile: int) -> None:
    if _is_wanted(state, key):
        state.progress += 1
        state.events.append(Progressed(tile))


class Yields(Trait, frozen=True):
    """Hands wear it down, one use each, and it counts once it is gone."""

    smashable: bool = False  # a blast or a boulder does it at once
    wakes: int = 0  # creatures that the first use lets out, so that the last rounds of a job are its hardest

    def can_use(self, state: State, entity: int) -> bool:
        return _is_wanted(state, state.key(entity))

    def on_use(self, state: State, entity: int, user: int) -> None:
        if wave := self.next_woken(state, entity):
            release(state, wave)
        wear(state, entity)

    def next_woken(self, state: State, entity: int) -> Wave | None:
        is_whole = state.entities.hp[entity] == state.kind(entity).hp
        return woken(state, state.entities.tile[entity], self.wakes) if self.wakes and is_whole else None

    def on_smashed(self, state: State, entity: int) -> None:
        if self.smashable and _is_wanted(state, state.key(entity)):
            kill(state, entity, "spent")

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        advance(state, state.key(entity), tile)


class Burdens(Trait, frozen=True):
    """Whoever picks it up draws creatures, and is slow."""

    slows: int
    offset: int = LOUD

    def can_use(self, state: State, entity: int) -> bool:
        return True

    def on_use(self, state: State, entity: int, user: int) -> None:
        advance(state, state.key(entity), state.entities.tile[entity])
        kill(state, entity, "spent")
        state.entities.speed[user] = max(1, state.kind(user).speed - self.slows)
        state.entities.set(user, Light(user, self.offset))
        state.entities.set(user, Carrying(state.key(entity)))


class Devours(Trait, frozen=True):
    """Takes each creature that crosses it, until it is sated."""

    def on_entered(self, state: State, entity: int, visitor: int) -> None:
        if state.kind(visitor).is_creature:
            hurt(state, visitor, state.entities.hp[visitor], "altar", entity)
            advance(state, state.key(entity), state.entities.tile[entity])
            wear(state, entity)


class Wanders(Trait, frozen=True):
    """Walks the shortest way to the stairs after the bites, past friends and light-footed over traps."""

    def after_bites(self, state: State, entity: int) -> None:
        path, stairs = [state.entities.tile[entity]], state.find("stairs")
        if not stairs:
            return
        distances = state.navigation.flat_field(state.board, state.entities.tile[stairs[0]])
        while len(path) <= state.entities.speed[entity]:
            ahead = (path[-1] + step for step in state.board.steps)
            lower = [tile for tile in ahead if 0 <= distances[tile] < distances[path[-1]] and self._passes(state, tile)]
            if not lower:
                break
            path.append(lower[0])
        arrived = distances[path[-1]] == 0
        while not arrived and len(path) > 1 and state.body_at[path[-1]] != NOBODY:
            path.pop()
        if len(path) > 1:
            state.events.append(Walked(entity, tuple(path)))
        if arrived:
            advance(state, state.key(entity), path[-1])
            state.progress += state.kind(entity).guarded
            state.remove(entity)
            state.events.append(Escaped(entity, path[-1]))
        else:
            state.relocate(entity, path[-1])

    def _passes(self, state: State, tile: int) -> bool:
        body: int = state.body_at[tile]
        return body == NOBODY or state.entities.side[body] == PARTY

    def on_death(self, state: State, entity: int, tile: int, cause: Cause) -> None:
        if _is_wanted(state, state.key(entity)):
            state.progress += 1
            state.failed = True
