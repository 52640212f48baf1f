"""Where an explorer can walk, and the walk itself."""

from game.rules.components import NOBODY, NOWHERE
from game.rules.events import Walked
from game.rules.harm import arrive, settle
from game.rules.state import State
from game.rules.terrain import FLOOR

Path = tuple[int, ...]


def routes(state: State, explorer: int, wanted: int = NOWHERE) -> dict[int, Path]:
    """The path to each tile that a move can end on: the least harmful, and of those the shortest.

    With `wanted`, the search may stop as soon as that tile's path is known.
    """
    ground, bodies, fixtures, steps = state.terrain.at, state.body_at, state.fixture_at, state.board.steps
    start, allies = state.entities.tile[explorer], len(state.party)
    harms = {start: 0}
    paths: dict[int, Path] = {start: (start,)}
    frontier = [(0, paths[start])]
    for _ in range(state.entities.speed[explorer]):
        extended = []
        for harm_so_far, path in frontier:
            for step in steps:
                tile, harm = path[-1] + step, harm_so_far
                if ground[tile] != FLOOR or (bodies[tile] >= allies and not state.kind(bodies[tile]).admits_explorers):
                    continue
                if fixtures[tile] != NOBODY and not _is_leapt(state, tile):
                    harm += state.kind(fixtures[tile]).hazard
                if tile not in harms or harm < harms[tile]:
                    harms[tile], paths[tile] = harm, (*path, tile)
                    extended.append((harm, paths[tile]))
        frontier = extended
        if harms.get(wanted) == 0:
            break
    return {tile: path for tile, path in paths.items() if bodies[tile] == NOBODY and not _is_leapt(state, tile)}


def _is_leapt(state: State, tile: int) -> bool:
    fixture: int = state.fixture_at[tile]
    return fixture != NOBODY and state.kind(fixture).leapt


def walk(state: State, explorer: int, path: Path) -> None:
    entities, first_event = state.entities, len(state.events)
    state.body_at[path[0]] = NOBODY  # off the grid on the way, since allies can be walked through
    for walked, tile in enumerate(path[1:], 2):
        entities.tile[explorer] = tile
        if not _is_leapt(state, tile):
            arrive(state, explorer)
        if not entities.tile[explorer]:
            path = path[:walked]
            break
    else:
        state.body_at[path[-1]] = explorer
    state.events.insert(first_event, Walked(explorer, path))
    settle(state)
