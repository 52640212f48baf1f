"""Round 1 of a battle, from its walls and what stands in them."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.nav import NavigationService, Point
from game.rules.catalog import Catalog
from game.rules.components import Light
from game.rules.events import Appeared
from game.rules.harm import let_charms_react
from game.rules.state import BattleConfig, State
from game.rules.terrain import Terrain

Piece = tuple[str, Point]  # a kind, and where it stands


def open_battle(
    config: BattleConfig,
    terrain: Terrain,
    starts: Sequence[Point],
    pieces: Sequence[Piece],
    catalog: Catalog,
    navigation: NavigationService,
) -> State:
    """`starts` are the party's places, and `pieces` are in reading order. The goal is worked out here,
    and the shared abilities are handed out.
    """
    objective = catalog.objectives[config.objective]
    counted = sum(key in objective.counts for key, _ in pieces)
    config = replace(config, relics=catalog.with_crowns(config.relics))
    relics = [catalog.relics[key] for key in config.relics]
    shared = catalog.shared_abilities + tuple(relic.lends for relic in relics if relic.lends)
    party = tuple(replace(member, abilities=tuple(dict.fromkeys(member.abilities + shared))) for member in config.party)
    config = replace(config, party=party, goal=min(objective.most, objective.each * counted))
    for charm in (relic.charm for relic in relics if relic.charm):
        config = charm.prepare(config, is_held=objective.rule.is_held)
    state = State(config, terrain, catalog, navigation)
    for member, point in zip(config.party, starts, strict=True):
        explorer = state.create(member.kind, state.board.tile(point))
        state.entities.hp[explorer] = member.hp
        state.entities.set(explorer, Light(explorer))
    # Bosses come last, since they take their surroundings into account.
    for key, point in sorted(pieces, key=lambda piece: catalog.kinds[piece[0]].boss):
        state.create(key, state.board.tile(point))
    state.events = [event for event in state.events if isinstance(event, Appeared)]  # no wall has really risen
    let_charms_react(state, 0)
    state.events = []
    return state
