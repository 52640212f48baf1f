"""What relics have in common: whom they touch, and how they say so."""

from collections.abc import Iterable

from game.rules.aiming import is_safe_floor
from game.rules.components import NOBODY
from game.rules.events import Cause, Event, Flowed, Invoked
from game.rules.harm import hurt, settle
from game.rules.hooks import RelicEffect
from game.rules.lights import landscape
from game.rules.state import State


def _key(state: State, charm: RelicEffect) -> str:
    return next(key for key in state.setup.relics if state.catalog.relics[key].charm is charm)


def announce(state: State, charm: RelicEffect, tiles: Iterable[int]) -> None:
    """Before it acts, so that the window can name it there. With no tiles it has nothing to say."""
    if tiles := tuple(tiles):
        state.events.append(Invoked(_key(state, charm), tiles))


def has_acted(state: State, charm: RelicEffect) -> bool:
    """In this command. All of a round's bites are in one."""
    key = _key(state, charm)
    return any(isinstance(event, Invoked) and event.relic == key for event in state.events)


def is_prey(state: State, entity: int) -> bool:
    """A creature that is on the board. A boss is beyond a relic's reach."""
    if entity == NOBODY or not state.entities.tile[entity]:
        return False
    kind = state.kind(entity)
    return kind.is_creature and not kind.boss


def smite(state: State, charm: RelicEffect, tiles: Iterable[int], damage: int, cause: Cause = "relic") -> None:
    """Hurt the creatures on these tiles."""
    struck = {tile: state.body_at[tile] for tile in tiles if is_prey(state, state.body_at[tile])}
    announce(state, charm, struck)
    for creature in struck.values():
        hurt(state, creature, damage, cause)
    settle(state)


def leave(state: State, charm: RelicEffect, kind: str, tiles: Iterable[int], uses: int = 0) -> None:
    """Put one on each of these tiles that has room for it."""
    has_room = State.is_bare if state.catalog.kinds[kind].side == "fixture" else is_safe_floor
    places = [tile for tile in dict.fromkeys(tiles) if has_room(state, tile)]
    announce(state, charm, places)
    for tile in places:
        made = state.create(kind, tile)  # first, since it may replace the columns
        state.entities.hp[made] = uses or state.entities.hp[made]


def turned_round(event: Event) -> dict[int, int]:
    """Each creature whose first step undid its last, and the tile where it turned."""
    if not isinstance(event, Flowed):
        return {}
    turned = (event.steps > 0) & (event.trails[:, 0] - event.trails[:, 1] == event.facings)
    return dict(zip(event.entities[turned].tolist(), event.trails[turned, 0].tolist(), strict=True))


def on_ridges(state: State) -> list[int]:
    """The creatures that stand next to another light's basin."""
    basins, steps, tiles = landscape(state).basins.data, state.board.steps, state.entities.tile
    return [
        creature
        for creature in state.creatures().tolist()
        if (basin := basins[tiles[creature]]) >= 0
        and any(basins[tiles[creature] + step] not in (-1, basin) for step in steps)
    ]
