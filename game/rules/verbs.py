"""What abilities do once a run has upgraded them, or a relic has lent them."""

from game.rules.aiming import holds_foe, ray
from game.rules.components import NOBODY, Spent, Voice
from game.rules.effects import Swap, away
from game.rules.events import Died, Escaped, Slid
from game.rules.harm import push
from game.rules.hooks import Effect
from game.rules.state import State


def _has_killed(state: State, tile: int) -> bool:
    """Earlier in this ability."""
    return any(
        isinstance(event, Died) and event.tile == tile and state.kind(event.entity).is_creature
        for event in state.events
    )


class Shunt(Effect, frozen=True):
    """Pushes the target and the unbroken line of foes behind it, the furthest first."""

    tiles: int

    def apply(self, state: State, actor: int, target: int) -> None:
        step, line = away(state, actor, target), [target]
        while holds_foe(state, line[-1] + step):
            line.append(line[-1] + step)
        for tile in reversed(line):
            push(state, state.body_at[tile], step, self.tiles, actor)


class Trawl(Effect, frozen=True):
    """Pulls every body in a line, the nearest first. Each stops short of whatever is in its way."""

    tiles: int
    length: int

    def apply(self, state: State, actor: int, target: int) -> None:
        step = away(state, actor, target)
        for tile in ray(state, state.entities.tile[actor], step, self.length):
            room = 0
            while room < self.tiles and state.is_free(tile - step * (room + 1)):
                room += 1
            if room:
                push(state, state.body_at[tile], -step, room, actor)


class Repel(Effect, frozen=True):
    """Pushes every foe that is next to the user."""

    tiles: int

    def apply(self, state: State, actor: int, target: int) -> None:
        if start := state.entities.tile[actor]:
            for step in state.board.steps:
                if holds_foe(state, start + step):
                    push(state, state.body_at[start + step], step, self.tiles, actor)


class Leave(Effect, frozen=True):
    """Puts something with one use, or one health, where the ability has just killed."""

    kind: str

    def apply(self, state: State, actor: int, target: int) -> None:
        if _has_killed(state, target) and state.is_bare(target):
            made = state.create(self.kind, target)  # first, since it may replace the columns
            state.entities.hp[made] = 1


class Refresh(Effect, frozen=True):
    """A kill gives the user their move back."""

    def apply(self, state: State, actor: int, target: int) -> None:
        if _has_killed(state, target) and (used := state.entities.get(actor, Spent)):
            state.entities.set(actor, Spent(move=False, action=used.action))


class Strew(Effect, frozen=True):
    """Puts one with so many uses on each bare tile of a plus."""

    kind: str
    uses: int

    def apply(self, state: State, actor: int, target: int) -> None:
        for tile in filter(state.is_bare, (target, *(target + step for step in state.board.steps))):
            made = state.create(self.kind, tile)
            state.entities.hp[made] = max(1, self.uses)


class Shine(Effect, frozen=True):
    """The user counts as nearer or further for this round, unless they are the target."""

    offset: int

    def apply(self, state: State, actor: int, target: int) -> None:
        if state.entities.tile[actor] not in (0, target):
            state.entities.set(actor, Voice(self.offset))


class Turncoat(Effect, frozen=True):
    """Each of these kinds becomes the one after its first place, and the last the first."""

    kinds: tuple[str, ...]

    def accepts(self, state: State, actor: int, tile: int) -> bool:
        return state.body_at[tile] != NOBODY and state.key(state.body_at[tile]) in self.kinds

    def apply(self, state: State, actor: int, target: int) -> None:
        if not self.accepts(state, actor, target):
            return
        old = state.body_at[target]
        state.remove(old)
        state.events.append(Escaped(old, target))
        new = state.create(self.kinds[(self.kinds.index(state.key(old)) + 1) % len(self.kinds)], target)
        state.entities.facing[new] = state.entities.facing[old]


class Castle(Effect, frozen=True):
    """Trade places with a shrine."""

    def is_offered(self, state: State) -> bool:
        return bool(state.objective.guards)

    def accepts(self, state: State, actor: int, tile: int) -> bool:
        return state.body_at[tile] != NOBODY and state.kind(state.body_at[tile]).guarded

    def apply(self, state: State, actor: int, target: int) -> None:
        Swap().apply(state, actor, target)


class Uproot(Effect, frozen=True):
    """Trade places with a pit or spikes."""

    def accepts(self, state: State, actor: int, tile: int) -> bool:
        fixture: int = state.fixture_at[tile]
        has_room: bool = state.fixture_at[state.entities.tile[actor]] == NOBODY
        return has_room and fixture != NOBODY and state.kind(fixture).leapt and state.is_free(tile)

    def apply(self, state: State, actor: int, target: int) -> None:
        start, trap = state.entities.tile[actor], state.fixture_at[target]
        state.relocate(actor, target)
        state.relocate(trap, start)
        state.events += [Slid(actor, start, target), Slid(trap, target, start)]
