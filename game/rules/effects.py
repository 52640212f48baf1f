"""What abilities do. `assets/abilities.toml` puts them together."""

from msgspec.structs import replace

from game.rules.aiming import handiwork, holds_foe, ray
from game.rules.components import NOBODY, Dazed, Flaring, Guard, Voice
from game.rules.embers import STOKE_BURN, can_prolong, chain_pay, earn, fuel, is_stoked_round
from game.rules.events import Slid
from game.rules.flow import March, move_creatures
from game.rules.harm import arrive, break_wall, hurt, kill, push, smash
from game.rules.hooks import Effect
from game.rules.lights import flows_to
from game.rules.state import State
from game.rules.terrain import CRACKED, FLOOR


def away(state: State, actor: int, target: int) -> int:
    """The step from an explorer toward a tile in their row or column."""
    start, stride = state.entities.tile[actor], state.board.stride
    length = 1 if start // stride == target // stride else stride
    return length if target > start else -length


def column_of(state: State, creatures: list[int], most: int) -> list[int]:
    """These, and then the kin that touch them or each other, up to so many in all."""
    entities, column, seen = state.entities, list(creatures), {NOBODY, *creatures}
    for member in column:
        for other in (state.body_at[entities.tile[member] + step] for step in state.board.steps):
            if len(column) < most and other not in seen and entities.side[other] == entities.side[member]:
                column.append(other)
                seen.add(other)
    return column


class Hands(Effect, frozen=True):
    needs_room: bool = False  # to shove a creature. Otherwise its collision kills two, which no weapon can match.

    def accepts(self, state: State, actor: int, tile: int) -> bool:
        body = state.body_at[tile]
        is_creature = body != NOBODY and state.kind(body).is_creature
        return not (self.needs_room and is_creature) or state.is_free(tile + away(state, actor, tile))

    def apply(self, state: State, actor: int, target: int) -> None:
        match handiwork(state, target):
            case "dig":
                break_wall(state, target)
            case "shove":
                Push(1).apply(state, actor, target)
            case "use":
                fixture = state.fixture_at[target]
                for trait in state.kind(fixture).traits:
                    trait.on_use(state, fixture, actor)


class Strike(Effect, frozen=True):
    damage: int
    unawares: int = 0  # more, against a creature that flows to another light

    def apply(self, state: State, actor: int, target: int) -> None:
        victim = state.body_at[target]
        if victim != NOBODY:
            distracted = self.unawares and flows_to(state, victim) not in (actor, -1)
            hurt(state, victim, self.damage + (self.unawares if distracted else 0), "weapon", actor)


class Skewer(Effect, frozen=True):
    """Strikes every foe in a line."""

    damage: int
    length: int
    most: int = 99  # foes that it goes through

    def apply(self, state: State, actor: int, target: int) -> None:
        struck = 0
        for tile in ray(state, state.entities.tile[actor], away(state, actor, target), self.length):
            if struck < self.most and holds_foe(state, tile):
                hurt(state, state.body_at[tile], self.damage, "weapon", actor)
                struck += 1


class Push(Effect, frozen=True):
    tiles: int

    def apply(self, state: State, actor: int, target: int) -> None:
        push(state, state.body_at[target], away(state, actor, target), self.tiles, actor)


class Pull(Effect, frozen=True):
    """Stops beside the puller."""

    tiles: int

    def apply(self, state: State, actor: int, target: int) -> None:
        step = away(state, actor, target)
        gap = (target - state.entities.tile[actor]) // step - 1
        push(state, state.body_at[target], -step, min(self.tiles, gap), actor)


class Swap(Effect, frozen=True):
    """Go to the target, and send whoever was there back."""

    leaves: str = ""  # a kind, on the tile that is left bare

    def apply(self, state: State, actor: int, target: int) -> None:
        start, other = state.entities.tile[actor], state.body_at[target]
        journeys = [(actor, start, target), *([(other, target, start)] if other != NOBODY else [])]
        for body, origin, end in journeys:
            state.relocate(body, end)
            state.events.append(Slid(body, origin, end))
        for body, _, _ in journeys:
            arrive(state, body)
        if self.leaves and state.is_bare(start):
            state.create(self.leaves, start)


class Ram(Effect, frozen=True):
    """Slides a cracked wall, which crushes what it meets and stops at whatever survives."""

    tiles: int
    damage: int

    def apply(self, state: State, actor: int, target: int) -> None:
        if state.terrain.at[target] != CRACKED:
            return
        end = target
        for tile in ray(state, target, away(state, actor, target), self.tiles):
            hurt(state, state.body_at[tile], self.damage, "boulder", actor)
            smash(state, tile)
            if not state.is_bare(tile):
                break
            end = tile
        if end != target:
            if (scaffold := state.fixture_at[target]) != NOBODY:
                state.relocate(scaffold, end)
            state.reshape(target, FLOOR)
            state.reshape(end, CRACKED)


class Hurry(Effect, frozen=True):
    """The creature takes its move now, on the field as it is."""

    most: int = 1  # creatures of its column

    def apply(self, state: State, actor: int, target: int) -> None:
        march, entities, dancers = March(state), state.entities, column_of(state, [state.body_at[target]], self.most)
        march.allowance[:], march.allowance[dancers] = 0, march.allowance[dancers]
        move_creatures(state, march)
        for dancer in dancers:
            if entities.tile[dancer]:
                entities.set(dancer, Dazed())


class Daze(Effect, frozen=True):
    def apply(self, state: State, actor: int, target: int) -> None:
        if (body := state.body_at[target]) != NOBODY and state.kind(body).is_creature:
            state.entities.set(body, Dazed())


class Sound(Effect, frozen=True):
    """The light at the target counts as nearer or further, for this round."""

    offset: int

    def apply(self, state: State, actor: int, target: int) -> None:
        if (light := state.body_at[target]) != NOBODY:
            state.entities.set(light, Voice(self.offset))


class Flare(Effect, frozen=True):
    offset: int
    heat: int = 0  # each round in a row burns the same explorer so much more: no place behind a trap lasts

    def apply(self, state: State, actor: int, target: int) -> None:
        state.entities.set(actor, Flaring(self.offset, self.heat))


class Stoke(Effect, frozen=True):
    """Burns health for double pay this round. In a held floor's last round it also asks for one more, once."""

    def is_offered(self, state: State) -> bool:
        return not is_stoked_round(state) and any(fuel(state, explorer) != NOBODY for explorer in state.explorers())

    def accepts(self, state: State, actor: int, tile: int) -> bool:
        return fuel(state, actor) != NOBODY

    def apply(self, state: State, actor: int, target: int) -> None:
        setup, burnt = replace(state.setup, stoked_in=state.round), fuel(state, actor)
        state.setup = replace(setup, last_round=state.round + 1, prolonged=True) if can_prolong(state) else setup
        hurt(state, burnt, STOKE_BURN, "fire", burnt)
        if state.chain:
            earn(state, burnt, chain_pay(state.chain), "stoke")


class Block(Effect, frozen=True):
    amount: int

    def apply(self, state: State, actor: int, target: int) -> None:
        if state.entities.tile[actor]:
            state.entities.set(actor, Guard(self.amount))


class Place(Effect, frozen=True):
    kind: str
    only_one: bool = False
    uses: int = 0  # in place of the kind's own

    def apply(self, state: State, actor: int, target: int) -> None:
        for earlier in state.find(self.kind) if self.only_one else ():
            kill(state, earlier, "spent")
        made = state.create(self.kind, target)  # first, since it may replace the columns
        state.entities.hp[made] = self.uses or state.entities.hp[made]
